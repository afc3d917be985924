// What one field holds at one moment, and how it is stored as a change from another such value.

import { type Cells, Collection } from "../sim/define/cells.ts";
import {
  type Column,
  collectionIn,
  type Items,
  type Layout,
  put,
  textIn,
} from "../sim/define/layout.ts";
import { type ByteReader, type ByteWriter, ReplayError } from "./bytes.ts";

/** A number of steps, a text, or the items of a grid or a list. */
export type Value = number | string | Collection;

export function isBoxed({ type, items }: Column): boolean {
  return type === "text" || items !== undefined;
}

export function valueIn(cells: Cells, column: Column): Value {
  if (column.items) return collectionIn(cells, column);
  return column.type === "text" ? textIn(cells, column) : cells.steps[column.index];
}

export function blankOf({ type, items }: Column): Value {
  return items?.empty ?? (type === "text" ? "" : 0);
}

export function alike(a: Value, b: Value): boolean {
  return a === b || (a instanceof Collection && a.equals(b as Collection));
}

export function writeValue(out: ByteWriter, column: Column, value: Value, old: Value): void {
  if (typeof value === "number") out.signed(value - (old as number));
  else if (typeof value === "string") out.text(value);
  else writeItems(out, column.items as Items, value, old as Collection);
}

export function readValue(from: ByteReader, column: Column, old: Value): Value {
  if (typeof old === "number") return old + from.signed();
  return typeof old === "string" ? from.text() : readItems(from, column, old);
}

/** A value for each shared field, with nothing to be a change from. */
export function writeWhole(out: ByteWriter, { shared }: Layout, values: readonly Value[]): void {
  for (const [i, column] of shared.entries()) writeValue(out, column, values[i], blankOf(column));
}

export function readWhole(from: ByteReader, { shared }: Layout): Value[] {
  return shared.map((column) => readValue(from, column, blankOf(column)));
}

/** Its length, and then each run of like items that has changed: the gap before it, its length, its item. */
function writeItems(out: ByteWriter, items: Items, value: Collection, old: Collection): void {
  const edits = value.edits(old, false);
  out.count(value.length);
  out.count(edits.length);
  let end = 0;
  for (const { at, count } of edits) {
    out.count(at - end);
    out.count(count);
    for (const part of items.columns) writeValue(out, part, valueIn(value.at(at), part), 0);
    end = at + count;
  }
}

function readItems(from: ByteReader, column: Column, old: Collection): Collection {
  const items = column.items as Items;
  const length = from.count(column.max);
  if (column.width && length !== column.max) throw new ReplayError("A grid has changed its size.");
  const changed: [number, Cells][] = [];
  let end = 0;
  from.many(() => {
    const at = end + from.count(length - end);
    end = at + from.count(length - at);
    const item = items.blank();
    for (const part of items.columns) {
      if (part.type === "text") put(item, part, from.text());
      else item.steps[part.index] = from.signed();
    }
    for (let index = at; index < end; index++) changed.push([index, item]);
  });
  return old.with(length, changed);
}
