// How a checkpoint holds many things of one layout. A table names its own columns, so it still opens
// after a game has gained, lost or re-ranged some.

import * as v from "valibot";
import type { Cells, Collection } from "../sim/define/cells.ts";
import { MAX_STEPS, MAX_VALUES } from "../sim/define/fields.ts";
import {
  type Column,
  collectionIn,
  type Items,
  type Layout,
  put,
  textIn,
} from "../sim/define/layout.ts";

const table = {
  name: v.string(),
  columns: v.array(
    v.object({
      name: v.string(),
      type: v.string(),
      step: v.number(),
      options: v.array(v.string()),
    }),
  ),
  /**
   * Line after line: two numbers that head it, then a value for each column, in steps or as an index
   * in `texts` or `collections`. Typed, because storage copies that whole, and a big room has 100,000
   * of them. The widest type is only for a very late tick, and the narrowest for a collection.
   */
  cells: v.union([v.instance(Int16Array), v.instance(Int32Array), v.instance(Float64Array)]),
  texts: v.array(v.string()),
};

const size = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_VALUES));
/** Each line is a run of like items, headed by where it starts and how long it is. A list's `width` is 0. */
const savedCollection = v.object({ ...table, length: size, width: size });
type SavedCollection = v.InferOutput<typeof savedCollection>;

export const savedTable = v.pipe(
  v.object({ ...table, collections: v.optional(v.array(savedCollection)) }),
  v.check((saved) =>
    [saved, ...(saved.collections ?? [])].every(
      ({ columns, cells }) => cells.length % (2 + columns.length) === 0,
    ),
  ),
);

export type SavedTable = v.InferOutput<typeof savedTable>;
export type Line = readonly [first: number, second: number, cells: Cells];

export function writeTable(
  layout: Layout,
  lines: readonly Line[],
  Numbers: typeof Int32Array | typeof Float64Array = Int32Array,
): SavedTable {
  const { name, columns } = layout;
  const width = 2 + columns.length;
  const cells = new Numbers(width * lines.length);
  const ticks = columns.filter(({ type }) => type === "tick").map(({ index }) => index);
  let latest = 0;
  const texts: string[] = [];
  const collections: SavedCollection[] = [];
  const boxed = columns.filter(({ type, items }) => type === "text" || items);
  for (let number = 0; number < lines.length; number++) {
    const { 0: first, 1: second, 2: line } = lines[number];
    const { steps } = line;
    const at = number * width;
    cells[at] = first;
    cells[at + 1] = second;
    for (let i = 0; i < columns.length; i++) cells[at + 2 + i] = steps[i];
    latest = Math.max(latest, second);
    for (let i = 0; i < ticks.length; i++) latest = Math.max(latest, steps[ticks[i]]);
    for (const column of boxed) {
      const count = column.items
        ? collections.push(writeCollection(column, collectionIn(line, column)))
        : texts.push(textIn(line, column));
      cells[at + 2 + column.index] = count - 1;
    }
  }
  // Found out on the way, because looking first would fetch each of a big room's rows twice.
  if (latest > MAX_STEPS && Numbers === Int32Array) return writeTable(layout, lines, Float64Array);
  return {
    name,
    columns: columns.map(({ name, type, step, options }) => ({
      name,
      type,
      step,
      options: [...options],
    })),
    cells,
    texts,
    ...(collections.length > 0 && { collections }),
  };
}

/** A collection never changes, so a map that nobody has touched is written out only once. */
const WRITTEN = new WeakMap<Collection, SavedCollection>();

function writeCollection({ items, width = 0 }: Column, collection: Collection): SavedCollection {
  let saved = WRITTEN.get(collection);
  if (!saved) {
    const runs = writeTable(items as Items, [...collection.runs()]);
    const short = Int16Array.from(runs.cells);
    const fits = short.every((cell, i) => cell === runs.cells[i]);
    saved = { ...runs, cells: fits ? short : runs.cells, length: collection.length, width };
    WRITTEN.set(collection, saved);
  }
  return saved;
}

/** A grid that has changed its size keeps each cell at its x and y. What no longer fits is dropped. */
function readCollection({ items, width, max }: Column, saved: SavedCollection): Collection {
  const layout = items as Items;
  const length = width ? max : Math.min(saved.length, max);
  const kept = new Map<number, Cells>();
  let end = 0;
  for (const [start, count, item] of readTable(layout, saved)) {
    for (
      end = Math.max(end, Math.floor(start));
      end < Math.min(start + count, saved.length);
      end++
    ) {
      const x = end % saved.width;
      const index = width ? Math.floor(end / saved.width) * width + x : end;
      if (index < length && (!width || x < width)) kept.set(index, item);
    }
  }
  return layout.empty.with(length, kept);
}

/** `layout` need not be the one that it was written with. */
export function* readTable(layout: Layout, saved: SavedTable): Generator<Line> {
  const { columns, cells, texts, collections } = saved;
  const targets = columns.map(({ name }) => layout.column(name));
  for (let at = 0; at < cells.length; at += 2 + columns.length) {
    const line = layout.blank();
    targets.forEach((target, i) => {
      const cell = cells[at + 2 + i];
      const collection = target?.items && target.type === columns[i].type && collections?.[cell];
      if (collection) put(line, target, readCollection(target, collection));
      else if (target) restore(line, target, savedValue(columns[i], cell, texts));
    });
    yield [cells[at], cells[at + 1], line];
  }
}

function savedValue(saved: SavedTable["columns"][number], cell: number, texts: string[]): unknown {
  if (saved.type === "text") return texts[cell];
  if (saved.type === "grid" || saved.type === "list") return undefined;
  if (saved.type === "flag") return cell !== 0;
  return saved.type === "choice" ? saved.options[cell] : cell * saved.step;
}

function restore(cells: Cells, column: Column, value: unknown): void {
  // A field that has become another sort of thing starts afresh.
  if (typeof value === typeof column.initial) put(cells, column, value);
}
