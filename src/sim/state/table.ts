import { SpatialIndex } from "../maths/spatial-index.ts";
import type { Handle } from "./handle.ts";
import type { Row } from "./row.ts";

/** The rows of one kind, in the order that they were added. */
export class Table {
  /** The `reach` of each row in the index, if this tick's `move` worked that out as it went. */
  reaches: ArrayLike<number> | undefined = undefined;
  #rows: Row[] = [];
  /** How many of them have been removed. */
  #removed = 0;
  #handles: readonly Handle[] | undefined;
  /** Made by the first search, since most tables never have one. */
  #index: SpatialIndex<Row> | undefined;
  #indexIsCurrent = false;

  /** Removing a row leaves a list already handed out as it was. */
  get rows(): readonly Row[] {
    if (this.#removed > 0) this.#rows = this.#rows.filter((row) => row.exists);
    this.#removed = 0;
    return this.#rows;
  }

  get size(): number {
    return this.#rows.length - this.#removed;
  }

  get handles(): readonly Handle[] {
    this.#handles ??= this.rows.map((row) => row.handle);
    return this.#handles;
  }

  add(row: Row): void {
    this.#rows.push(row);
    this.#handles = undefined;
    this.reaches = undefined;
    if (this.#indexIsCurrent) this.#index?.add(row, row.x, row.y);
  }

  noteRemoval(): void {
    this.#removed++;
    this.#handles = undefined;
  }

  /** Call when rows have moved. Their positions are noted again when they are next needed. */
  forgetPositions(): void {
    this.#indexIsCurrent = false;
    this.reaches = undefined;
  }

  /**
   * Returns the index with the rows in it but their positions blank. `move` fills those in as it
   * goes, since a second pass would have to fetch a big room's rows from memory again.
   */
  beginIndex(): SpatialIndex<Row> {
    this.#index ??= new SpatialIndex();
    this.#index.reset(this.rows);
    this.#indexIsCurrent = true;
    return this.#index;
  }

  /** Where the rows were when their positions were last noted. Some may have been removed since. */
  get index(): SpatialIndex<Row> {
    if (this.#index && this.#indexIsCurrent) return this.#index;
    const index = this.beginIndex();
    for (const [i, row] of index.things.entries()) row.notePosition(index.positions, i);
    return index;
  }
}
