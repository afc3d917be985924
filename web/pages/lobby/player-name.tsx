import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nameFor } from "../../api.ts";
import { reportHere } from "../../buddies/index.tsx";
import { browserKey } from "../../identity.ts";
import { recall, remember } from "../../storage.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Icon } from "../../ui/icon.tsx";
import { Problem } from "../../ui/problem.tsx";

/** The name that rooms will show, which is pressed to change it. */
export function PlayerName(): JSX.Element | null {
  const [name, setName] = useState<string>();
  const [editing, setEditing] = useState(false);
  useEffect(() => {
    const chosen = recall("name");
    nameFor(browserKey(), chosen).then(setName, () => setName(chosen || "Guest"));
  }, []);
  useEffect(() => {
    if (name) reportHere({ name });
  }, [name]);
  if (name === undefined) return null;
  return (
    <div class="player">
      <span class="faint">Playing as</span>
      <button
        type="button"
        aria-label={`${name}: change your name`}
        onClick={() => setEditing(true)}
      >
        <bdi>{name}</bdi>
        <Icon name="edit" />
      </button>
      {editing && <Rename name={name} onRenamed={setName} onClose={() => setEditing(false)} />}
    </div>
  );
}

interface RenameProps {
  readonly name: string;
  onRenamed(name: string): void;
  onClose(): void;
}

function Rename({ name, onRenamed, onClose }: RenameProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState<string>();
  useEffect(() => field.current?.select(), []);
  const save = async (): Promise<void> => {
    const typed = field.current?.value.trim() ?? "";
    // An unchanged default name is not stored, as though the player had chosen it.
    if (typed === name) return;
    const tidied = await nameFor(browserKey(), typed);
    remember("name", typed && tidied);
    onRenamed(tidied);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    save().then(onClose, (error) => setProblem(error.message));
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
          <button type="submit" class="primary">
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
