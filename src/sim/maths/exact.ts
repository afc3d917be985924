// Engines disagree on Math.sin, Math.atan2 and their kin. These use only + - * / and sqrt, which
// IEEE 754 fixes to the last bit, so a server and its clients compute the same match.

export const PI: number = Math.PI;
export const TAU: number = 2 * PI;
const QUARTER_TURN = PI / 2;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Of each term of the series to the one before it, by the term's power. */
const TERM_RATIOS = Float64Array.from({ length: 14 }, (_, power) => 1 / (power * (power - 1)));

/** The sine of `radians` plus some quarter turns, by Taylor series on an eighth of the circle. */
function shiftedSine(radians: number, quarterTurns: number): number {
  const nearest = Math.round(radians / QUARTER_TURN);
  const rest = radians - nearest * QUARTER_TURN;
  const quadrant = (nearest + quarterTurns) & 3;
  const cosine = quadrant & 1;
  const square = rest * rest;
  let sum = 1;
  for (let power = 13 - cosine; power > 1; power -= 2) {
    sum = 1 - sum * square * TERM_RATIOS[power];
  }
  const value = cosine ? sum : sum * rest;
  // Subtracting from zero never yields -0, which negating would.
  return quadrant & 2 ? 0 - value : value;
}

export function sin(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cos(radians: number): number {
  return shiftedSine(radians, 1);
}

function atanUpToOne(ratio: number): number {
  // Halving the angle twice brings it to where the series converges in a few terms.
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let power = 15; power > 0; power -= 2) sum = 1 / power - sum * quarter * quarter;
  return 4 * quarter * sum;
}

export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const acute =
    down > across ? QUARTER_TURN - atanUpToOne(across / down) : atanUpToOne(down / across);
  const turn = x < 0 ? PI - acute : acute;
  return y < 0 ? -turn : turn;
}

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return length(b.x - a.x, b.y - a.y);
}

export function angleTo(from: Point, to: Point): number {
  return atan2(to.y - from.y, to.x - from.x);
}

/** The shortest turn from one angle to another, between -π and π. */
export function turnBetween(from: number, to: number): number {
  return to - from - TAU * Math.round((to - from) / TAU);
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** Steps towards `target` without passing it. Unlike multiplying by 0.9, this friction reaches zero. */
export function approach(value: number, target: number, step: number): number {
  return value + clamp(target - value, -step, step);
}
