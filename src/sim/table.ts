import { Grid } from "./grid.ts";
import type { View } from "./kind.ts";
import type { Row } from "./row.ts";

/** Below this many rows, looking at each is quicker than sorting them into a grid. */
export const GRID_FROM_ROWS = 24;
/** Rows added since the grid was sorted are looked at one by one, until there are this many. */
const MAX_UNSORTED_ROWS = 128;

/** What `move` noted of each row while it had it at hand. In a big room, fetching rows is the cost. */
export interface Survey {
  readonly rows: readonly Row[];
  /** The x and y of each in turn. */
  readonly places: Float64Array;
  /** The greatest `reach` among them. */
  readonly reach: number;
}

/** The rows of one kind, in the order that they were added. */
export class Table {
  /** Absent on clients, in small tables, and once places are forgotten. */
  survey: Survey | undefined = undefined;
  #rows: Row[] = [];
  #hasRemoved = false;
  #views: readonly View[] | undefined;
  #grid: Grid<Row> | undefined;
  #unsorted: { readonly row: Row; readonly x: number; readonly y: number }[] = [];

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
    if (!this.#grid && !this.survey) return;
    if (this.#unsorted.push({ row, x: row.x, y: row.y }) > MAX_UNSORTED_ROWS) this.forgetPlaces();
  }

  noteRemoval(): void {
    this.#hasRemoved = true;
    this.#views = undefined;
  }

  /** Call when rows have moved. The grid is sorted again when it is next needed. */
  forgetPlaces(): void {
    if (!this.#grid && !this.survey) return;
    this.#grid = this.survey = undefined;
    this.#unsorted = [];
  }

  /** Visits the rows whose centre was within that distance of (x, y) along each axis, when last noted. */
  within(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    visit: (row: Row, x: number, y: number) => void,
  ): void {
    const { survey } = this;
    if (survey) this.#grid ??= new Grid(survey.rows, survey.places);
    else if (!this.#grid && this.rows.length >= GRID_FROM_ROWS) this.#grid = new Grid(this.rows);
    if (!this.#grid) {
      for (const row of this.rows) {
        const inside = Math.abs(row.x - x) <= halfWidth && Math.abs(row.y - y) <= halfHeight;
        if (inside && row.exists) visit(row, row.x, row.y);
      }
      return;
    }
    this.#grid.visit(x, y, halfWidth, halfHeight, (row, atX, atY) => {
      if (row.exists) visit(row, atX, atY);
    });
    for (const late of this.#unsorted) {
      const inside = Math.abs(late.x - x) <= halfWidth && Math.abs(late.y - y) <= halfHeight;
      if (inside && late.row.exists) visit(late.row, late.x, late.y);
    }
  }
}
