import { clamp, type Point } from "./maths.ts";

/**
 * A snapshot of where things are, sorted into square cells. It sizes itself to hold about one
 * thing per cell over the area that they really cover, so no game has to tune it.
 */
export class Grid<T extends Point> {
  readonly #left: number;
  readonly #top: number;
  readonly #cellSize: number;
  readonly #across: number;
  readonly #down: number;
  /** Where each cell's things start in `#sorted`. Neighbours in a row of cells are contiguous. */
  readonly #starts: Int32Array;
  readonly #sorted: T[];

  constructor(things: readonly T[]) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const { x, y } of things) {
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    if (things.length === 0) left = top = right = bottom = 0;
    const cellsPerSide = Math.ceil(Math.sqrt(things.length + 1));
    this.#left = left;
    this.#top = top;
    this.#cellSize = Math.max(right - left, bottom - top, 1) / cellsPerSide;
    this.#across = Math.floor((right - left) / this.#cellSize) + 1;
    this.#down = Math.floor((bottom - top) / this.#cellSize) + 1;

    // A counting sort: count each cell, sum the counts into ends, then fill each cell backwards.
    const cells = things.map(({ x, y }) => this.#line(y) * this.#across + this.#column(x));
    const starts = new Int32Array(this.#across * this.#down + 1);
    for (const cell of cells) starts[cell]++;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    this.#sorted = things.slice();
    for (let i = things.length - 1; i >= 0; i--) this.#sorted[--starts[cells[i]]] = things[i];
    this.#starts = starts;
  }

  /** Visits at least everything within that distance of (x, y) along each axis. */
  visit(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    visit: (thing: T) => void,
  ): void {
    const first = this.#column(x - halfWidth);
    const last = this.#column(x + halfWidth);
    const lastLine = this.#line(y + halfHeight);
    for (let line = this.#line(y - halfHeight); line <= lastLine; line++) {
      const end = this.#starts[line * this.#across + last + 1];
      for (let i = this.#starts[line * this.#across + first]; i < end; i++) visit(this.#sorted[i]);
    }
  }

  #column(x: number): number {
    return clamp(Math.floor((x - this.#left) / this.#cellSize), 0, this.#across - 1);
  }

  #line(y: number): number {
    return clamp(Math.floor((y - this.#top) / this.#cellSize), 0, this.#down - 1);
  }
}
