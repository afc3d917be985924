import type { JSX } from "preact";
import type { Contact } from "../../src/wire/buddies.ts";
import { Composer } from "../asking/composer.tsx";
import { request } from "./store.ts";

/** Any text this long fits in a socket message, and is then judged by its characters. */
const MAX_TYPED_UNITS = 600;

interface MessageFieldProps {
  readonly contact: Contact;
  onSent?(): void;
  onClose(): void;
}

export function MessageField({
  contact: { player, name },
  onSent,
  onClose,
}: MessageFieldProps): JSX.Element {
  return (
    <Composer
      to={player}
      label={`Message to ${name}`}
      placeholder="Message"
      maxLength={MAX_TYPED_UNITS}
      send={({ id, text }) => request({ type: "say", player, id, text })}
      onAnswer={(problem) => problem ?? onSent?.()}
      onEscape={onClose}
    />
  );
}
