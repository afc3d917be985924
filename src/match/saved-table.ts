// How a checkpoint holds many things of one layout. A table names its own columns, so it still opens
// after a game has gained, lost or re-ranged some.

import * as v from "valibot";
import { MAX_STEPS } from "../sim/define/fields.ts";
import { type Cells, type Column, type Layout, put } from "../sim/define/layout.ts";

export const savedTable = v.pipe(
  v.object({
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
     * in `texts`. Typed, because storage copies that whole, and a big room has 100,000 of them. The
     * wider type is only for a table that holds a very late tick.
     */
    cells: v.union([v.instance(Int32Array), v.instance(Float64Array)]),
    texts: v.array(v.string()),
  }),
  v.check(({ columns, cells }) => cells.length % (2 + columns.length) === 0),
);

export type SavedTable = v.InferOutput<typeof savedTable>;
export type Line = readonly [first: number, second: number, cells: Cells];

export function writeTable({ name, columns }: Layout, lines: readonly Line[]): SavedTable {
  const width = 2 + columns.length;
  const cells = new (holdsLateTick(columns, lines) ? Float64Array : Int32Array)(
    width * lines.length,
  );
  const texts: string[] = [];
  const textColumns = columns.filter(({ type }) => type === "text");
  lines.forEach(([first, second, line], number) => {
    const at = number * width;
    cells[at] = first;
    cells[at + 1] = second;
    for (let i = 0; i < columns.length; i++) cells[at + 2 + i] = line.steps[i];
    for (const { index } of textColumns)
      cells[at + 2 + index] = texts.push(line.texts[index] ?? "") - 1;
  });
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
  };
}

function holdsLateTick(columns: readonly Column[], lines: readonly Line[]): boolean {
  const ticks = columns.filter(({ type }) => type === "tick");
  return lines.some(
    ([, second, { steps }]) =>
      second > MAX_STEPS || ticks.some(({ index }) => steps[index] > MAX_STEPS),
  );
}

/** `layout` need not be the one that it was written with. */
export function* readTable(layout: Layout, { columns, cells, texts }: SavedTable): Generator<Line> {
  const targets = columns.map(({ name }) => layout.column(name));
  for (let at = 0; at < cells.length; at += 2 + columns.length) {
    const line = layout.blank();
    targets.forEach((target, i) => {
      if (target) restore(line, target, savedValue(columns[i], cells[at + 2 + i], texts));
    });
    yield [cells[at], cells[at + 1], line];
  }
}

function savedValue(saved: SavedTable["columns"][number], cell: number, texts: string[]): unknown {
  if (saved.type === "text") return texts[cell];
  if (saved.type === "flag") return cell !== 0;
  return saved.type === "choice" ? saved.options[cell] : cell * saved.step;
}

function restore(cells: Cells, column: Column, value: unknown): void {
  // A field that has become another sort of thing starts afresh.
  if (typeof value === typeof column.initial) put(cells, column, value);
}
