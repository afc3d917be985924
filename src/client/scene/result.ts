import { GLOBALS_ID } from "../../sim/define/ids.ts";
import { get } from "../../sim/define/layout.ts";
import type { Globals, Seat, Types } from "../../sim/define/types.ts";
import { Row } from "../../sim/state/row.ts";
import { Sim } from "../../sim/state/sim.ts";
import { fromValues, type ResultMessage } from "../../wire/result.ts";

/** How a match ended. It stays as it is, whoever comes or goes. */
export interface SceneResult<G extends Types = Types> {
  /** The match's. */
  readonly id: string;
  readonly placedBy: "rules" | "score";
  /** The best first. With an area of interest: the leaders, you, and those who were near you. */
  readonly standings: readonly { readonly seat: Seat<G>; readonly place: number }[];
  /** How many seats the whole result has. */
  readonly seated: number;
  /** Yours, if you played. */
  readonly seat: Seat<G> | undefined;
  readonly globals: Readonly<Globals<G>>;
}

/** Puts the result's seats in a world of their own, so that they read just as live ones do. */
export function readResult(message: ResultMessage, live: Sim): SceneResult {
  const { ruleset } = live;
  const sim = new Sim(ruleset);
  const { globals, seat: seatKind, avatar: avatarKind } = ruleset;
  sim.insert(new Row(sim, globals, GLOBALS_ID, 0, fromValues(globals, message.globals)));
  const standings = message.standings.map(([id, place, values, avatar]) => {
    const seat = sim.insert(new Row(sim, seatKind, id, id, fromValues(seatKind, values)));
    // A result leaves out all that some may not see. What this viewer does see of it is put back.
    const held = live.seat(id);
    if (held) for (const column of seatKind.ownerOnly) seat.put(column, get(held, column));
    const seen = live.avatarOf(id)?.copyInto(sim);
    if (avatar) {
      const row = new Row(sim, avatarKind, avatar[0], id, fromValues(avatarKind, avatar[1]));
      if (seen) for (const column of avatarKind.ownerOnly) row.put(column, get(seen, column));
      sim.insert(row);
    } else if (seen) {
      sim.insert(seen);
    }
    return { seat: seat.handle, place };
  });
  const result: Record<keyof SceneResult, unknown> = {
    id: message.id,
    placedBy: message.placedBy,
    standings,
    seated: message.count,
    seat: sim.seat(message.own)?.handle,
    globals: sim.globals.handle,
  };
  return result as SceneResult;
}
