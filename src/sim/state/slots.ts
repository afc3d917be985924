import { childOf, parentOf } from "../define/ids.ts";
import type { Row } from "./row.ts";

/** The slot of a row that nobody is sent, or that was removed so long ago that nobody holds it. */
export const NO_SLOT = 0;

/**
 * Gives each row a small number of its own. Notes about rows can then be kept in arrays, and a list
 * of rows can be walked without fetching them, which in a big room means waiting for memory.
 */
export class Slots {
  /** By slot. A slot that is free still has its last row, and NO_SLOT has one only to fill the gap. */
  readonly rows: Row[];
  /** By slot: whether the row has been removed. */
  gone = new Uint8Array(0);
  /** Where removed rows are listed, for whoever keeps the notes to `release` when done with them. */
  removed: Row[] = [];
  /** By slot: that of the avatar which spawned the row, when it did. */
  readonly parents: number[] = [NO_SLOT];
  readonly #free: number[] = [];

  constructor(rows: readonly Row[]) {
    this.rows = [rows[0]];
    for (const row of rows) this.take(row);
  }

  /** An array this long has an element for every slot. */
  get size(): number {
    return this.rows.length;
  }

  take(row: Row): void {
    row.slot = this.#free.pop() ?? this.size;
    this.rows[row.slot] = row;
    this.gone = withRoomFor(this.gone, this.size);
    this.gone[row.slot] = 0;
    const parent = childOf(row.id) === 0 ? undefined : row.sim.get(parentOf(row.id));
    this.parents[row.slot] = parent?.slot ?? NO_SLOT;
  }

  noteRemoval(row: Row): void {
    this.gone[row.slot] = 1;
    this.removed.push(row);
  }

  release(row: Row): void {
    this.#free.push(row.slot);
    row.slot = NO_SLOT;
  }
}

/** The same array if it has that many elements, or else a longer copy. */
export function withRoomFor<T extends Uint8Array | Int32Array | Float64Array>(
  array: T,
  size: number,
): T {
  if (array.length >= size) return array;
  const larger = new (array.constructor as new (length: number) => T)(2 * size);
  larger.set(array);
  return larger;
}
