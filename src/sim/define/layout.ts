// Turns declared fields into numbered columns, and values into steps and back.

import { hashText } from "../../base/hash.ts";
import { clamp } from "../maths/exact.ts";
import { type Field, type Fields, MAX_STEPS } from "./fields.ts";

export interface Column extends Field {
  readonly name: string;
  readonly index: number;
  /** Bits needed for any value in the range, up to 32. A tick has more, but travels as a distance. */
  readonly bits: number;
  /** Whether values between two steps make sense. Such a field is blended when drawn, and as an input is sent less often. */
  readonly smooth: boolean;
}

/** One value per column. A text column holds its text's hash, so checksums need no special case. */
export interface Cells {
  readonly steps: number[];
  /** By column. Replaced rather than changed, so copies can share it. */
  texts: Readonly<Record<number, string>>;
}

export type Plain = Readonly<Record<string, unknown>>;

const NARROW_BITS = 6;

export function isNarrow({ type, bits }: Column): boolean {
  return bits <= NARROW_BITS && type !== "text";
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
    }));
    this.shared = this.columns.filter((column) => column.audience === "all");
    this.narrow = this.shared.filter(isNarrow);
    this.wide = this.shared.filter((column) => !isNarrow(column));
    this.smooth = this.shared.filter((column) => column.smooth);
    this.stepped = this.shared.filter((column) => !column.smooth);
    this.ownerOnly = this.columns.filter((column) => column.audience === "owner");
    this.refs = this.columns.filter((column) => column.type === "ref");
    this.initial = {
      steps: this.columns.map((column) => toSteps(column, column.initial)),
      texts: NO_TEXTS,
    };
    this.#byName = new Map(this.columns.map((column) => [column.name, column]));
  }

  column(name: string): Column | undefined {
    return this.#byName.get(name);
  }

  blank(): Cells {
    return { steps: this.initial.steps.slice(), texts: NO_TEXTS };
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

const NO_TEXTS: Cells["texts"] = Object.freeze({});

export function get(cells: Cells, column: Column): unknown {
  const steps = cells.steps[column.index];
  switch (column.type) {
    case "flag":
      return steps !== 0;
    case "choice":
      return column.options[steps];
    case "text":
      return cells.texts[column.index] ?? "";
    default:
      return steps * column.step;
  }
}

export function differsIn({ type, index }: Column, a: Cells, b: Cells): boolean {
  if (a.steps[index] !== b.steps[index]) return true;
  // Two texts may have the same hash.
  return type === "text" && (a.texts[index] ?? "") !== (b.texts[index] ?? "");
}

export function put(cells: Cells, column: Column, value: unknown): void {
  if (column.type === "text") {
    const text = [...String(value)].slice(0, column.max).join("");
    cells.texts = { ...cells.texts, [column.index]: text };
    cells.steps[column.index] = hashText(text);
  } else {
    cells.steps[column.index] = toSteps(column, value);
  }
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
