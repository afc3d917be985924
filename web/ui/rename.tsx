import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useAsk } from "../asking/hooks.ts";
import { chooseName } from "../identity.ts";
import { server } from "../server.ts";
import { Dialog } from "./dialog.tsx";
import { Problem } from "./problem.tsx";

interface RenameProps {
  readonly name: string;
  onClose(): void;
}

export function Rename({ name, onClose }: RenameProps): JSX.Element {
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
