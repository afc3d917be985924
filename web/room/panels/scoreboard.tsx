import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Scene } from "../../../src/client/scene/scene.ts";
import { seatColour } from "../../kit/paint.ts";
import type { GameView } from "../../kit/view.ts";
import { Icon } from "../../ui/icon.tsx";
import { atFinish, ranked } from "./standings.ts";

/** Enough for five a side. */
const LEADERS = 10;
/** In the waiting room and the results. */
export const LISTED = 16;

export interface ScoreboardProps {
  readonly view: GameView;
  readonly scene: Scene;
  /** How many to list. You are listed as well, wherever you stand. */
  readonly leaders: number;
}

export function Scoreboard({ view, scene: live, leaders }: ScoreboardProps): JSX.Element {
  const scene = atFinish(live);
  const { standings } = view;
  const listed = ranked(view, scene).filter(
    (seat, place) => place < leaders || seat.id === scene.seat?.id,
  );
  return (
    <>
      <ol class="scoreboard" aria-label="Scoreboard">
        {listed.map((seat) => (
          <li key={seat.id} class={seat.id === scene.seat?.id ? "you" : undefined}>
            <i
              style={{
                background: standings?.colour?.(seat, scene) ?? seatColour(seat, scene.seat),
              }}
            />
            <bdi>{seat.name}</bdi>
            {seat.bot && <small>bot</small>}
            {seat.away && <small>away</small>}
            {scene.phase === "waiting" ? (
              seat.host && <small>host</small>
            ) : (
              <b>{standings?.figure?.(seat, scene) ?? seat.score}</b>
            )}
          </li>
        ))}
      </ol>
      {scene.seated > listed.length && <p class="faint">and {scene.seated - listed.length} more</p>}
    </>
  );
}

/** The scoreboard during play. A small screen shows only your own figure, until that is pressed. */
export function Standings({ view, scene }: Omit<ScoreboardProps, "leaders">): JSX.Element {
  const [open, setOpen] = useState(false);
  const { seat } = scene;
  return (
    <aside class="scores" aria-label="Standings">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name="scores" />
        <span class="unseen">Standings</span>
        {seat && (view.standings?.figure?.(seat, scene) ?? seat.score)}
      </button>
      <div class="panel">
        <Scoreboard view={view} scene={scene} leaders={LEADERS} />
      </div>
    </aside>
  );
}
