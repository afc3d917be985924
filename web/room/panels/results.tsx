import type { JSX } from "preact";
import { ResultLinks } from "../../replay/in-room.tsx";
import { Leave, TakeSeat } from "./buttons.tsx";
import { headlineOf } from "./headline.ts";
import type { RoomProps } from "./props.ts";
import { RoomButton } from "./room-button.tsx";
import { LISTED, Scoreboard } from "./scoreboard.tsx";
import { withNames } from "./with-names.tsx";

export function Results(room: RoomProps): JSX.Element {
  const { visit, view, scene } = room;
  const host = visit.role.value?.host;
  return (
    <section class="panel sheet results" aria-label="Results">
      <h2>{withNames(headlineOf(room), scene)}</h2>
      <Scoreboard view={view} scene={scene} leaders={LISTED} />
      <ResultLinks {...room} />
      {scene.secondsLeft !== undefined && <p>Next match in {Math.ceil(scene.secondsLeft)} s.</p>}
      {scene.secondsLeft === undefined && !host && <p>Waiting for the host.</p>}
      {!host && (
        <div class="actions">
          <Leave />
          <TakeSeat visit={visit} />
        </div>
      )}
      {host && (
        <div class="actions">
          {visit.mayManage && (
            <button
              type="button"
              onClick={() => {
                visit.dialog.value = "game";
              }}
            >
              Another game
            </button>
          )}
          <RoomButton visit={visit} label="Waiting room" send={(client) => client.continue()} />
          <RoomButton
            visit={visit}
            label="Rematch"
            class="primary"
            disabled={!scene.startable}
            send={(client) => client.start()}
          />
        </div>
      )}
    </section>
  );
}

/** For a screen reader. */
export function Verdict(room: RoomProps): JSX.Element {
  return <>{`The match is over. ${headlineOf(room)}.`}</>;
}
