import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../../ui/problem.tsx";
import { useEntering } from "./entering.ts";
import { findRoom } from "./find-room.ts";

export function JoinBox(): JSX.Element {
  const [typed, setTyped] = useState("");
  const { busy, problem, enter } = useEntering();
  const submit = (event: Event): void => {
    event.preventDefault();
    enter(() => findRoom(typed));
  };
  return (
    <form class="join" onSubmit={submit}>
      <div class="entry">
        <input
          aria-label="Room code or link"
          placeholder="Room code or link"
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          value={typed}
          onInput={(e) => setTyped(e.currentTarget.value)}
        />
        <button type="submit" aria-busy={busy}>
          Join
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
