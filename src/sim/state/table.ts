import type { Handle } from "../define/kind.ts";
import { SpatialIndex } from "../maths/spatial-index.ts";
import type { Row } from "./row.ts";

/** The rows of one kind, in the order that they were added. */
export class Table {
  /** The greatest `reach` of any row in this tick's `move`, if that was surveyed. */
  reach: number | undefined = undefined;
  #rows: Row[] = [];
  /** How many of them have been removed. */
  #removed = 0;
  #handles: readonly Handle[] | undefined;
  /** Made by the first search, since most tables never have one. */
  #grid: SpatialIndex<Row> | undefined;
  #gridIsCurrent = false;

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
    if (this.#gridIsCurrent) this.#grid?.add(row, row.x, row.y);
  }

  noteRemoval(): void {
    this.#removed++;
    this.#handles = undefined;
  }

  /** Call when rows have moved. Their positions are noted again when they are next needed. */
  forgetPositions(): void {
    this.#gridIsCurrent = false;
    this.reach = undefined;
  }

  /** For `move` to fill while it has each row at hand: in a big room, fetching rows is the cost. */
  beginSurvey(): SpatialIndex<Row> {
    this.#grid ??= new SpatialIndex();
    this.#grid.reset(this.rows);
    this.#gridIsCurrent = true;
    return this.#grid;
  }

  /** Where the rows were when their positions were last noted. Some may have been removed since. */
  get grid(): SpatialIndex<Row> {
    if (this.#grid && this.#gridIsCurrent) return this.#grid;
    const grid = this.beginSurvey();
    for (const [i, row] of grid.things.entries()) row.notePosition(grid.positions, i);
    return grid;
  }
}
