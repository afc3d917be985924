// An id is used again once its entity has gone, but never while anything still holds it:
//
//   a root id    is passed over for as long as it is held
//   a child id   is taken in its turn, and the refs that still hold it are set to 0. Passing over it
//                would spoil the prediction of a client, which may not be able to see those refs.

import type { Cells } from "../define/cells.ts";
import { parentOf } from "../define/ids.ts";
import { type Column, collectionIn, type Layout } from "../define/layout.ts";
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
    if (row.kind.refs.length === 0) return;
    for (const id of idsIn(row.kind, row)) this.count(id, change);
  }

  /** Call when a column that holds ids has been written. */
  recount(column: Column, old: Cells, cells: Cells): void {
    if (!column.items) {
      this.count(old.steps[column.index], -1);
      this.count(cells.steps[column.index], 1);
      return;
    }
    const [before, after] = [collectionIn(old, column), collectionIn(cells, column)];
    for (const index of after.changes(before)) {
      for (const ref of column.items.refs) this.recount(ref, before.at(index), after.at(index));
    }
  }

  count(id: number, change: 1 | -1): void {
    if (id === 0) return;
    const count = (this.#counts.get(id) ?? 0) + change;
    if (count === 0) this.#counts.delete(id);
    else this.#counts.set(id, count);
  }
}

/** Whatever the refs name, those in collections included. */
export function idsIn(layout: Layout, cells: Cells): number[] {
  return layout.refs.flatMap((column) => {
    const { items } = column;
    if (!items) return cells.steps[column.index];
    const collection = collectionIn(cells, column);
    return [...collection.changes(items.empty)].flatMap((i) => idsIn(items, collection.at(i)));
  });
}

/** Sets to 0 each of the row's refs that names `id`. */
export function clearRefs(row: Row, id: number): void {
  if (!idsIn(row.kind, row).includes(id)) return;
  for (const column of row.kind.refs) {
    const { items } = column;
    if (!items) {
      if (row.steps[column.index] === id) row.put(column, 0);
      continue;
    }
    const collection = collectionIn(row, column);
    const cleared = Array.from(collection.changes(items.empty), (index): [number, Cells] => {
      const { steps, boxed } = collection.at(index);
      const kept = steps.map((it, i) => (it === id && items.columns[i].type === "ref" ? 0 : it));
      return [index, { steps: kept, boxed }];
    });
    row.put(column, collection.with(collection.length, cleared));
  }
}
