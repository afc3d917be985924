import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAsk, useLoad } from "../asking/hooks.ts";
import { reportHere } from "../buddies/here.ts";
import { chooseName, chosenName } from "../identity.ts";
import { server } from "../server.ts";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";
import { Problem } from "./problem.tsx";

const SIGN_IN_CODES = ["refused", "sign-in-failed", "no-token"];

/** The name that rooms and buddies will see, which is pressed to change it. */
export function PlayerName({ lead = "Playing as" }: { lead?: string }): JSX.Element | null {
  const [editing, setEditing] = useState(false);
  const chosen = chosenName.value;
  const [refused, setRefused] = useState<string>();
  const { value, pending, refusal } = useLoad(() => server.name(chosen), chosen);
  const fixed = value?.named ? value.name : undefined;
  const name = fixed ?? (refusal ? (chosen ?? "Guest") : (pending && chosen) || value?.name);
  useEffect(() => {
    // The owner's `screen` may be newer than the name, and version 0.1.0 saved one unchecked.
    if (refusal?.code !== "bad-name") return;
    setRefused(`Your name was refused. ${refusal.message}`);
    chooseName("");
  }, [refusal]);
  useEffect(() => {
    if (name) reportHere({ name });
  }, [name]);
  if (name === undefined) return null;
  const signingIn = refusal && SIGN_IN_CODES.includes(refusal.code) ? refusal.message : undefined;
  return (
    <>
      <div class="player">
        <span class="faint">{lead}</span>
        {fixed ? (
          <bdi>{name}</bdi>
        ) : (
          <button
            type="button"
            aria-label={`${name}: change your name`}
            onClick={() => setEditing(true)}
          >
            <bdi>{name}</bdi>
            <Icon name="edit" />
          </button>
        )}
        {editing && <Rename name={name} onClose={() => setEditing(false)} />}
      </div>
      <Problem text={signingIn ?? (chosen ? undefined : refused)} />
    </>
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
    else ask(async () => (await server.name(typed)).name, save);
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
