import { FEW_THINGS } from "../sim/maths/spatial-index.ts";
import type { Row } from "../sim/state/row.ts";
import { NO_SLOT, type Slots, withRoomFor } from "../sim/state/slots.ts";
import type { Table } from "../sim/state/table.ts";

/** Sorting a thing into an index takes as long as this many searches take to look at it. */
const SORT_COST = 3;

/** The slots of what is in one table's spatial index, so that a search need fetch no row. */
export class Census {
  /** In the index's `order`. NO_SLOT stands for a row that has been removed. */
  sorted = new Int32Array(0);
  /** In the order of the index's `things`, as they last were. */
  #listed = new Int32Array(0);
  #count = 0;
  readonly #slots: Slots;

  constructor(
    readonly table: Table,
    slots: Slots,
  ) {
    this.#slots = slots;
  }

  /** Has the next `update` take every row for a new one. */
  forget(): void {
    this.#count = 0;
  }

  /**
   * A table keeps its order, so the last list is this one but for rows that have gone, and new ones at
   * the end. Only those have to be fetched, and each is passed to `onNew`.
   */
  update(searches: number, onNew: (row: Row) => void): void {
    const { index } = this.table;
    index.settle(FEW_THINGS + (SORT_COST * index.things.length) / Math.max(searches, 1));
    const { things, order } = index;
    const { rows, gone } = this.#slots;
    this.#listed = withRoomFor(this.#listed, things.length);
    this.sorted = withRoomFor(this.sorted, things.length);
    const [listed, sorted, known] = [this.#listed, this.sorted, this.#count];
    for (let i = 0, old = 0; i < things.length; i++) {
      while (old < known && rows[listed[old]] !== things[i]) old++;
      if (old < known) {
        listed[i] = listed[old++];
      } else {
        listed[i] = things[i].slot;
        onNew(things[i]);
      }
    }
    this.#count = things.length;
    for (let i = 0; i < things.length; i++) {
      const slot = listed[order[i]];
      sorted[i] = gone[slot] ? NO_SLOT : slot;
    }
  }
}
