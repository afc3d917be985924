import type { Cells } from "../define/cells.ts";
import type { Kind } from "../define/kind.ts";
import { type Column, holdsIds, put } from "../define/layout.ts";
import { type Handle, makeHandle } from "./handle.ts";
import type { Sim } from "./sim.ts";
import { NO_SLOT } from "./slots.ts";

/**
 * A class, because V8 may decide to make all objects from one literal in its old space. Each would
 * then keep its short-lived array until a full collection, and those would come twice as often.
 */
class Copy implements Cells {
  constructor(
    readonly steps: number[],
    public boxed: Cells["boxed"],
  ) {}
}

/** An entity, a seat or the globals, as the engine holds it. All three travel and are saved alike. */
export class Row implements Cells {
  readonly steps: number[];
  boxed: Cells["boxed"];
  exists = true;
  /** The values that clients still believe, from the first write that they could not foresee until it is sent. */
  shadow: Cells | undefined = undefined;
  /** How far this tick's `move` took it. In steps, because V8 stores small integers without allocating. */
  movedX = 0;
  movedY = 0;
  /** The tick of the latest outcome about it: see outcomes.ts. */
  decidedAt = 0;
  /** Its index into arrays that others keep about the world's rows. See `Sim.slots`. */
  slot = NO_SLOT;
  /** Of a seat, its avatar; of that avatar, the seat. Kept by `Sim`, to save looking them up. */
  partner: Row | undefined = undefined;
  #handle: Handle | undefined = undefined;

  constructor(
    public sim: Sim,
    readonly kind: Kind,
    readonly id: number,
    /** A seat's id, or 0. A seat owns itself. */
    readonly owner: number,
    cells: Cells,
  ) {
    this.steps = cells.steps;
    this.boxed = cells.boxed;
  }

  get handle(): Handle {
    this.#handle ??= makeHandle(this);
    return this.#handle;
  }

  get x(): number {
    const column = this.kind.x;
    return column ? this.steps[column.index] * column.step : 0;
  }

  get y(): number {
    const column = this.kind.y;
    return column ? this.steps[column.index] * column.step : 0;
  }

  /** Writes its x and y into a spatial index's `positions`. */
  notePosition(positions: Float64Array, index: number): void {
    const { x, y } = this.kind;
    positions[2 * index] = x ? this.steps[x.index] * x.step : 0;
    positions[2 * index + 1] = y ? this.steps[y.index] * y.step : 0;
  }

  /** The quick way to write any column but a text, a collection or a ref. */
  write(index: number, steps: number): void {
    if (this.steps[index] === steps) return;
    this.#keepShadow();
    this.steps[index] = steps;
  }

  put(column: Column, value: unknown): void {
    const old = this.exists && holdsIds(column) && this.#copyCells();
    this.#keepShadow();
    put(this, column, value);
    if (old) this.sim.holds?.recount(column, old, this);
  }

  copyInto(sim: Sim): Row {
    return new Row(sim, this.kind, this.id, this.owner, this.#copyCells());
  }

  #copyCells(): Cells {
    return new Copy(this.steps.slice(), this.boxed);
  }

  #keepShadow(): void {
    const { surprises } = this.sim;
    if (!surprises || this.shadow) return;
    this.shadow = this.#copyCells();
    surprises.changed.push(this);
  }
}
