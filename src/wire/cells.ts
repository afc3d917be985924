// How fields travel. A delta is one bit per column, set where it differs from what the reader
// already has, and after each set bit the new value:
//
//   text    a flag, its length, and its letters if they are all plain or else its code points
//   ref     an id: the length of its root, the root, a flag, and if that is set its child number
//   tick    its distance from the tick at which it changed
//   flag    nothing, since it can only have turned over
//   narrow  the value itself
//   wide    a flag, then the value itself or its distance from the old one, whichever is shorter
//   grid    edits, each after a set flag: a flag, and where it starts, whole or as a gap from the last;
//           a count of the items that it covers; a delta from the old item there, which they all become
//   list    its length, and edits. Each has a flag before its delta, and if that is set has in place of
//           one the distance from which the items have slid
//
// A whole is the value of each smooth column, which is seldom its initial one, and then a delta of
// the others from their initial values.

import type { Cells, Collection, Edit } from "../sim/define/cells.ts";
import { MAX_STEPS } from "../sim/define/fields.ts";
import { CHILD_BITS, childOf, makeId, rootOf } from "../sim/define/ids.ts";
import {
  type Column,
  collectionIn,
  differsIn,
  type Items,
  isNarrow,
  type Layout,
  put,
  textIn,
  unboxed,
  wrapAngle,
} from "../sim/define/layout.ts";
import { type BitReader, type BitWriter, bitLength, signedBits, WireError } from "./bits.ts";

const ROOT_LENGTH_BITS = 4;
/** From this length on, a count says how much longer the root is. A ref may hold any number. */
const LONG_ROOT = (1 << ROOT_LENGTH_BITS) - 1;

export function writeId(out: BitWriter, id: number): void {
  const root = rootOf(id);
  const length = bitLength(root);
  out.bits(Math.min(length, LONG_ROOT), ROOT_LENGTH_BITS);
  if (length >= LONG_ROOT) out.count(length - LONG_ROOT);
  // The top bit is known to be set.
  if (length > 1) out.bits(root, length - 1);
  out.flag(childOf(id) !== 0);
  if (childOf(id) !== 0) out.bits(childOf(id), CHILD_BITS);
}

export function readId(from: BitReader): number {
  let length = from.bits(ROOT_LENGTH_BITS);
  if (length === LONG_ROOT) length += from.count();
  if (length > bitLength(rootOf(MAX_STEPS))) throw new WireError("An id is too large.");
  const root = length === 0 ? 0 : (1 << (length - 1)) | from.bits(length - 1);
  return makeId(root, from.flag() ? from.bits(CHILD_BITS) : 0);
}

export function differs(columns: readonly Column[], cells: Cells, old: Cells): boolean {
  for (const column of columns) if (differsIn(column, cells, old)) return true;
  return false;
}

export function writeDelta(
  out: BitWriter,
  columns: readonly Column[],
  cells: Cells,
  old: Cells,
  tick: number,
): void {
  for (const column of columns) {
    const steps = cells.steps[column.index];
    const changed = differsIn(column, cells, old);
    out.flag(changed);
    if (!changed || column.type === "flag") continue;
    if (column.type === "text") out.text(textIn(cells, column));
    else if (column.items) writeEdits(out, column, cells, old, tick);
    else if (column.type === "ref") writeId(out, steps);
    else if (column.type === "tick") out.signed(steps - tick);
    else if (isNarrow(column)) out.bits(steps - column.min, column.bits);
    else writeWide(out, column, steps, old.steps[column.index]);
  }
}

/** Most surprises are a key pressed, so one flag can say that no position or velocity has changed. */
export function writePatch(
  out: BitWriter,
  layout: Layout,
  cells: Cells,
  old: Cells,
  tick: number,
): void {
  writeDelta(out, layout.narrow, cells, old, tick);
  const wide = differs(layout.wide, cells, old);
  out.flag(wide);
  if (wide) writeDelta(out, layout.wide, cells, old, tick);
}

export function writeWhole(out: BitWriter, layout: Layout, cells: Cells, tick: number): void {
  for (const { index, min, bits } of layout.smooth) out.bits(cells.steps[index] - min, bits);
  writeDelta(out, layout.stepped, cells, layout.initial, tick);
}

function writeWide(out: BitWriter, column: Column, steps: number, old: number): void {
  const distance = column.type === "angle" ? wrapAngle(column, steps - old) : steps - old;
  const relative = signedBits(distance) < column.bits;
  out.flag(relative);
  if (relative) out.signed(distance);
  else out.bits(steps - column.min, column.bits);
}

function writeEdits(out: BitWriter, column: Column, cells: Cells, old: Cells, tick: number): void {
  const { columns } = column.items as Items;
  const [after, before] = [collectionIn(cells, column), collectionIn(old, column)];
  const isList = column.type === "list";
  const indexBits = bitLength(after.length - 1);
  if (isList) out.bits(after.length, column.bits);
  let end = 0;
  for (const edit of after.edits(before, isList)) {
    out.flag(true);
    const near = 2 * bitLength(edit.at - end + 1) - 1 < indexBits;
    out.flag(near);
    if (near) out.count(edit.at - end);
    else out.bits(edit.at, indexBits);
    out.count(edit.count - 1);
    if (isList) out.flag("from" in edit);
    if ("from" in edit) out.signed(edit.from - edit.at);
    else writeDelta(out, columns, edit.item, before.at(edit.at), tick);
    end = edit.at + edit.count;
  }
  out.flag(false);
}

interface Edits {
  readonly length: number;
  readonly edits: readonly Edit<Delta>[];
}

function readEdits(from: BitReader, column: Column, tick: number): Edits {
  const { columns } = column.items as Items;
  const isList = column.type === "list";
  const length = isList ? from.bits(column.bits) : column.max;
  const edits: Edit<Delta>[] = [];
  let end = 0;
  let sound = length <= column.max;
  while (sound && from.flag()) {
    const at = from.flag() ? end + from.count() : from.bits(bitLength(length - 1));
    const count = from.count() + 1;
    sound = at >= end && at + count <= length;
    if (isList && from.flag()) edits.push({ at, count, from: at + from.signed() });
    else edits.push({ at, count, item: readDelta(from, columns, tick) });
    end = at + count;
  }
  if (!sound) throw new WireError(`The field "${column.name}" is past its size.`);
  return { length, edits };
}

function applyEdits(old: Collection, { length, edits }: Edits): Collection {
  const items = edits.flatMap((edit) => {
    const { steps, boxed } = old.at(edit.at);
    const made =
      "item" in edit ? applyDelta({ steps: steps.slice(), boxed }, edit.item) : edit.from;
    const item = (i: number): Cells => (typeof made === "number" ? old.at(made + i) : made);
    return Array.from({ length: edit.count }, (_, i) => [edit.at + i, item(i)] as const);
  });
  return old.with(length, items);
}

/** Read before the values that it is relative to have been computed, and applied afterwards. */
export type Delta = readonly Change[];

interface Change {
  readonly column: Column;
  readonly value: number | string | Edits;
  readonly relative: boolean;
}

export function readDelta(from: BitReader, columns: readonly Column[], tick: number): Delta {
  const changes: Change[] = [];
  for (const column of columns) {
    if (!from.flag()) continue;
    let relative = false;
    let value: number | string | Edits;
    if (column.type === "flag") value = 1;
    else if (column.type === "text") value = from.text();
    else if (column.items) value = readEdits(from, column, tick);
    else if (column.type === "ref") value = readId(from);
    else if (column.type === "tick") value = tick + from.signed();
    else {
      relative = !isNarrow(column) && from.flag();
      value = relative ? from.signed() : column.min + from.bits(column.bits);
    }
    changes.push({ column, value, relative });
  }
  return changes;
}

export function readPatch(from: BitReader, layout: Layout, tick: number): Delta {
  const narrow = readDelta(from, layout.narrow, tick);
  return from.flag() ? [...narrow, ...readDelta(from, layout.wide, tick)] : narrow;
}

/** What a reader makes of a patch that changes only narrow columns. */
export function narrowDelta(layout: Layout, cells: Cells, old: Cells): Delta {
  return layout.narrow
    .filter((column) => differsIn(column, cells, old))
    .map((column) => ({ column, value: cells.steps[column.index], relative: false }));
}

export function readWhole(from: BitReader, layout: Layout, tick: number): Cells {
  const smooth = layout.smooth.map((column) => ({
    column,
    value: column.min + from.bits(column.bits),
    relative: false,
  }));
  return applyDelta(applyDelta(layout.blank(), smooth), readDelta(from, layout.stepped, tick));
}

export function applyDelta(cells: Cells, delta: Delta): Cells {
  for (const { column, value, relative } of delta) {
    if (typeof value !== "number") {
      const isText = typeof value === "string";
      put(cells, column, isText ? value : applyEdits(collectionIn(cells, column), value));
      continue;
    }
    let steps = relative ? cells.steps[column.index] + value : value;
    if (column.type === "flag") steps = 1 - cells.steps[column.index];
    if (column.type === "angle") steps = wrapAngle(column, steps);
    if (steps < column.min || steps > column.max) {
      throw new WireError(`The field "${column.name}" is out of its range.`);
    }
    cells.steps[column.index] = unboxed(steps);
  }
  return cells;
}
