import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { FinalClose } from "../../src/wire/messages.ts";
import { navigate, returnToLobby } from "../router.ts";

const TITLES: Readonly<Record<FinalClose, string>> = {
  left: "You left the room",
  "bad-message": "The room closed the connection",
  outdated: "This page is out of date",
  "unknown-room": "There is no room here",
  full: "This room is full",
  "over-quota": "This server is resting",
  broken: "This game has stopped working",
  "called-off": "The match was called off",
  replaced: "You are playing somewhere else",
  removed: "You were removed",
};

export function Ended({ why, reason }: { why: FinalClose; reason: string }): JSX.Element {
  useEffect(() => {
    if (why === "called-off") returnToLobby(`${TITLES[why]}. ${reason}`);
  }, [why, reason]);

  const gone = why === "unknown-room" || why === "called-off" || why === "removed";
  return (
    <main class="panel sheet">
      <h1>{TITLES[why]}</h1>
      <p>{reason}</p>
      {why === "unknown-room" && (
        <p>
          A link lasts for 30 days after its last use. Check it with whoever sent it, or start a
          room of your own.
        </p>
      )}
      <div class="actions">
        {!gone && (
          <button type="button" onClick={() => location.reload()}>
            Try again
          </button>
        )}
        <button type="button" class="primary" onClick={() => navigate("/")}>
          Pick a game
        </button>
      </div>
    </main>
  );
}
