// Decides which rows each viewer holds: all that are not hidden from them or, in a game with an
// area of interest, only those around their avatar.

import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import type { Slots } from "../sim/state/slots.ts";
import { Sight } from "../wire/sight.ts";
import { type Onlooker, Vicinity, type Visible } from "./vicinity.ts";

/** As many as a results screen lists. */
export const LEADERS = 16;

const always: Visible = () => true;

export interface Viewpoint extends Onlooker {
  readonly seatId: number;
  /** The slots of the rows that they hold. */
  readonly held: readonly number[];
  /** The seat to look on from while the viewer has no avatar. */
  readonly following: number;
  /** Where they last looked. */
  centre: Point | undefined;
}

/** What viewers have in common is worked out once for each round of sending. */
export class Interest {
  readonly #sim: Sim;
  readonly #slots: Slots;
  readonly #vicinity: Vicinity | undefined;
  /** Whether any kind has a `visible` hook. */
  readonly #hides: boolean;
  /** The slots of what is sent wherever one looks from, unless it is hidden. */
  #everywhere: readonly number[] | undefined;
  #leaders: readonly Row[] | undefined;
  readonly #sight: Sight;

  constructor(sim: Sim, slots: Slots) {
    const { interest, entityKinds } = sim.ruleset;
    this.#sim = sim;
    this.#slots = slots;
    this.#sight = new Sight(slots);
    this.#vicinity = interest && new Vicinity(sim, slots, this.#sight, interest);
    this.#hides = entityKinds.some(({ rules }) => rules.visible);
  }

  /** Call before sending to that many. Ranking the leaders reads every seat, so it is done less often. */
  refresh(viewers: number, rankAgain: boolean): void {
    this.#everywhere = undefined;
    this.#vicinity?.refresh(viewers);
    if (rankAgain) this.#leaders = undefined;
  }

  /** What it returns is good until the next call. */
  sight(viewer: Viewpoint): Sight {
    const visible = this.#hides ? this.#visibleTo(this.#sim.seat(viewer.seatId)) : undefined;
    this.#everywhere ??= this.#findEverywhere().map(({ slot }) => slot);
    const sight = this.#sight;
    sight.begin(viewer.held);
    for (const slot of this.#everywhere) {
      if (!visible || visible(this.#slots.rows[slot])) sight.see(slot);
    }
    sight.sawEnd = visible ?? always;
    if (this.#vicinity) this.#lookAround(viewer, this.#vicinity, visible);
    return sight;
  }

  #visibleTo(seat: Row | undefined): Visible {
    return (row) =>
      !row.kind.rules.visible ||
      row.owner === seat?.id ||
      row.kind.rules.visible(row.handle as never, seat?.handle as never, this.#sim.world);
  }

  /** Everything or, with an area of interest, the globals, the leaders and all that has no position. */
  #findEverywhere(): Row[] {
    const sim = this.#sim;
    if (!this.#vicinity) return [...sim.rows()];
    this.#leaders ??= leaders(sim.seats);
    return [
      sim.globals,
      ...this.#leaders.filter((seat) => seat.exists),
      ...sim.ruleset.entityKinds.flatMap((kind) => (kind.positioned ? [] : sim.table(kind).rows)),
    ];
  }

  #lookAround(viewer: Viewpoint, vicinity: Vicinity, visible: Visible | undefined): void {
    const sim = this.#sim;
    const [own, followed] = [sim.seat(viewer.seatId), sim.seat(viewer.following)];
    const avatar = own?.partner ?? followed?.partner;
    // Following is no way to find an avatar that is hidden.
    const focus = avatar?.kind.positioned && (visible ?? always)(avatar) ? avatar : undefined;
    const centre = focus ? { x: focus.x, y: focus.y } : (viewer.centre ?? this.#middle());
    viewer.centre = centre;

    const sight = this.#sight;
    vicinity.look(centre, focus, viewer, visible);
    if (own) sight.see(own.slot);
    if (followed) sight.see(followed.slot);
    sight.sawEnd = (row) =>
      (!visible || visible(row)) &&
      ((row.owner !== 0 && row.owner === viewer.seatId) ||
        !row.kind.positioned ||
        vicinity.keeps(centre, row));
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
