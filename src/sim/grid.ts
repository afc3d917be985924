import { clamp } from "./maths.ts";

/** Things that have been added since the last sort are looked at one by one, up to this many. */
export const MAX_UNSORTED = 24;

/** A list of things and where each was. It is refilled rather than replaced, so it makes no garbage. */
export class Places<T> {
  /** The arrays may hold leftovers beyond this. */
  count = 0;
  readonly things: T[] = [];
  readonly xs: number[] = [];
  readonly ys: number[] = [];

  add(thing: T, x: number, y: number): void {
    const i = this.count++;
    this.things[i] = thing;
    this.xs[i] = x;
    this.ys[i] = y;
  }
}

/**
 * A snapshot of where things are, sorted into square cells when it is first searched. It sizes
 * itself to about one thing per cell over the area that they really cover, so no game has to tune it.
 */
export class Grid<T> {
  /** In the order that they were added. */
  readonly all = new Places<T>();
  /** How many of them are sorted. */
  #sorted = 0;
  #left = 0;
  #top = 0;
  #cellsPerUnit = 1;
  #across = 0;
  #down = 0;
  /** Where each cell starts in `#order`. Neighbours in a line of cells are contiguous. */
  #starts = new Int32Array(0);
  /** Places in `all`, cell by cell. */
  #order = new Int32Array(0);
  /** The x and y of each of those in turn, so that a search reads straight through them. */
  #packed = new Float64Array(0);

  clear(): void {
    this.all.count = this.#sorted = 0;
  }

  add(thing: T, x: number, y: number): void {
    this.all.add(thing, x, y);
  }

  /** Adds to `found` whatever is within that distance of (x, y) along each axis. */
  find(x: number, y: number, halfWidth: number, halfHeight: number, found: Places<T>): void {
    const { count, things, xs, ys } = this.all;
    if (count - this.#sorted > MAX_UNSORTED + this.#sorted / 16) this.#sort();
    if (this.#sorted > 0) {
      const [starts, order, packed] = [this.#starts, this.#order, this.#packed];
      const first = this.#column(x - halfWidth);
      const last = this.#column(x + halfWidth);
      const lastLine = this.#line(y + halfHeight);
      for (let line = this.#line(y - halfHeight); line <= lastLine; line++) {
        const end = starts[line * this.#across + last + 1];
        for (let i = starts[line * this.#across + first]; i < end; i++) {
          const atX = packed[2 * i];
          const atY = packed[2 * i + 1];
          if (Math.abs(atX - x) <= halfWidth && Math.abs(atY - y) <= halfHeight)
            found.add(things[order[i]], atX, atY);
        }
      }
    }
    for (let i = this.#sorted; i < count; i++) {
      if (Math.abs(xs[i] - x) <= halfWidth && Math.abs(ys[i] - y) <= halfHeight)
        found.add(things[i], xs[i], ys[i]);
    }
  }

  /** A counting sort: count each cell, sum the counts into ends, then fill each cell backwards. */
  #sort(): void {
    const { count, xs, ys } = this.all;
    this.#fit();
    const [starts, order, packed] = [this.#starts, this.#order, this.#packed];
    const cells = this.#across * this.#down;
    starts.fill(0, 0, cells + 1);
    for (let i = 0; i < count; i++) starts[this.#cell(xs[i], ys[i])]++;
    for (let i = 1; i <= cells; i++) starts[i] += starts[i - 1];
    for (let i = count - 1; i >= 0; i--) {
      const to = --starts[this.#cell(xs[i], ys[i])];
      order[to] = i;
      packed[2 * to] = xs[i];
      packed[2 * to + 1] = ys[i];
    }
    this.#sorted = count;
  }

  /** Lays the cells over what there is, and makes room for it. */
  #fit(): void {
    const { count, xs, ys } = this.all;
    let [left, top, right, bottom] = [xs[0], ys[0], xs[0], ys[0]];
    for (let i = 1; i < count; i++) {
      if (xs[i] < left) left = xs[i];
      if (xs[i] > right) right = xs[i];
      if (ys[i] < top) top = ys[i];
      if (ys[i] > bottom) bottom = ys[i];
    }
    this.#left = left;
    this.#top = top;
    this.#cellsPerUnit = Math.ceil(Math.sqrt(count)) / Math.max(right - left, bottom - top, 1);
    this.#across = Math.floor((right - left) * this.#cellsPerUnit) + 1;
    this.#down = Math.floor((bottom - top) * this.#cellsPerUnit) + 1;
    const cells = this.#across * this.#down;
    if (this.#starts.length <= cells) this.#starts = new Int32Array(2 * cells);
    if (this.#order.length >= count) return;
    this.#order = new Int32Array(2 * count);
    this.#packed = new Float64Array(4 * count);
  }

  #cell(x: number, y: number): number {
    return this.#line(y) * this.#across + this.#column(x);
  }

  #column(x: number): number {
    return clamp((x - this.#left) * this.#cellsPerUnit, 0, this.#across - 1) | 0;
  }

  #line(y: number): number {
    return clamp((y - this.#top) * this.#cellsPerUnit, 0, this.#down - 1) | 0;
  }
}
