import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Contact } from "../../src/wire/buddies.ts";
import { visible } from "../visibility.ts";
import { MessageField } from "./message-field.tsx";
import { connected, presences, tell } from "./store.ts";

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
  }, [lines.at(-1)?.id]);
  const upTo = visible.value && connected.value && lines.findLast(({ unread }) => unread)?.id;
  useEffect(() => {
    if (upTo) tell({ type: "read", player, upTo });
  }, [upTo]);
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
      {!presences.value[player] && (
        <small>They will see your message if they are back within a week.</small>
      )}
      <MessageField contact={contact} onClose={onClose} />
    </div>
  );
}
