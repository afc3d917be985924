import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";

const MAX_REWIND_MS = 500;

interface Trail {
  readonly firstTick: number;
  /** x and y by tick, in a ring. */
  readonly positions: Float64Array;
}

/** Each trail, with the id of its row. */
export type History = readonly (readonly [id: number, trail: Trail])[];

/**
 * Lag compensation: where sharp kinds have lately been, so that a shot can be judged by what its
 * shooter saw. Other kinds are drawn in the present and need no past. A
 * respawn is a new row with a new trail, so nothing is rewound through one.
 */
export class Rewind {
  readonly #sim: Sim;
  readonly #length: number;
  readonly #trails = new WeakMap<Row, Trail>();

  constructor(sim: Sim) {
    this.#sim = sim;
    this.#length = sim.ruleset.ticks(MAX_REWIND_MS) + 2;
  }

  /** Call at the end of every tick. */
  record(): void {
    const sim = this.#sim;
    const at = 2 * (sim.tick % this.#length);
    for (const kind of sim.ruleset.entityKinds) {
      if (!kind.rules.sharp) continue;
      for (const row of sim.table(kind).rows) {
        let trail = this.#trails.get(row);
        if (!trail) {
          trail = { firstTick: sim.tick, positions: new Float64Array(2 * this.#length) };
          this.#trails.set(row, trail);
        }
        trail.positions[at] = row.x;
        trail.positions[at + 1] = row.y;
      }
    }
  }

  /** Where `row` was that many ticks before the tick in progress, or nothing if it was not there. */
  position(row: Row, wantedTicksAgo: number): Point | undefined {
    const ticksAgo = Math.min(wantedTicksAgo, this.#sim.ruleset.ticks(MAX_REWIND_MS));
    if (!row.kind.rules.sharp || ticksAgo === 0) return { x: row.x, y: row.y };
    const trail = this.#trails.get(row);
    const time = this.#sim.tick - ticksAgo;
    if (!trail || time < trail.firstTick) return undefined;
    const tick = Math.floor(time);
    const from = this.#at(row, trail, tick);
    const to = this.#at(row, trail, tick + 1);
    const share = time - tick;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }

  save(): History {
    return [...this.#sim.rows()].flatMap((row) => {
      const trail = this.#trails.get(row);
      return trail ? [[row.id, { ...trail, positions: trail.positions.slice() }] as const] : [];
    });
  }

  load(history: History): void {
    for (const [id, trail] of history) {
      const row = this.#sim.get(id);
      if (row) this.#trails.set(row, trail);
    }
  }

  #at(row: Row, { positions }: Trail, tick: number): Point {
    const at = 2 * (tick % this.#length);
    return tick >= this.#sim.tick ? row : { x: positions[at], y: positions[at + 1] };
  }
}
