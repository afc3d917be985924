import { clamp } from "./exact.ts";

/** Up to this many, looking at each is quicker than sorting them. */
export const FEW_THINGS = 24;

/** Reused by every `find`. */
const runs: number[] = [];

/**
 * A snapshot of where things are, sorted into square cells when it is first searched. It sizes
 * itself to about one thing per cell over the area that they really cover, so no game has to tune it.
 * It returns indices and reuses its arrays, because allocating for each search would push a big
 * room's rows out of the processor's cache.
 */
export class SpatialIndex<T> {
  things: T[] = [];
  /** The x and y of each thing in turn, and then room for more. */
  positions = new Float64Array(0);
  /** How many of them are sorted. */
  #sorted = 0;
  #left = 0;
  #top = 0;
  #cellsPerUnit = 1;
  #across = 0;
  #down = 0;
  /** Where each cell starts in `order`. Neighbours in a line of cells are contiguous. */
  #starts = new Int32Array(0);
  /** Indices of things, cell by cell, and then of those that were added since they were sorted. */
  order = new Int32Array(0);
  /** Their positions in that order, so that a search reads straight through them. */
  packed = new Float64Array(0);
  /** How many of them are in those two. */
  #placed = 0;

  /** Starts again with these things. The caller then fills in their `positions`. */
  reset(things: readonly T[]): void {
    this.things = things.slice();
    this.#sorted = this.#placed = 0;
    this.#makeRoom();
  }

  add(thing: T, x: number, y: number): void {
    const i = this.things.push(thing) - 1;
    this.#makeRoom();
    this.positions[2 * i] = x;
    this.positions[2 * i + 1] = y;
  }

  /**
   * Writes the indices of what is that near to (x, y) along each axis over the start of `found`,
   * and returns how many.
   */
  find(x: number, y: number, halfWidth: number, halfHeight: number, found: number[]): number {
    this.settle();
    const { order, packed } = this;
    const ends = this.cover(x, y, halfWidth, halfHeight, runs);
    let count = 0;
    for (let run = 0; run < ends; run += 2) {
      for (let i = runs[run], end = runs[run + 1]; i < end; i++) {
        if (
          Math.abs(packed[2 * i] - x) <= halfWidth &&
          Math.abs(packed[2 * i + 1] - y) <= halfHeight
        )
          found[count++] = order[i];
      }
    }
    return count;
  }

  /**
   * Brings `order` and `packed` up to date. Those added since the last sort are looked at one by one,
   * until there are so many that another is worth its cost.
   */
  settle(mostUnsorted: number = FEW_THINGS + this.#sorted / 16): void {
    const { length } = this.things;
    if (this.order.length < length) {
      const { order, packed } = this;
      this.order = new Int32Array(2 * length);
      this.packed = new Float64Array(4 * length);
      this.order.set(order);
      this.packed.set(packed);
    }
    if (length - this.#sorted > mostUnsorted) this.#sort();
    else for (let i = this.#placed; i < length; i++) this.#place(i, i);
    this.#placed = length;
  }

  /**
   * Finds runs of `order` that hold all of that box. Writes where each starts and ends over the start
   * of `runs`, and returns how many numbers that took.
   */
  cover(x: number, y: number, halfWidth: number, halfHeight: number, runs: number[]): number {
    let count = 0;
    if (this.#sorted > 0) {
      const first = this.#column(x - halfWidth);
      const last = this.#column(x + halfWidth);
      const lastLine = this.#line(y + halfHeight);
      for (let line = this.#line(y - halfHeight); line <= lastLine; line++) {
        runs[count++] = this.#starts[line * this.#across + first];
        runs[count++] = this.#starts[line * this.#across + last + 1];
      }
    }
    runs[count++] = this.#sorted;
    runs[count++] = this.#placed;
    return count;
  }

  #place(i: number, to: number): void {
    this.order[to] = i;
    this.packed[2 * to] = this.positions[2 * i];
    this.packed[2 * to + 1] = this.positions[2 * i + 1];
  }

  #makeRoom(): void {
    const { things, positions } = this;
    if (positions.length >= 2 * things.length) return;
    this.positions = new Float64Array(3 * things.length);
    this.positions.set(positions);
  }

  /** A counting sort: count each cell, sum the counts into ends, then fill each cell backwards. */
  #sort(): void {
    const { things } = this;
    this.#fit();
    const starts = this.#starts;
    const cells = this.#across * this.#down;
    starts.fill(0, 0, cells + 1);
    for (let i = 0; i < things.length; i++) starts[this.#cellOf(i)]++;
    for (let i = 1; i <= cells; i++) starts[i] += starts[i - 1];
    for (let i = things.length - 1; i >= 0; i--) this.#place(i, --starts[this.#cellOf(i)]);
    this.#sorted = things.length;
  }

  /** Lays the cells over what there is. */
  #fit(): void {
    const { things, positions } = this;
    let left = Infinity;
    let top = Infinity;
    let right = -Infinity;
    let bottom = -Infinity;
    for (let i = 0; i < things.length; i++) {
      const x = positions[2 * i];
      const y = positions[2 * i + 1];
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      if (y > bottom) bottom = y;
    }
    this.#left = left;
    this.#top = top;
    this.#cellsPerUnit = Math.sqrt(things.length) / Math.max(right - left, bottom - top, 1);
    this.#across = Math.floor((right - left) * this.#cellsPerUnit) + 1;
    this.#down = Math.floor((bottom - top) * this.#cellsPerUnit) + 1;
    const cells = this.#across * this.#down;
    if (this.#starts.length <= cells) this.#starts = new Int32Array(2 * cells);
  }

  #cellOf(i: number): number {
    return (
      this.#line(this.positions[2 * i + 1]) * this.#across + this.#column(this.positions[2 * i])
    );
  }

  #column(x: number): number {
    return clamp((x - this.#left) * this.#cellsPerUnit, 0, this.#across - 1) | 0;
  }

  #line(y: number): number {
    return clamp((y - this.#top) * this.#cellsPerUnit, 0, this.#down - 1) | 0;
  }
}
