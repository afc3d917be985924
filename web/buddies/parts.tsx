import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BuddyRequest, Contact } from "../../src/wire/buddies.ts";
import { activity, ask, presences } from "./store.ts";

/** Any text this long fits in a socket message, and is then judged by its characters. */
const MAX_TYPED_UNITS = 600;

/** A way to ask that resolves to whether it was granted, and the last refusal to show. */
export function useAsk(): [(request: BuddyRequest) => Promise<boolean>, JSX.Element | null] {
  const [refusal, setRefusal] = useState<string>();
  const attempt = async (request: BuddyRequest): Promise<boolean> => {
    setRefusal(undefined);
    const { refusal } = await ask(request);
    setRefusal(refusal);
    return !refusal;
  };
  const shown = (
    <small class="buddy-refusal" role="alert">
      {refusal}
    </small>
  );
  return [attempt, refusal ? shown : null];
}

export function Who({ contact, detail }: { contact: Contact; detail?: string }): JSX.Element {
  const online = contact.standing === "buddy" && presences.value[contact.player];
  return (
    <span class={online ? "buddy-who online" : "buddy-who"}>
      <bdi>{contact.name}</bdi>
      <small>{detail ?? activity(contact.player)}</small>
    </span>
  );
}

/** Takes the keyboard, so it is shown only when asked for. A refused message stays in the field. */
export function Composer({
  contact: { player, name },
  onSent,
  onClose,
}: {
  contact: Contact;
  onSent?(): void;
  onClose(): void;
}): JSX.Element {
  const [attempt, refusal] = useAsk();
  const field = useRef<HTMLInputElement>(null);
  const sending = useRef(false);
  useEffect(() => field.current?.focus(), []);
  const send = async (event: Event): Promise<void> => {
    event.preventDefault();
    const input = field.current;
    if (!input?.value || sending.current) return;
    const text = input.value;
    sending.current = true;
    const sent = await attempt({ type: "say", player, text });
    sending.current = false;
    if (!sent) return;
    // Keeps whatever has been typed since.
    if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    onSent?.();
  };
  return (
    <form class="buddy-row" onSubmit={send}>
      <input
        ref={field}
        aria-label={`Message to ${name}`}
        maxLength={MAX_TYPED_UNITS}
        placeholder="Message"
        autocomplete="off"
        enterkeyhint="send"
        dir="auto"
        onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && onClose()}
      />
      <button type="submit">Send</button>
      {refusal}
    </form>
  );
}
