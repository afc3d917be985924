// Turns declared fields into numbered columns, and values into steps and back.

import { hashText } from "../../base/hash.ts";
import { clamp } from "../maths/exact.ts";
import { type Cells, Collection } from "./cells.ts";
import { type Field, type Fields, fieldsOf, MAX_STEPS, PLAIN_ITEM } from "./fields.ts";
import { rowsOf, StoredGrid } from "./grid.ts";

export interface Column extends Field {
  readonly name: string;
  readonly index: number;
  /** Bits needed for any value in the range, up to 32. A tick has more, but travels as a distance. */
  readonly bits: number;
  /** Whether values between two steps make sense. Such a field is blended when drawn, and as an input is sent less often. */
  readonly smooth: boolean;
  /** Of a grid or a list. */
  readonly items: Items | undefined;
}

export type Plain = Readonly<Record<string, unknown>>;

const NARROW_BITS = 6;

export function isNarrow({ type, bits, items }: Column): boolean {
  return bits <= NARROW_BITS && type !== "text" && !items;
}

export function holdsIds({ type, items }: Column): boolean {
  return items ? items.refs.length > 0 : type === "ref";
}

export class Layout {
  readonly columns: readonly Column[];
  readonly shared: readonly Column[];
  /** The shared columns, split into flags, choices and small numbers, and all the others. */
  readonly narrow: readonly Column[];
  readonly wide: readonly Column[];
  /** The shared columns split another way: those that are `smooth`, and all the others. */
  readonly smooth: readonly Column[];
  readonly stepped: readonly Column[];
  readonly ownerOnly: readonly Column[];
  /** Refs, and collections with a ref in their items. */
  readonly refs: readonly Column[];
  readonly initial: Readonly<Cells>;
  readonly #byName: ReadonlyMap<string, Column>;

  constructor(
    readonly name: string,
    fields: Fields,
  ) {
    this.columns = Object.entries(fields).map(([name, field], index) => ({
      name,
      index,
      ...field,
      bits: 32 - Math.clz32(field.max - field.min),
      smooth: field.type === "fixed" || field.type === "angle",
      items: field.item && new Items(name, fieldsOf(field.item), field.width ? field.max : 0),
    }));
    this.shared = this.columns.filter((column) => column.audience === "all");
    this.narrow = this.shared.filter(isNarrow);
    this.wide = this.shared.filter((column) => !isNarrow(column));
    this.smooth = this.shared.filter((column) => column.smooth);
    this.stepped = this.shared.filter((column) => !column.smooth);
    this.ownerOnly = this.columns.filter((column) => column.audience === "owner");
    this.refs = this.columns.filter(holdsIds);
    this.initial = {
      steps: this.columns.map(
        (column) => column.items?.empty.hash ?? toSteps(column, column.initial),
      ),
      boxed: NOTHING_BOXED,
    };
    this.#byName = new Map(this.columns.map((column) => [column.name, column]));
  }

  column(name: string): Column | undefined {
    return this.#byName.get(name);
  }

  blank(): Cells {
    return { steps: this.initial.steps.slice(), boxed: NOTHING_BOXED };
  }

  /** Rounds and clamps `values` into cells. Missing fields are initial and unknown ones are ignored. */
  pack(values: Plain): Cells {
    const cells = this.blank();
    for (const column of this.columns) {
      const value = values[column.name];
      if (value !== undefined) put(cells, column, value);
    }
    return cells;
  }

  unpack(cells: Cells): Plain {
    const values: Record<string, unknown> = {};
    for (const column of this.columns) values[column.name] = get(cells, column);
    return values;
  }
}

/** The layout of a collection's items. */
export class Items extends Layout {
  readonly empty: Collection;
  /** The one column, unless the items are records. */
  readonly plain: Column | undefined = this.column(PLAIN_ITEM);

  constructor(name: string, fields: Fields, initialLength: number) {
    super(name, fields);
    this.empty = new Collection(this.blank(), initialLength);
  }

  cellsOf(value: unknown): Cells {
    return this.pack(this.plain ? { [PLAIN_ITEM]: value } : Object(value));
  }

  /** A record is frozen, since a change to it would not reach the collection. */
  read(item: Cells): unknown {
    return this.plain ? get(item, this.plain) : Object.freeze(this.unpack(item));
  }
}

const LISTS = new WeakMap<Collection, readonly unknown[]>();

const NOTHING_BOXED: Cells["boxed"] = Object.freeze({});

export function get(cells: Cells, column: Column): unknown {
  const steps = cells.steps[column.index];
  switch (column.type) {
    case "flag":
      return steps !== 0;
    case "choice":
      return column.options[steps];
    case "text":
      return textIn(cells, column);
    case "list":
    case "grid":
      return readCollection(cells, column, column.items as Items);
    default:
      return steps * column.step;
  }
}

export function textIn(cells: Cells, { index }: Column): string {
  return (cells.boxed[index] as string | undefined) ?? "";
}

export function collectionIn(cells: Cells, { index, items }: Column): Collection {
  return (cells.boxed[index] as Collection | undefined) ?? (items as Items).empty;
}

/** A snapshot. The grids that games write to are made by their rows' handles. */
function readCollection(cells: Cells, column: Column, items: Items): unknown {
  const collection = collectionIn(cells, column);
  const read = (index: number): unknown => items.read(collection.at(index));
  const { width, max, name } = column;
  if (width) {
    const write = (): never => {
      throw new TypeError(`This copy of the grid "${name}" cannot be changed.`);
    };
    return new StoredGrid(width, max / width, { read, write, outside: () => read(max) });
  }
  const list =
    LISTS.get(collection) ??
    Object.freeze(Array.from({ length: collection.length }, (_, index) => read(index)));
  LISTS.set(collection, list);
  return list;
}

export function differsIn(column: Column, a: Cells, b: Cells): boolean {
  if (a.steps[column.index] !== b.steps[column.index]) return true;
  // Two that differ may have the same hash.
  if (column.items) return !collectionIn(a, column).equals(collectionIn(b, column));
  return column.type === "text" && textIn(a, column) !== textIn(b, column);
}

export function put(cells: Cells, column: Column, value: unknown): void {
  if (column.items) {
    const collection = toCollection(collectionIn(cells, column), column, column.items, value);
    box(cells, column, collection, collection.hash);
  } else if (column.type === "text") {
    const text = [...String(value)].slice(0, column.max).join("");
    box(cells, column, text, hashText(text));
  } else {
    cells.steps[column.index] = toSteps(column, value);
  }
}

function box(cells: Cells, { index }: Column, value: string | Collection, hash: number): void {
  cells.boxed = { ...cells.boxed, [index]: value };
  cells.steps[index] = hash;
}

/** Made from `old`, so as to share what has not changed. What does not fit is left out. */
function toCollection(old: Collection, column: Column, items: Items, value: unknown): Collection {
  if (value instanceof Collection) return value;
  const { width, max } = column;
  const rows = width ? rowsOf(value) : [];
  const given: readonly unknown[] = Array.isArray(value) ? value : [];
  const length = width ? max : Math.min(given.length, max);
  const at = (i: number): unknown => (width ? rows[Math.floor(i / width)]?.[i % width] : given[i]);
  return old.with(
    length,
    Array.from({ length }, (_, i) => [i, items.cellsOf(at(i))]),
  );
}

export function toSteps(column: Column, value: unknown): number {
  switch (column.type) {
    case "flag":
      return value ? 1 : 0;
    case "choice":
      return Math.max(0, column.options.indexOf(value as string));
    case "text":
      return hashText(value as string);
    case "angle":
      return wrapAngle(column, Math.round((value as number) / column.step));
    default:
      return roundToSteps(value as number, column.step, column.min, column.max);
  }
}

function roundToSteps(value: number, step: number, min: number, max: number): number {
  // The `|| 0` turns NaN into zero.
  return unboxed(clamp(nearestStep(value, step) || 0, min, max));
}

/** The same number of steps, as a small integer unless it is a very late tick, and never as -0. */
export function unboxed(steps: number): number {
  return steps > MAX_STEPS ? steps : steps | 0;
}

/** V8 compiles `Math.round` to a branch, which it would guess wrongly for every other write. */
export function nearestStep(value: number, step: number): number {
  return Math.floor(value / step + 0.5);
}

export function wrapAngle(column: Column, steps: number): number {
  const spare = 32 - column.bits;
  return (steps << spare) >> spare;
}
