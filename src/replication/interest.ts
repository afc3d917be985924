// Decides which rows each viewer holds: all that are not hidden from them or, in a game with an
// area of interest, only those around their avatar.

import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import type { Sight } from "../wire/encoder.ts";
import { type Onlooker, Vicinity } from "./vicinity.ts";

/** As many as a results screen lists. */
export const LEADERS = 16;

const always = (): boolean => true;

export interface Viewpoint extends Onlooker {
  readonly seatId: number;
  /** The seat to look on from while the viewer has no avatar. */
  readonly following: number;
  /** Where they last looked. */
  centre: Point | undefined;
}

/** What viewers have in common is worked out once for each round of sending. */
export class Interest {
  readonly #sim: Sim;
  readonly #vicinity: Vicinity | undefined;
  /** Whether any kind has a `visible` hook. */
  readonly #hides: boolean;
  /** What everyone sees, in a game that hides nothing. */
  #everything: Sight | undefined;
  /** What is sent wherever one looks from: the globals, the leaders and all that has no position. */
  #everywhere: readonly Row[] | undefined;
  #leaders: readonly Row[] | undefined;

  constructor(sim: Sim) {
    const { interest, entityKinds } = sim.ruleset;
    this.#sim = sim;
    this.#vicinity = interest && new Vicinity(sim, interest);
    this.#hides = entityKinds.some(({ rules }) => rules.visible);
  }

  /** Call before each round of sending. Ranking the leaders reads every seat, so it is done less often. */
  refresh(rankAgain: boolean): void {
    this.#everything = this.#everywhere = undefined;
    if (rankAgain) this.#leaders = undefined;
  }

  sight(viewer: Viewpoint): Sight {
    const visible = this.#hides ? this.#visibleTo(this.#sim.seat(viewer.seatId)) : always;
    if (this.#vicinity) return this.#around(viewer, this.#vicinity, visible);
    if (this.#hides) return { rows: [...this.#sim.rows()].filter(visible), sawEnd: visible };
    this.#everything ??= { rows: [...this.#sim.rows()], sawEnd: always };
    return this.#everything;
  }

  #visibleTo(seat: Row | undefined): (row: Row) => boolean {
    return (row) =>
      !row.kind.rules.visible ||
      row.owner === seat?.id ||
      row.kind.rules.visible(row.handle as never, seat?.handle as never, this.#sim.world);
  }

  #around(viewer: Viewpoint, vicinity: Vicinity, visible: (row: Row) => boolean): Sight {
    const sim = this.#sim;
    this.#leaders ??= leaders(sim.seats);
    this.#everywhere ??= [
      sim.globals,
      ...this.#leaders.filter((seat) => seat.exists),
      ...sim.ruleset.entityKinds.flatMap((kind) => (kind.positioned ? [] : sim.table(kind).rows)),
    ];
    const avatar = sim.avatarOf(viewer.seatId) ?? sim.avatarOf(viewer.following);
    // Following is no way to find an avatar that is hidden.
    const focus = avatar?.kind.positioned && visible(avatar) ? avatar : undefined;
    const centre = focus ? { x: focus.x, y: focus.y } : (viewer.centre ?? this.#middle());
    viewer.centre = centre;

    const rows = vicinity.around(centre, focus, viewer, visible);
    for (let i = rows.length - 1; i >= 0; i--) {
      const row = rows[i];
      const seat = row.kind === sim.ruleset.avatar && (row.partner ?? this.#sim.seat(row.owner));
      if (seat) rows.push(seat);
    }
    for (const row of this.#everywhere) if (visible(row)) rows.push(row);
    for (const id of [viewer.seatId, viewer.following]) {
      const seat = this.#sim.seat(id);
      if (seat) rows.push(seat);
    }
    const owned = (row: Row): boolean => row.owner !== 0 && row.owner === viewer.seatId;
    return {
      rows,
      sawEnd: (row) =>
        visible(row) && (owned(row) || !row.kind.positioned || vicinity.keeps(centre, row)),
    };
  }

  #middle(): Point {
    const [x, y] = [this.#sim.ruleset.avatar.x, this.#sim.ruleset.avatar.y].map((column) =>
      column ? ((column.min + column.max) / 2) * column.step : 0,
    );
    return { x, y };
  }
}

function leaders(seats: readonly Row[]): Row[] {
  const best: Row[] = [];
  for (const seat of seats) {
    const { score } = seatFields(seat);
    let rank = best.length;
    while (rank > 0 && seatFields(best[rank - 1]).score < score) rank--;
    if (rank >= LEADERS) continue;
    best.splice(rank, 0, seat);
    best.length = Math.min(best.length, LEADERS);
  }
  return best;
}
