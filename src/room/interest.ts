// Decides which rows each viewer holds: all that are not hidden from them or, in a game with an
// area of interest, only those around their avatar.

import type { InterestSettings } from "../sim/game.ts";
import type { Point } from "../sim/maths.ts";
import type { Row } from "../sim/row.ts";
import type { Sim } from "../sim/sim.ts";
import type { Sight } from "../wire/encoder.ts";
import { fieldsOf } from "./match.ts";
import { type Onlooker, Vicinity } from "./vicinity.ts";

/** As many as a results screen lists. */
export const LEADERS = 16;

const always = (): boolean => true;

export interface Viewer extends Onlooker {
  readonly seatId: number;
  /** The seat to look on from while the viewer has no avatar. */
  readonly following: number;
  /** Where they last looked. */
  centre: Point | undefined;
}

/** Made for one send slot, and shared by its viewers. */
export class Interest {
  readonly #sim: Sim;
  /** Everyone's sight, in a game that hides nothing. */
  #everything: Sight | undefined;
  #vicinity: Vicinity | undefined;
  /** What is held wherever one looks from. */
  #everywhere: readonly Row[] | undefined;

  constructor(sim: Sim) {
    this.#sim = sim;
  }

  sight(viewer: Viewer): Sight {
    const sim = this.#sim;
    const { interest, entityKinds } = sim.ruleset;
    if (this.#everything) return this.#everything;
    if (!interest && !entityKinds.some(({ rules }) => rules.visible)) {
      this.#everything = { rows: [...sim.rows()], sawEnd: always };
      return this.#everything;
    }
    const seat = this.#seat(viewer.seatId);
    const visible = (row: Row): boolean =>
      !row.kind.rules.visible ||
      row.owner === seat?.id ||
      row.kind.rules.visible(row.view as never, seat?.view as never, sim.world);
    if (interest) return this.#around(viewer, interest, visible);
    return { rows: [...sim.rows()].filter(visible), sawEnd: visible };
  }

  #around(viewer: Viewer, settings: InterestSettings, visible: (row: Row) => boolean): Sight {
    const sim = this.#sim;
    this.#vicinity ??= new Vicinity(sim, settings);
    this.#everywhere ??= [
      sim.globals,
      ...leaders(sim.seats),
      ...sim.ruleset.entityKinds.flatMap((kind) => (kind.placed ? [] : sim.table(kind).rows)),
    ];
    const vicinity = this.#vicinity;
    const avatar = sim.avatarOf(viewer.seatId) ?? sim.avatarOf(viewer.following);
    // Following is no way to find an avatar that is hidden.
    const focus = avatar?.kind.placed && visible(avatar) ? avatar : undefined;
    const centre = focus ? { x: focus.x, y: focus.y } : (viewer.centre ?? this.#middle());
    viewer.centre = centre;

    const near = vicinity.around(centre, focus, viewer, visible);
    const rows = this.#everywhere.filter(visible);
    const addSeat = (id: number): void => {
      const seat = this.#seat(id);
      if (seat) rows.push(seat);
    };
    addSeat(viewer.seatId);
    addSeat(viewer.following);
    for (const row of near) {
      rows.push(row);
      if (row.kind === sim.ruleset.avatar) addSeat(row.owner);
    }
    const owned = (row: Row): boolean => row.owner !== 0 && row.owner === viewer.seatId;
    return {
      rows,
      sawEnd: (row) =>
        visible(row) && (owned(row) || !row.kind.placed || vicinity.keeps(centre, row)),
    };
  }

  #seat(id: number): Row | undefined {
    const row = this.#sim.get(id);
    return row?.kind === this.#sim.ruleset.seat ? row : undefined;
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
    const { score } = fieldsOf(seat);
    let place = best.length;
    while (place > 0 && fieldsOf(best[place - 1]).score < score) place--;
    if (place >= LEADERS) continue;
    best.splice(place, 0, seat);
    best.length = Math.min(best.length, LEADERS);
  }
  return best;
}
