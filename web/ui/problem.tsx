import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

export function Problem({ text }: { text: string | undefined }): JSX.Element | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    // A dialog's buttons stay in sight while its form scrolls, so this may be far from both.
    if (element.current?.closest("dialog")) element.current.scrollIntoView({ block: "nearest" });
  }, [text]);
  if (!text) return null;
  return (
    <p ref={element} class="problem" role="alert">
      {text}
    </p>
  );
}
