// The forms in which values are stored.

import { mix } from "../../base/hash.ts";

/** One value per column. A text or a collection has its hash there, so checksums need no special case. */
export interface Cells {
  readonly steps: number[];
  /** Those texts and collections, by column. Replaced rather than changed, so copies can share it. */
  boxed: Readonly<Record<number, string | Collection>>;
}

/** One step in turning a collection into another: `count` items from `at` on become one `item`, or a copy of the old ones `from` there. */
export type Edit<Item = Cells> = { readonly at: number; readonly count: number } & (
  | { readonly item: Item }
  | { readonly from: number }
);

const CHUNK_BITS = 7;
const CHUNK = 1 << CHUNK_BITS;
/** How far a list's items may have slid, as they do when some are taken out or put in, and be found. */
const SLIDES = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8];

/**
 * The items of a grid or a list. It never changes: a write makes another, which shares all but one
 * chunk with it. So a copy of the world costs nothing for its maps, and finding what changed costs
 * only the chunks that did.
 */
export class Collection {
  readonly #blank: Cells;
  /** A chunk that is missing is all blank, and so is every item from `length` on. */
  #chunks: (Cells[] | undefined)[] = [];
  /** Of each item's hash less a blank's, so that a write need not look at the others. */
  #sum = 0;

  constructor(
    blank: Cells,
    readonly length: number,
  ) {
    this.#blank = blank;
  }

  get hash(): number {
    return mix(this.#sum, this.length) >>> 2;
  }

  at(index: number): Cells {
    return this.#chunks[index >> CHUNK_BITS]?.[index & (CHUNK - 1)] ?? this.#blank;
  }

  /** One of that length, with those items in place of these. */
  with(length: number, items: Iterable<readonly [index: number, item: Cells]>): Collection {
    const next = new Collection(this.#blank, length);
    next.#chunks = this.#chunks.slice();
    next.#sum = this.#sum;
    for (let index = length; index < this.length; index++) next.#set(index, this.#blank, this);
    for (const [index, item] of items) next.#set(index, item, this);
    return next;
  }

  equals(other: Collection): boolean {
    return this === other || (this.length === other.length && !!this.changes(other).next().done);
  }

  /** The indices at which the two differ, in order. */
  *changes(old: Collection): Generator<number> {
    const chunks = Math.max(this.#chunks.length, old.#chunks.length);
    for (let chunk = 0; chunk < chunks; chunk++) {
      if (this.#chunks[chunk] === old.#chunks[chunk]) continue;
      for (let index = chunk * CHUNK; index < (chunk + 1) * CHUNK; index++) {
        if (!same(this.at(index), old.at(index))) yield index;
      }
    }
  }

  /** What makes this of `old`, once that has been given this length. They come in order and never overlap. */
  edits(old: Collection, sliding: boolean): Edit[] {
    const edits: Edit[] = [];
    let end = 0;
    for (const at of this.changes(old)) {
      if (at < end || at >= this.length) continue;
      const item = this.at(at);
      const alike = this.#run(at, (index) => !same(old.at(index), item) && item);
      let best: Edit = { at, item, count: alike };
      for (const slide of sliding ? SLIDES : []) {
        const within = (index: number): boolean => index + slide >= 0 && index + slide < old.length;
        const count = this.#run(at, (index) => within(index) && old.at(index + slide));
        if (count > best.count) best = { at, count, from: at + slide };
      }
      edits.push(best);
      end = at + best.count;
    }
    return edits;
  }

  /** All of it, as runs of like items. */
  *runs(): Generator<[at: number, count: number, item: Cells]> {
    for (let at = 0, count = 0; at < this.length; at += count) {
      const item = this.at(at);
      count = this.#run(at, () => item);
      yield [at, count, item];
    }
  }

  /** How many items from `start` on are the ones expected. */
  #run(start: number, expected: (index: number) => Cells | false): number {
    let index = start;
    for (; index < this.length; index++) {
      const item = expected(index);
      if (!item || !same(item, this.at(index))) break;
    }
    return index - start;
  }

  #set(index: number, item: Cells, source: Collection): void {
    const old = this.at(index);
    if (same(item, old)) return;
    const number = index >> CHUNK_BITS;
    let chunk = this.#chunks[number];
    if (!chunk || chunk === source.#chunks[number]) {
      chunk = chunk?.slice() ?? new Array<Cells>(CHUNK).fill(this.#blank);
      this.#chunks[number] = chunk;
    }
    chunk[index & (CHUNK - 1)] = item;
    this.#sum = (this.#sum + item.steps.reduce(fold, index) - old.steps.reduce(fold, index)) | 0;
  }
}

/** Twice, or an item's value could cancel out its index. */
function fold(hash: number, steps: number): number {
  return mix(mix(hash, 0), steps);
}

function same(a: Cells, b: Cells): boolean {
  // Two texts may have the same hash. An item holds no collection.
  const alike = (steps: number, index: number): boolean =>
    steps === b.steps[index] && (a.boxed[index] ?? "") === (b.boxed[index] ?? "");
  return a === b || a.steps.every(alike);
}
