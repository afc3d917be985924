import type { InterestSettings } from "../sim/define/game.ts";
import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { NO_SLOT, type Slots, withRoomFor } from "../sim/state/slots.ts";
import { HELD, type Sight } from "../wire/sight.ts";
import { Census } from "./census.ts";

/** The area is widened by how far things close in this long, so they arrive before they are due. */
const LOOK_AHEAD_SECONDS = 0.4;
/** What is held stays until it is this much further out, so nothing flickers at the edge. */
const EDGE_HYSTERESIS = 1.05;
/** In a crowd, what is held counts as this much nearer than it is. */
const CROWD_HYSTERESIS = 0.8;
const DEFAULT_MAX_ENTITIES = 150;
/** A crowd is searched this much further than last time, so that one search nearly always does. */
const SEARCH_SLACK = 1.05;
/** Finds are counted into this many rings of equal area, so that only one ring has to be sorted. */
const RINGS = 128;

export type Visible = (row: Row) => boolean;

export interface Onlooker {
  /** The distance of the furthest entity that they were sent in a crowd, or Infinity. The next search starts there. */
  horizon: number;
}

/**
 * Finds the entities around a point, at a cost that follows what is found and not the room's size.
 * This is a big room's innermost loop, so it reads only numbers in arrays, and no rows.
 */
export class Vicinity {
  /** Of the kinds that have a position, the avatars' first. */
  readonly #censuses: readonly Census[];
  readonly #halfWidth: number;
  readonly #halfHeight: number;
  readonly #keptWidth: number;
  readonly #keptHeight: number;
  /** For what is not held and then for what is: the half width, the half height, and the weight of its square. */
  readonly #limits: Float64Array;
  readonly #most: number;
  readonly #sim: Sim;
  readonly #slots: Slots;
  readonly #settings: InterestSettings;
  #warned = false;
  readonly #sight: Sight;
  /** By slot: an avatar's seat, or NO_SLOT. */
  #seats = new Int32Array(0);
  /** The room's seats when that was worked out. */
  #seatRows: readonly Row[] = [];
  readonly #runs: number[] = [];
  /** The latest search's finds: each one's slot, the square of its distance, and its ring. */
  #found = new Int32Array(0);
  #squares = new Float64Array(0);
  #rings = new Uint8Array(0);
  readonly #inRing = new Int32Array(RINGS + 1);
  /** Any avatars are among this many at the start. */
  #avatarsFound = 0;

  constructor(sim: Sim, slots: Slots, sight: Sight, settings: InterestSettings) {
    const {
      halfWidth,
      halfHeight,
      closingSpeed = 0,
      maxEntities = DEFAULT_MAX_ENTITIES,
    } = settings;
    this.#sim = sim;
    this.#slots = slots;
    this.#settings = settings;
    const { avatar, entityKinds } = sim.ruleset;
    this.#censuses = [avatar, ...entityKinds.filter((kind) => kind !== avatar)].flatMap((kind) =>
      kind.positioned ? new Census(sim.table(kind), slots) : [],
    );
    this.#sight = sight;
    this.#halfWidth = halfWidth + closingSpeed * LOOK_AHEAD_SECONDS;
    this.#halfHeight = halfHeight + closingSpeed * LOOK_AHEAD_SECONDS;
    this.#keptWidth = this.#halfWidth * EDGE_HYSTERESIS;
    this.#keptHeight = this.#halfHeight * EDGE_HYSTERESIS;
    this.#most = maxEntities;
    this.#limits = Float64Array.of(
      ...[this.#halfWidth, this.#halfHeight, 1],
      ...[this.#keptWidth, this.#keptHeight, CROWD_HYSTERESIS * CROWD_HYSTERESIS],
    );
  }

  /** Call before each round, with the number of searches in it. */
  refresh(searches: number): void {
    const sim = this.#sim;
    const { size } = this.#slots;
    this.#seats = withRoomFor(this.#seats, size);
    this.#found = withRoomFor(this.#found, size);
    this.#squares = withRoomFor(this.#squares, size);
    this.#rings = withRoomFor(this.#rings, size);
    // A table hands out another list once it has lost a row, whose slot may then go to anything.
    if (sim.seats !== this.#seatRows) for (const census of this.#censuses) census.forget();
    this.#seatRows = sim.seats;
    for (const census of this.#censuses) census.update(searches, this.#noteSeat);
  }

  readonly #noteSeat = ({ slot, kind, owner }: Row): void => {
    const seat = kind === this.#sim.ruleset.avatar ? this.#sim.seat(owner) : undefined;
    this.#seats[slot] = seat?.slot ?? NO_SLOT;
  };

  /** Whether a position is near enough for what is held there to stay held. */
  keeps(centre: Point, { x, y }: Point): boolean {
    return Math.abs(x - centre.x) <= this.#keptWidth && Math.abs(y - centre.y) <= this.#keptHeight;
  }

  /**
   * Sees what is in the area or, in a crowd, the nearest of that, and the seats of the avatars among
   * it. `focus` is never crowded out.
   */
  look(
    centre: Point,
    focus: Row | undefined,
    onlooker: Onlooker,
    visible: Visible | undefined,
  ): void {
    const corner = Math.hypot(this.#keptWidth, this.#keptHeight);
    const start = Math.min(Math.max(onlooker.horizon * SEARCH_SLACK, 1), corner);
    for (let horizon = start; ; horizon *= 2) {
      const count = this.#search(centre, horizon, focus?.slot ?? NO_SLOT, visible);
      if (count >= this.#most) {
        onlooker.horizon = this.#seeNearest(count);
        if (!this.#warned && this.#sim.ruleset.onWarning) this.#warnIfInView(centre, visible);
        return;
      }
      if (horizon >= corner) {
        onlooker.horizon = Infinity;
        for (let i = 0; i < count; i++) this.#see(i);
        return;
      }
    }
  }

  /** In development, tells the author the first time that a crowd hides something from a screen. */
  #warnIfInView({ x, y }: Point, visible?: Visible): void {
    const { ruleset, tick } = this.#sim;
    const { halfWidth, halfHeight } = this.#settings;
    const inView = this.#censuses
      .flatMap(({ table }) => table.rows)
      .filter((row) => Math.abs(row.x - x) <= halfWidth && Math.abs(row.y - y) <= halfHeight)
      .filter((row) => !visible || visible(row));
    const hidden = inView.filter((row) => !this.#sight.sees(row.slot));
    if (hidden.length === 0) return;
    this.#warned = true;
    const kinds = [...new Set(hidden.map(({ kind }) => kind.name))].join(", ");
    const problem = `is ${this.#most}, and hid ${hidden.length} of the ${inView.length} entities in a player's view (${kinds})`;
    const field = "interest.maxEntities";
    ruleset.onWarning?.({ game: ruleset.game.id, kind: "room", field, tick, problem });
  }

  /** Finds all in the area that are no further than `horizon`, and returns how many. */
  #search(centre: Point, horizon: number, focus: number, visible: Visible | undefined): number {
    this.#inRing.fill(0);
    let count = 0;
    for (const census of this.#censuses) {
      const end = this.#scan(census, centre, horizon, count);
      count = this.#sift(count, end, horizon, focus, visible);
      if (census === this.#censuses[0]) this.#avatarsFound = count;
    }
    return count;
  }

  /**
   * Adds one table's finds after the first `count`, and returns the new count. The processor cannot guess
   * which are in and which out, so each is written down, and the count goes up by 0 or 1.
   */
  #scan(census: Census, { x, y }: Point, horizon: number, count: number): number {
    const { index } = census.table;
    const { packed } = index;
    const { sorted } = census;
    const { marks } = this.#sight;
    const runs = this.#runs;
    const found = this.#found;
    const squares = this.#squares;
    const limits = this.#limits;
    const furthest = horizon * horizon;
    const width = Math.min(this.#keptWidth, horizon / CROWD_HYSTERESIS);
    const height = Math.min(this.#keptHeight, horizon / CROWD_HYSTERESIS);
    const ends = index.cover(x, y, width, height, runs);
    for (let run = 0; run < ends; run += 2) {
      for (let i = runs[run], end = runs[run + 1]; i < end; i++) {
        const slot = sorted[i];
        const at = 3 * (marks[slot] & HELD);
        const dx = Math.abs(packed[2 * i] - x);
        const dy = Math.abs(packed[2 * i + 1] - y);
        const square = (dx * dx + dy * dy) * limits[at + 2];
        found[count] = slot;
        squares[count] = square;
        count += +(dx <= limits[at]) & +(dy <= limits[at + 1]) & +(square <= furthest);
      }
    }
    return count;
  }

  /** Drops what is removed or hidden from those finds, counts the rest into rings, and returns the new end. */
  #sift(
    start: number,
    end: number,
    horizon: number,
    focus: number,
    visible: Visible | undefined,
  ): number {
    const found = this.#found;
    const squares = this.#squares;
    const rings = this.#rings;
    const inRing = this.#inRing;
    const ringsPerSquare = RINGS / (horizon * horizon + 1);
    let count = start;
    for (let i = start; i < end; i++) {
      const slot = found[i];
      if (slot === NO_SLOT || (visible && !visible(this.#slots.rows[slot]))) continue;
      const square = slot === focus ? -1 : squares[i];
      const ring = ((square + 1) * ringsPerSquare) | 0;
      inRing[ring]++;
      rings[count] = ring;
      found[count] = slot;
      squares[count++] = square;
    }
    return count;
  }

  /** Sees as many of the finds as a viewer may hold, and returns the distance of the last. */
  #seeNearest(count: number): number {
    const rings = this.#rings;
    const inRing = this.#inRing;
    let lastRing = 0;
    let wanted = this.#most;
    while (inRing[lastRing] < wanted) wanted -= inRing[lastRing++];
    const edge: number[] = [];
    for (let i = 0; i < count; i++) {
      if (rings[i] < lastRing) this.#see(i);
      else if (rings[i] === lastRing) edge.push(i);
    }
    edge.sort(this.#nearerFirst);
    for (let i = 0; i < wanted; i++) this.#see(edge[i]);
    return Math.sqrt(Math.max(this.#squares[edge[wanted - 1]], 0));
  }

  /** Ties go by id, because the index's order depends on things that the viewer must learn nothing of. */
  readonly #nearerFirst = (a: number, b: number): number => {
    const { rows } = this.#slots;
    return this.#squares[a] - this.#squares[b] || rows[this.#found[a]].id - rows[this.#found[b]].id;
  };

  #see(find: number): void {
    const slot = this.#found[find];
    this.#sight.see(slot);
    if (find < this.#avatarsFound) this.#sight.see(this.#seats[slot]);
  }
}
