import type { JSX } from "preact";
import type { Scene } from "../../src/client/scene.ts";
import type { Seat, Types } from "../../src/sim/types.ts";
import { seatColour } from "../kit/paint.ts";
import type { GameView } from "../kit/view.ts";

export function ranked({ standings }: GameView, scene: Scene): Seat<Types>[] {
  return [...scene.seats].sort(standings?.order ?? ((a, b) => b.score - a.score));
}

export interface ScoreboardProps {
  readonly view: GameView;
  readonly scene: Scene;
  /** How many to list. You are listed as well, wherever you stand. */
  readonly leaders: number;
}

export function Scoreboard({ view, scene, leaders }: ScoreboardProps): JSX.Element {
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
