// A field declares a range and a precision once. Its type, its wire form, the check on inputs and
// its place in a checkpoint all follow. Every value is stored as a whole number of steps.

import { TAU } from "../maths/exact.ts";

export type Audience = "all" | "owner" | "server";
export type FieldType = "fixed" | "int" | "angle" | "flag" | "choice" | "tick" | "ref" | "text";

export interface Field<Value = unknown, Seen extends Audience = Audience> {
  readonly type: FieldType;
  /** The lowest and highest value, in steps. For text, `max` counts code points. */
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly options: readonly string[];
  readonly initial: Value;
  readonly audience: Seen;
}

export type Fields = { readonly [name: string]: Field };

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

/** Sent to the player who owns the entity, and to nobody else. */
export function ownerOnly<Value>(shared: Field<Value>): Field<Value, "owner"> {
  return { ...shared, audience: "owner" };
}

/** Never sent. */
export function serverOnly<Value>(shared: Field<Value>): Field<Value, "server"> {
  return { ...shared, audience: "server" };
}
