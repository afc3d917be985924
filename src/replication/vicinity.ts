import type { InterestSettings } from "../sim/define/game.ts";
import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import type { Table } from "../sim/state/table.ts";

/** The area is widened by how far things close in this long, so they arrive before they are due. */
const LOOK_AHEAD_SECONDS = 0.4;
/** What is held stays until it is this much further out, so nothing flickers at the edge. */
const EDGE_HYSTERESIS = 1.05;
/** In a crowd, what is held counts as this much nearer than it is. */
const CROWD_HYSTERESIS = 0.8;
const DEFAULT_MAX_ENTITIES = 150;
/** A crowd is searched this much further than last time, so that one search nearly always does. */
const SEARCH_SLACK = 1.1;

export interface Onlooker {
  /** The distance of the furthest entity that they were sent in a crowd, or Infinity. The next search starts there. */
  horizon: number;
  holds(row: Row): boolean;
}

/** Finds the entities around a point, at a cost that follows what is found and not the room's size. */
export class Vicinity {
  readonly #tables: readonly Table[];
  readonly #halfWidth: number;
  readonly #halfHeight: number;
  readonly #most: number;
  readonly #sim: Sim;
  readonly #settings: InterestSettings;
  #warned = false;
  readonly #indices: number[] = [];
  /** The latest search's finds, and the square of each one's distance. Reused from one to the next. */
  readonly #found: Row[] = [];
  #squares = new Float64Array(0);
  #scratch = new Float64Array(0);

  constructor(sim: Sim, settings: InterestSettings) {
    const {
      halfWidth,
      halfHeight,
      closingSpeed = 0,
      maxEntities = DEFAULT_MAX_ENTITIES,
    } = settings;
    this.#sim = sim;
    this.#settings = settings;
    this.#tables = sim.ruleset.entityKinds.flatMap((kind) =>
      kind.positioned ? sim.table(kind) : [],
    );
    this.#halfWidth = halfWidth + closingSpeed * LOOK_AHEAD_SECONDS;
    this.#halfHeight = halfHeight + closingSpeed * LOOK_AHEAD_SECONDS;
    this.#most = maxEntities;
  }

  /** Whether a position is near enough for what is held there to stay held. */
  keeps(centre: Point, { x, y }: Point): boolean {
    return (
      Math.abs(x - centre.x) <= this.#halfWidth * EDGE_HYSTERESIS &&
      Math.abs(y - centre.y) <= this.#halfHeight * EDGE_HYSTERESIS
    );
  }

  /** What is in the area or, in a crowd, the nearest of that. `focus` is never crowded out. */
  around(
    centre: Point,
    focus: Row | undefined,
    onlooker: Onlooker,
    visible: (row: Row) => boolean,
  ): Row[] {
    if (this.#squares.length < this.#sim.size) {
      this.#squares = new Float64Array(2 * this.#sim.size);
      this.#scratch = this.#squares.slice();
    }
    const corner = Math.hypot(this.#halfWidth, this.#halfHeight) * EDGE_HYSTERESIS;
    let horizon = Math.max(onlooker.horizon * SEARCH_SLACK, 1);
    for (; ; horizon *= 2) {
      const count = this.#search(centre, horizon, focus, onlooker, visible);
      if (count >= this.#most) {
        const nearest = this.#nearest(count, onlooker);
        if (!this.#warned) this.#warnIfInView(centre, nearest, visible);
        return nearest;
      }
      if (horizon >= corner) {
        onlooker.horizon = Infinity;
        return this.#found.slice(0, count);
      }
    }
  }

  /** In development, tells the author the first time that a crowd hides something from a screen. */
  #warnIfInView({ x, y }: Point, kept: readonly Row[], visible: (row: Row) => boolean): void {
    const { ruleset, tick } = this.#sim;
    if (!ruleset.onWarning) return;
    const { halfWidth, halfHeight } = this.#settings;
    const inView = this.#tables
      .flatMap(({ rows }) => rows)
      .filter((row) => Math.abs(row.x - x) <= halfWidth && Math.abs(row.y - y) <= halfHeight)
      .filter(visible);
    const hidden = inView.filter((row) => !kept.includes(row));
    if (hidden.length === 0) return;
    this.#warned = true;
    const kinds = [...new Set(hidden.map(({ kind }) => kind.name))].join(", ");
    const problem = `is ${this.#most}, and hid ${hidden.length} of the ${inView.length} entities in a player's view (${kinds})`;
    const field = "interest.maxEntities";
    ruleset.onWarning({ game: ruleset.game.id, kind: "room", field, tick, problem });
  }

  /** Finds all in the area that are no further than `horizon`, and returns how many. */
  #search(
    { x, y }: Point,
    horizon: number,
    focus: Row | undefined,
    onlooker: Onlooker,
    visible: (row: Row) => boolean,
  ): number {
    const width = Math.min(this.#halfWidth * EDGE_HYSTERESIS, horizon / CROWD_HYSTERESIS);
    const height = Math.min(this.#halfHeight * EDGE_HYSTERESIS, horizon / CROWD_HYSTERESIS);
    let count = 0;
    for (const { index } of this.#tables) {
      const inBox = index.find(x, y, width, height, this.#indices);
      const { things, positions } = index;
      for (let n = 0; n < inBox; n++) {
        const i = this.#indices[n];
        const row = things[i];
        const dx = Math.abs(positions[2 * i] - x);
        const dy = Math.abs(positions[2 * i + 1] - y);
        let square = dx * dx + dy * dy;
        if (onlooker.holds(row)) square *= CROWD_HYSTERESIS * CROWD_HYSTERESIS;
        else if (dx > this.#halfWidth || dy > this.#halfHeight) continue;
        if (square > horizon * horizon || !row.exists || !visible(row)) continue;
        this.#found[count] = row;
        this.#squares[count++] = row === focus ? -1 : square;
      }
    }
    return count;
  }

  #nearest(count: number, onlooker: Onlooker): Row[] {
    const squares = this.#squares;
    for (let i = 0; i < count; i++) this.#scratch[i] = squares[i];
    const last = select(this.#scratch, count, this.#most - 1);
    onlooker.horizon = Math.sqrt(Math.max(last, 0));
    const found = this.#found;
    const tied: Row[] = [];
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (squares[i] < last) found[kept++] = found[i];
      else if (squares[i] === last) tied.push(found[i]);
    }
    // By id, because the index's order depends on things that the viewer must learn nothing of.
    if (tied.length > 1) tied.sort((a, b) => a.id - b.id);
    for (let i = 0; kept < this.#most; i++) found[kept++] = tied[i];
    return found.slice(0, kept);
  }
}

/** Hoare's selection: the value that sorting the first `count` would put at `rank`. Reorders them. */
function select(values: Float64Array, count: number, rank: number): number {
  let low = 0;
  let high = count - 1;
  while (low < high) {
    const pivot = values[(low + high) >> 1];
    let up = low;
    let down = high;
    while (up <= down) {
      while (values[up] < pivot) up++;
      while (values[down] > pivot) down--;
      if (up > down) break;
      const swapped = values[up];
      values[up++] = values[down];
      values[down--] = swapped;
    }
    if (rank <= down) high = down;
    else if (rank >= up) low = up;
    else break;
  }
  return values[rank];
}
