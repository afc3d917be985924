import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAsk } from "../../asking/hooks.ts";
import { enterRoom } from "../../router.ts";
import { Problem } from "../../ui/problem.tsx";
import { findRoom } from "./find-room.ts";

export function JoinBox(): JSX.Element {
  const [typed, setTyped] = useState("");
  const { pending, problem, ask } = useAsk();
  const submit = (event: Event): void => {
    event.preventDefault();
    ask(() => findRoom(typed), enterRoom);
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
        <button type="submit" aria-busy={pending}>
          Join
        </button>
      </div>
      <Problem text={problem} />
    </form>
  );
}
