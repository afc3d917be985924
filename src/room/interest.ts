// Decides which rows each viewer holds: all that are not hidden from them or, in a game with an
// area of interest, only those around their avatar.

import type { InterestSettings } from "../sim/game.ts";
import type { Point } from "../sim/maths.ts";
import type { Row } from "../sim/row.ts";
import type { Sim } from "../sim/sim.ts";
import type { Sight } from "../wire/encoder.ts";
import { fieldsOf } from "./match.ts";

/** The area is widened by how far things close in this long, so they arrive before they are due. */
const LOOK_AHEAD_SECONDS = 0.4;
/** What is held stays until it is this much further out, so nothing flickers at the edge. */
const EDGE_HYSTERESIS = 1.1;
/** In a crowd, what is held counts as this much nearer than it is. */
const CROWD_HYSTERESIS = 0.8;
const MAX_ENTITIES = 150;
const LEADERS = 10;

export interface Viewer {
  readonly seatId: number;
  /** The seat to look on from while the viewer has no avatar. */
  readonly following: number;
  /** Where they last looked. */
  centre: Point | undefined;
  holds(row: Row): boolean;
}

/** Made for one send slot, and shared by its viewers. */
export class Interest {
  readonly #sim: Sim;
  #leaders: readonly Row[] | undefined;

  constructor(sim: Sim) {
    this.#sim = sim;
  }

  sight(viewer: Viewer): Sight {
    const sim = this.#sim;
    const { interest } = sim.ruleset;
    const seat = viewer.seatId === 0 ? undefined : sim.get(viewer.seatId);
    const visible = (row: Row): boolean =>
      !row.kind.rules.visible ||
      (seat !== undefined && row.owner === seat.id) ||
      row.kind.rules.visible(row.view as never, seat?.view as never, sim.world);
    const rows = interest
      ? this.#around(viewer, interest, visible)
      : [...sim.rows()].filter(visible);
    return { rows, sawEnd: visible };
  }

  #around(viewer: Viewer, settings: InterestSettings, visible: (row: Row) => boolean): Set<Row> {
    const sim = this.#sim;
    const focus = sim.avatarOf(viewer.seatId) ?? sim.avatarOf(viewer.following);
    if (focus && visible(focus)) viewer.centre = { x: focus.x, y: focus.y };
    viewer.centre ??= this.#middle();

    this.#leaders ??= leaders(sim.seats);
    const rows = new Set([sim.globals, ...this.#leaders]);
    const addSeat = (id: number): void => {
      const seat = sim.get(id);
      if (seat?.kind === sim.ruleset.seat) rows.add(seat);
    };
    addSeat(viewer.seatId);
    addSeat(viewer.following);
    for (const kind of sim.ruleset.entityKinds) {
      if (!kind.placed) for (const row of sim.table(kind).rows) if (visible(row)) rows.add(row);
    }
    for (const row of this.#nearest(viewer, viewer.centre, focus, settings, visible)) {
      rows.add(row);
      if (row.kind === sim.ruleset.avatar) addSeat(row.owner);
    }
    return rows;
  }

  #nearest(
    viewer: Viewer,
    { x, y }: Point,
    focus: Row | undefined,
    { halfWidth, halfHeight, closingSpeed = 0, maxEntities = MAX_ENTITIES }: InterestSettings,
    visible: (row: Row) => boolean,
  ): Row[] {
    const sim = this.#sim;
    const width = halfWidth + closingSpeed * LOOK_AHEAD_SECONDS;
    const height = halfHeight + closingSpeed * LOOK_AHEAD_SECONDS;
    const found: Row[] = [];
    for (const kind of sim.ruleset.entityKinds) {
      if (!kind.placed) continue;
      sim.table(kind).within(x, y, width * EDGE_HYSTERESIS, height * EDGE_HYSTERESIS, (row) => {
        const inside = Math.abs(row.x - x) <= width && Math.abs(row.y - y) <= height;
        if ((inside || viewer.holds(row)) && visible(row)) found.push(row);
      });
    }
    if (found.length <= maxEntities) return found;
    const remoteness = (row: Row): number =>
      row === focus
        ? -1
        : Math.hypot(row.x - x, row.y - y) * (viewer.holds(row) ? CROWD_HYSTERESIS : 1);
    return found
      .map((row) => ({ row, remoteness: remoteness(row) }))
      .sort((a, b) => a.remoteness - b.remoteness)
      .slice(0, maxEntities)
      .map(({ row }) => row);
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
