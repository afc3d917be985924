// A field declares a range and a precision once. Its type, its wire form, the check on inputs and
// its place in a checkpoint all follow. Every value is stored as a whole number of steps.

import { TAU } from "../maths/exact.ts";
import type { Grid } from "./grid.ts";

export type Audience = "all" | "owner" | "server";
export type FieldType =
  "fixed" | "int" | "angle" | "flag" | "choice" | "tick" | "ref" | "text" | "grid" | "list";

export interface Field<Value = unknown, Seen extends Audience = Audience> {
  readonly type: FieldType;
  /** The lowest and highest value, in steps. For text, `max` counts code points, and for a collection, items. */
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly options: readonly string[];
  readonly initial: Value;
  readonly audience: Seen;
  /** Of a grid or a list: what it holds. */
  readonly item?: Item;
  /** Of a grid. */
  readonly width?: number;
}

export type Fields = { readonly [name: string]: Field };

/** What a collection holds: plain values, or records of them. */
export type Item = Field<unknown, "all"> | { readonly [name: string]: Field<unknown, "all"> };

type ItemValue<Declared> =
  Declared extends Field<infer Value>
    ? Value
    : {
        readonly [Name in keyof Declared]: Declared[Name] extends Field<infer Value>
          ? Value
          : never;
      };

/** In one collection, counting each of a record's fields: a map of 256 by 256 plain cells. */
export const MAX_VALUES = 65_536;
/** V8 keeps integers up to this size unboxed on every platform. */
export const MAX_STEPS = 0x3fff_ffff;
/** 2^48 - 1: nearly 9,000 years at 1,000 ticks a second, so time never wraps and no rule need allow for it. */
export const MAX_TICK = 0xffff_ffff_ffff;
/** Floating point makes 0.3 / 0.1 a little less than 3, which must not cost a field its last step. */
const SLACK_STEPS = 1e-6;

function field<Value>(
  type: FieldType,
  initial: Value,
  min: number,
  max: number,
  step = 1,
): Field<Value, "all"> {
  const [low, high] = [Math.ceil(min / step - SLACK_STEPS), Math.floor(max / step + SLACK_STEPS)];
  if (!(step > 0 && low <= high && Math.max(-low, high, high - low) <= MAX_STEPS)) {
    throw new RangeError(
      `A field from ${min} to ${max} in steps of ${step} must hold from 1 to ${MAX_STEPS} values.`,
    );
  }
  return { type, min: low | 0, max: high | 0, step, options: [], initial, audience: "all" };
}

/** A number that varies smoothly, such as a position. It is rounded to `step` whenever written. */
export function fixed(min: number, max: number, step = 1 / 16): Field<number, "all"> {
  return field("fixed", Math.min(Math.max(0, min), max), min, max, step);
}

export function int(min: number, max: number): Field<number, "all"> {
  return field("int", Math.min(Math.max(0, min), max), min, max);
}

/** -1, 0 or 1: a pair of opposite keys. */
export function axis(): Field<number, "all"> {
  return int(-1, 1);
}

/** Radians from -π to π, wrapping round, in 2^`bits` directions. */
export function angle(bits = 10): Field<number, "all"> {
  const half = 1 << (bits - 1);
  return { ...field("angle", 0, -half, half - 1), step: TAU / (2 * half) };
}

export function flag(): Field<boolean, "all"> {
  return field("flag", false, 0, 1);
}

/** One of a list of names; the first by default. */
export function choice<const Option extends string>(
  options: readonly Option[],
): Field<Option, "all"> {
  return { ...field("choice", options[0], 0, options.length - 1), options };
}

/** A moment. Store a timer as the tick at which it ends, and it costs nothing while it runs. */
export function tick(): Field<number, "all"> {
  return { ...field("tick", 0, 0, MAX_STEPS), max: MAX_TICK };
}

/** The id of an entity or a seat, or 0 for none. */
export function ref(): Field<number, "all"> {
  return field("ref", 0, 0, MAX_STEPS);
}

export function text(maxCodePoints: number): Field<string, "all"> {
  return field("text", "", 0, maxCodePoints);
}

/** Cells that are read and written one at a time. A change costs its cell, however big the grid. */
export function grid<Cell extends Item>(
  cell: Cell,
  width: number,
  height: number,
): Field<Grid<ItemValue<Cell>>, "all"> {
  return { ...collection("grid", cell, [width, height]), width };
}

/** Up to `max` items, and none at first. It reads as a frozen array: to change it, assign another. */
export function list<Each extends Item>(
  item: Each,
  max: number,
): Field<readonly ItemValue<Each>[], "all"> {
  return collection("list", item, [max]);
}

function collection<Value>(type: FieldType, item: Item, sizes: number[]): Field<Value, "all"> {
  const parts = Object.values(fieldsOf(item));
  const max = sizes.reduce((product, size) => product * size);
  if (parts.length === 0 || parts.some((part) => part.item || part.audience !== "all")) {
    throw new RangeError(
      `A ${type} holds a plain field or a record of them. It can be hidden only as a whole, and cannot hold a grid or a list.`,
    );
  }
  if (
    !sizes.every((size) => Number.isInteger(size) && size > 0) ||
    max * parts.length > MAX_VALUES
  ) {
    throw new RangeError(
      `A ${type} of ${sizes.join(" by ")} must have a whole size, and hold from 1 to ${MAX_VALUES} values in all.`,
    );
  }
  return { ...field(type, [] as Value, 0, max), item };
}

/** A plain item is stored as a record with just this field. */
export const PLAIN_ITEM = "$value";

export function fieldsOf(item: Item): Fields {
  return typeof item.type === "string" ? { [PLAIN_ITEM]: item as Field } : (item as Fields);
}

/** Sent to the player who owns the entity, and to nobody else. */
export function ownerOnly<Value>(shared: Field<Value>): Field<Value, "owner"> {
  return { ...shared, audience: "owner" };
}

/** Never sent. */
export function serverOnly<Value>(shared: Field<Value>): Field<Value, "server"> {
  return { ...shared, audience: "server" };
}
