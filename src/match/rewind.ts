import * as v from "valibot";
import type { Kind } from "../sim/define/kind.ts";
import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import type { Inputs } from "./actions.ts";

export const MAX_REWIND_MS = 500;

interface Trail {
  readonly firstTick: number;
  /** x and y by tick, in steps, in a ring. */
  readonly positions: Int32Array;
}

export const savedRewind = v.object({
  /** Each seat that was looking into the past, and by how many ticks. */
  seats: v.array(v.strictTuple([v.number(), v.pipe(v.number(), v.minValue(0))])),
  kinds: v.array(
    v.object({
      name: v.string(),
      /** The size of a step in x and in y. */
      steps: v.array(v.number()),
      /**
       * For each row: its id; runs that lead back from where it is, each being a number of ticks and
       * the steps in x and y for each of them; a zero. Steady motion is thus one run.
       */
      runs: v.instance(Int32Array),
    }),
  ),
});

export type SavedRewind = v.InferOutput<typeof savedRewind>;

function stepSizes({ x, y }: Kind): [x: number, y: number] {
  return [x?.step ?? 0, y?.step ?? 0];
}

function stepsOf({ kind, steps }: Row, axis: "x" | "y"): number {
  const column = kind[axis];
  return column ? steps[column.index] : 0;
}

/**
 * Lag compensation: where sharp kinds have lately been, so that a shot can be judged by what its
 * shooter saw. Other kinds are drawn in the present and need no past. A
 * respawn is a new row with a new trail, so nothing is rewound through one.
 */
export class Rewind {
  readonly #sim: Sim;
  readonly #kinds: readonly Kind[];
  readonly #length: number;
  readonly #trails = new WeakMap<Row, Trail>();
  /** By seat id, as of the latest tick. */
  #seats: ReadonlyMap<number, { readonly rewindTicks: number }> = new Map();

  constructor(sim: Sim) {
    this.#sim = sim;
    this.#kinds = sim.ruleset.entityKinds.filter(({ rules }) => rules.sharp);
    this.#length = sim.ruleset.ticks(MAX_REWIND_MS) + 2;
  }

  /** Call at the start of every tick. */
  begin(inputs: Inputs): void {
    this.#seats = inputs;
  }

  /** Call at the end of every tick. */
  record(): void {
    const sim = this.#sim;
    const at = this.#indexOf(sim.tick);
    for (const kind of this.#kinds) {
      for (const row of sim.table(kind).rows) {
        const { positions } = this.#trails.get(row) ?? this.#start(row, sim.tick);
        positions[at] = stepsOf(row, "x");
        positions[at + 1] = stepsOf(row, "y");
      }
    }
  }

  /** Where `row` was on that seat's screen, or nothing if it was not there. */
  position(seatId: number, row: Row): Point | undefined {
    const wanted = this.#seats.get(seatId)?.rewindTicks ?? 0;
    const ticksAgo = Math.min(wanted, this.#sim.ruleset.ticks(MAX_REWIND_MS));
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

  save(): SavedRewind {
    return {
      seats: [...this.#seats].flatMap(([id, { rewindTicks }]) =>
        rewindTicks > 0 ? [[id, rewindTicks]] : [],
      ),
      kinds: this.#kinds.map((kind) => ({
        name: kind.name,
        steps: stepSizes(kind),
        runs: Int32Array.from(
          this.#sim.table(kind).rows.flatMap((row) => [row.id, ...this.#runsOf(row), 0]),
        ),
      })),
    };
  }

  /** What has no usable past in `saved` is taken to have stood still, so that it can be hit. */
  load(saved: SavedRewind | undefined): void {
    this.#seats = new Map(saved?.seats.map(([id, rewindTicks]) => [id, { rewindTicks }]));
    for (const kind of this.#kinds) {
      const found = saved?.kinds.find(({ name }) => name === kind.name);
      const usable = found && stepSizes(kind).every((step, i) => step === found.steps[i]);
      const runsById = splitRuns(usable ? found.runs : new Int32Array());
      for (const row of this.#sim.table(kind).rows) {
        this.#retrace(row, runsById.get(row.id) ?? [this.#length, 0, 0]);
      }
    }
  }

  #runsOf(row: Row): number[] {
    const { tick: now } = this.#sim;
    const trail = this.#trails.get(row);
    const runs: number[] = [];
    let [x, y] = [stepsOf(row, "x"), stepsOf(row, "y")];
    for (let tick = now; trail && tick >= trail.firstTick && tick > now - this.#length; tick--) {
      const at = this.#indexOf(tick);
      const [dx, dy] = [trail.positions[at] - x, trail.positions[at + 1] - y];
      if (dx === runs.at(-2) && dy === runs.at(-1)) runs[runs.length - 3]++;
      else runs.push(1, dx, dy);
      x += dx;
      y += dy;
    }
    return runs;
  }

  #retrace(row: Row, runs: ArrayLike<number>): void {
    const { tick: now } = this.#sim;
    const positions = new Int32Array(2 * this.#length);
    let [x, y] = [stepsOf(row, "x"), stepsOf(row, "y")];
    let ticks = 0;
    for (let i = 0; i + 2 < runs.length; i += 3) {
      for (let n = 0; n < runs[i] && ticks < Math.min(this.#length, now + 1); n++) {
        x += runs[i + 1];
        y += runs[i + 2];
        positions.set([x, y], this.#indexOf(now - ticks++));
      }
    }
    if (ticks > 0) this.#trails.set(row, { firstTick: now - ticks + 1, positions });
  }

  #start(row: Row, firstTick: number): Trail {
    const trail = { firstTick, positions: new Int32Array(2 * this.#length) };
    this.#trails.set(row, trail);
    return trail;
  }

  #indexOf(tick: number): number {
    return 2 * (tick % this.#length);
  }

  #at(row: Row, { positions }: Trail, tick: number): Point {
    if (tick >= this.#sim.tick) return row;
    const at = this.#indexOf(tick);
    const [stepX, stepY] = stepSizes(row.kind);
    return { x: positions[at] * stepX, y: positions[at + 1] * stepY };
  }
}

function splitRuns(runs: Int32Array): Map<number, Int32Array> {
  const byId = new Map<number, Int32Array>();
  for (let at = 0; at < runs.length; ) {
    let end = at + 1;
    while (runs[end] > 0) end += 3;
    byId.set(runs[at], runs.subarray(at + 1, end));
    at = end + 1;
  }
  return byId;
}
