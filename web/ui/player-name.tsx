import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nameFor } from "../api.ts";
import { useAsk, useLoad } from "../asking/hooks.ts";
import { reportHere } from "../buddies/here.ts";
import { browserKey, chooseName, chosenName } from "../identity.ts";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";
import { Problem } from "./problem.tsx";

/** The name that rooms and buddies will see, which is pressed to change it. */
export function PlayerName({ lead = "Playing as" }: { lead?: string }): JSX.Element | null {
  const [editing, setEditing] = useState(false);
  const chosen = chosenName.value;
  const { value, pending, refusal } = useLoad(() => nameFor(browserKey(), chosen), chosen);
  const name = refusal ? (chosen ?? "Guest") : pending ? (chosen ?? value) : value;
  useEffect(() => {
    // Version 0.1.0 saved a name before the room had accepted it.
    if (refusal?.code === "bad-name") chooseName("");
  }, [refusal]);
  useEffect(() => {
    if (name) reportHere({ name });
  }, [name]);
  if (name === undefined) return null;
  return (
    <div class="player">
      <span class="faint">{lead}</span>
      <button
        type="button"
        aria-label={`${name}: change your name`}
        onClick={() => setEditing(true)}
      >
        <bdi>{name}</bdi>
        <Icon name="edit" />
      </button>
      {editing && <Rename name={name} onClose={() => setEditing(false)} />}
    </div>
  );
}

interface RenameProps {
  readonly name: string;
  onClose(): void;
}

function Rename({ name, onClose }: RenameProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const { pending, problem, ask } = useAsk();
  useEffect(() => field.current?.select(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = field.current?.value.trim() ?? "";
    const save = (tidied: string): void => {
      chooseName(typed && tidied);
      onClose();
    };
    // An unchanged default name is not stored, as though the player had chosen it.
    if (typed === name) onClose();
    else ask(() => nameFor(browserKey(), typed), save);
  };
  return (
    <Dialog title="Rename" onClose={onClose}>
      <form onSubmit={submit}>
        <label>
          Your name
          <input
            ref={field}
            defaultValue={name}
            maxLength={120}
            autocomplete="nickname"
            dir="auto"
            autofocus
          />
        </label>
        <small>Up to 20 characters. Leave it empty to be given one.</small>
        <Problem text={problem} />
        <div class="actions">
          <button type="submit" class="primary" aria-busy={pending}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
