import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Contact } from "../../src/wire/buddies.ts";
import { Composer } from "./parts.tsx";
import { ask, presences } from "./store.ts";

export function Conversation({
  contact,
  onClose,
}: {
  contact: Contact;
  onClose(): void;
}): JSX.Element {
  const { player, name, lines } = contact;
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo(0, log.current.scrollHeight);
    if (lines.some(({ unread }) => unread)) ask({ type: "read", player });
  }, [lines.at(-1)?.id]);
  return (
    <div class="buddy-talk">
      <div ref={log} role="log" aria-label={`Messages with ${name}`}>
        {lines.map(({ id, mine, text }) => (
          <p key={id} class={mine ? "mine" : undefined}>
            <bdi class="unseen">{mine ? "You" : name}: </bdi>
            <span dir="auto">{text}</span>
          </p>
        ))}
      </div>
      {!presences.value[player] && <small>They will see your message when they are back.</small>}
      <Composer contact={contact} onClose={onClose} />
    </div>
  );
}
