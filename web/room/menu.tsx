import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { navigate } from "../router.ts";
import { Picks, type Showing } from "./picks.tsx";

/** The player's name, which opens the menu in which to change it or a pick, or to leave. */
export function Menu(showing: Showing): JSX.Element {
  const { visit } = showing;
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const name = visit.role.value?.name ?? "";
  const open = (): void => {
    if (field.current) field.current.value = name;
    dialog.current?.showModal();
  };
  const save = (): void => {
    if (field.current && field.current.value !== name) visit.rename(field.current.value);
  };
  return (
    <>
      <button type="button" class="name" aria-label={`Menu for ${name}`} onClick={open}>
        <bdi>{name}</bdi> ▾
      </button>
      <dialog ref={dialog} class="panel sheet" aria-label="Menu">
        <form method="dialog" onSubmit={save}>
          <label>
            Your name
            <input ref={field} maxLength={120} autocomplete="nickname" dir="auto" />
          </label>
          <Picks {...showing} />
          <div class="actions">
            <button type="button" onClick={() => navigate("/")}>
              Leave room
            </button>
            <button type="submit" class="primary">
              Done
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
