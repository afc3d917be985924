import { Grid } from "./grid.ts";
import type { View } from "./kind.ts";
import type { Row } from "./row.ts";

/** Below this many rows, looking at each is quicker than sorting them into a grid. */
const GRID_FROM_ROWS = 24;

/** The rows of one kind, in the order that they were added. */
export class Table {
  #rows: Row[] = [];
  #hasRemoved = false;
  #views: readonly View[] | undefined;
  #grid: Grid<Row> | undefined;
  #addedSinceGrid: Row[] = [];

  /** Removing a row leaves a list already handed out as it was. */
  get rows(): readonly Row[] {
    if (this.#hasRemoved) this.#rows = this.#rows.filter((row) => row.exists);
    this.#hasRemoved = false;
    return this.#rows;
  }

  get views(): readonly View[] {
    this.#views ??= this.rows.map((row) => row.view);
    return this.#views;
  }

  add(row: Row): void {
    this.#rows.push(row);
    this.#views = undefined;
    if (this.#grid) this.#addedSinceGrid.push(row);
  }

  noteRemoval(): void {
    this.#hasRemoved = true;
    this.#views = undefined;
  }

  /** Call when rows have moved. The grid is sorted again when it is next needed. */
  forgetPlaces(): void {
    if (!this.#grid) return;
    this.#grid = undefined;
    this.#addedSinceGrid = [];
  }

  /** Visits the rows whose centre is within that distance of (x, y) along each axis. */
  within(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    visit: (row: Row) => void,
  ): void {
    const consider = (row: Row): void => {
      const inside = Math.abs(row.x - x) <= halfWidth && Math.abs(row.y - y) <= halfHeight;
      if (inside && row.exists) visit(row);
    };
    if (!this.#grid && this.rows.length < GRID_FROM_ROWS) {
      for (const row of this.rows) consider(row);
      return;
    }
    this.#grid ??= new Grid(this.rows);
    this.#grid.visit(x, y, halfWidth, halfHeight, consider);
    for (const row of this.#addedSinceGrid) consider(row);
  }
}
