import type { JSX } from "preact";
import { copyText } from "../clipboard.ts";
import type { Visit } from "./visit.ts";

export function CopyLink({ visit }: { visit: Visit }): JSX.Element {
  const copy = async (): Promise<void> => {
    const copied = await copyText(visit.link);
    visit.tell(copied ? "Link copied. Send it to a friend." : `Send a friend ${visit.link}`);
  };
  return (
    <button type="button" onClick={copy}>
      Copy link
    </button>
  );
}
