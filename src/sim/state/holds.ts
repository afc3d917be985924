// An id is used again once its entity has gone, but never while anything still holds it:
//
//   a root id    is passed over for as long as it is held
//   a child id   is taken in its turn, and the refs that still hold it are set to 0. Passing over it
//                would spoil the prediction of a client, which may not be able to see those refs.

import { parentOf } from "../define/ids.ts";
import type { Row } from "./row.ts";

/**
 * Counts what holds each id. A row holds its owner, the avatar that spawned it, and whatever its refs
 * name. The counts follow from the rows alone, so a checkpoint need not have them.
 */
export class Holds {
  readonly #counts = new Map<number, number>();

  constructor(rows: Iterable<Row>) {
    for (const row of rows) this.countRow(row, 1);
  }

  /** How many ids are held. */
  get size(): number {
    return this.#counts.size;
  }

  has(id: number): boolean {
    return this.#counts.has(id);
  }

  countRow(row: Row, change: 1 | -1): void {
    this.count(row.owner, change);
    this.count(parentOf(row.id), change);
    for (const { index } of row.kind.refs) this.count(row.steps[index], change);
  }

  count(id: number, change: 1 | -1): void {
    if (id === 0) return;
    const count = (this.#counts.get(id) ?? 0) + change;
    if (count === 0) this.#counts.delete(id);
    else this.#counts.set(id, count);
  }
}
