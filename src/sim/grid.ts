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
  /** Their x and y, packed, so that a search passes over the rest without fetching them. */
  readonly #places: Float64Array;

  /** `places` holds the x and y of each thing in turn. */
  constructor(things: readonly T[], places = placesOf(things)) {
    const count = things.length;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < count; i++) {
      const x = places[2 * i];
      const y = places[2 * i + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    if (count === 0) left = top = right = bottom = 0;
    const cellsPerSide = Math.ceil(Math.sqrt(count + 1));
    this.#left = left;
    this.#top = top;
    this.#cellSize = Math.max(right - left, bottom - top, 1) / cellsPerSide;
    this.#across = Math.floor((right - left) / this.#cellSize) + 1;
    this.#down = Math.floor((bottom - top) / this.#cellSize) + 1;
    this.#starts = new Int32Array(this.#across * this.#down + 1);
    this.#sorted = things.slice();
    this.#places = new Float64Array(2 * count);
    this.#sort(things, places);
  }

  /** Visits what was within that distance of (x, y) along each axis, and says where it was. */
  visit(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    visit: (thing: T, x: number, y: number) => void,
  ): void {
    const places = this.#places;
    const first = this.#column(x - halfWidth);
    const last = this.#column(x + halfWidth);
    const lastLine = this.#line(y + halfHeight);
    for (let line = this.#line(y - halfHeight); line <= lastLine; line++) {
      const end = this.#starts[line * this.#across + last + 1];
      for (let i = this.#starts[line * this.#across + first]; i < end; i++) {
        const atX = places[2 * i];
        const atY = places[2 * i + 1];
        if (Math.abs(atX - x) <= halfWidth && Math.abs(atY - y) <= halfHeight)
          visit(this.#sorted[i], atX, atY);
      }
    }
  }

  /** A counting sort: count each cell, sum the counts into ends, then fill each cell backwards. */
  #sort(things: readonly T[], places: Float64Array): void {
    const starts = this.#starts;
    const cells = new Int32Array(things.length);
    for (let i = 0; i < cells.length; i++) {
      cells[i] = this.#line(places[2 * i + 1]) * this.#across + this.#column(places[2 * i]);
      starts[cells[i]]++;
    }
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    for (let i = cells.length - 1; i >= 0; i--) {
      const to = --starts[cells[i]];
      this.#sorted[to] = things[i];
      this.#places[2 * to] = places[2 * i];
      this.#places[2 * to + 1] = places[2 * i + 1];
    }
  }

  #column(x: number): number {
    return clamp(Math.floor((x - this.#left) / this.#cellSize), 0, this.#across - 1) | 0;
  }

  #line(y: number): number {
    return clamp(Math.floor((y - this.#top) / this.#cellSize), 0, this.#down - 1) | 0;
  }
}

function placesOf(things: readonly Point[]): Float64Array {
  const places = new Float64Array(2 * things.length);
  things.forEach(({ x, y }, i) => {
    places[2 * i] = x;
    places[2 * i + 1] = y;
  });
  return places;
}
