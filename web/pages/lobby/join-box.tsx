import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { findCode } from "../../../src/base/room-code.ts";
import { readRoom } from "../../api.ts";
import { Problem } from "../../ui/problem.tsx";
import { useEntering } from "./entering.ts";

export function JoinBox(): JSX.Element {
  const [typed, setTyped] = useState("");
  const { busy, problem, enter } = useEntering();
  const submit = (event: Event): void => {
    event.preventDefault();
    enter(async () => {
      const code = findCode(typed);
      if (!code) throw new Error("That is not a room's link or its six-character code.");
      // Looks the room up before leaving the lobby, so that a mistyped code can be corrected here.
      await readRoom(code);
      return { code };
    });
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
