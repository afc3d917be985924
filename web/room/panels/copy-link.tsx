import type { JSX } from "preact";
import { copyText } from "../../clipboard.ts";
import { Icon } from "../../ui/icon.tsx";
import type { Visit } from "../visit.ts";

export function CopyLink({ visit }: { visit: Visit }): JSX.Element {
  const copy = async (): Promise<void> => {
    const copied = await copyText(visit.link);
    visit.notify(copied ? "Link copied. Send it to a friend." : `Send a friend ${visit.link}`);
  };
  return (
    <button type="button" class="tool" aria-label="Copy link" title="Copy link" onClick={copy}>
      <Icon name="copy" />
      <bdi translate>Copy link</bdi>
    </button>
  );
}
