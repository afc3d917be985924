import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { navigate } from "../router.ts";
import { homeLabel, setTitle } from "../settings.ts";
import { Mascot, type Mood } from "./brand.tsx";
import { Wordmark } from "./wordmark.tsx";

interface MessageProps {
  readonly mood: Mood;
  readonly title: string;
  /** Names the button that reloads, where that may help. */
  readonly retry?: string | undefined;
  /** Makes that the main button, in place of the lobby's. */
  readonly stay?: boolean | undefined;
  readonly children: ComponentChildren;
}

/** A whole page that says why there is nothing else to show, and leads back to the lobby. */
export function Message({ mood, title, retry, stay, children }: MessageProps): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    setTitle(title);
    // The heading and not a button, which a key that was meant for the game would press.
    heading.current?.focus();
  }, [title]);
  return (
    <main class="message">
      <Mascot mood={mood} />
      <h1 ref={heading} tabIndex={-1}>
        {title}
      </h1>
      {children}
      <div class="actions">
        {retry && (
          <button type="button" class={stay ? "primary" : ""} onClick={() => location.reload()}>
            {retry}
          </button>
        )}
        <button type="button" class={stay ? "" : "primary"} onClick={() => navigate("/")}>
          {homeLabel()}
        </button>
      </div>
      <Wordmark />
    </main>
  );
}
