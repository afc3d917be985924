import type { JSX } from "preact";
import type { Contact } from "../../src/wire/buddies.ts";
import { AskButton } from "../asking/button.tsx";
import { activity } from "./contacts.ts";
import { presences, request } from "./store.ts";

/** By label. Removing and blocking delete a pair's messages, and so are confirmed first. */
const CHANGES = {
  Accept: { type: "add", class: "primary" },
  Decline: { type: "remove" },
  Withdraw: { type: "remove" },
  Remove: { type: "remove", confirm: true },
  Block: { type: "block", confirm: true },
  Unblock: { type: "unblock" },
} as const;

export type Change = keyof typeof CHANGES;

interface ChangeButtonProps {
  readonly label: Change;
  readonly contact: Contact;
  onRequest?(): void;
  onProblem(problem: string | undefined): void;
}

/** Changes how the player stands with someone. */
export function ChangeButton({
  label,
  contact,
  onRequest,
  onProblem,
}: ChangeButtonProps): JSX.Element {
  const { type, ...looks } = CHANGES[label];
  return (
    <AskButton
      {...looks}
      label={label}
      about={contact.name}
      request={() => {
        onRequest?.();
        return request({ type, player: contact.player });
      }}
      onProblem={onProblem}
    />
  );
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
