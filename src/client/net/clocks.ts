import type { Ruleset } from "../../sim/define/ruleset.ts";
import { clamp } from "../../sim/maths/exact.ts";
import { Delays } from "./delays.ts";

/** A clock is corrected gradually, over about this long, so that the picture does not jump. */
const SLEW_MS = 300;
/** While it is corrected, a clock runs fast or slow by at most this share. */
const MAX_SLEW = 0.25;
/** A clock that is further out than this is set at once. */
const JUMP_MS = 1000;
/** On a line this quick there is little to guess, so no game delays an input. */
const UNDELAYED_ROUND_TRIP_MS = 100;

/** The two clocks' readings for one scene, in ticks. */
export interface Moment {
  readonly present: number;
  readonly past: number;
}

/**
 * A client's two clocks, in ticks. The present runs ahead of the room, so that an input stamped
 * with it arrives just in time. The past runs behind, so that the frame for it has already come.
 */
export class Clocks {
  present = 0;
  /** What an input is stamped with: the present or, in a game with an input delay, that much later. */
  stamp = 0;
  past = 0;
  /** How long before its tick the latest input reached the room. */
  marginMs = 0;
  readonly #tickMs: number;
  readonly #up = new Delays();
  readonly #down = new Delays();
  /** Stands in for `#up` until the first input is acknowledged. */
  readonly #guess = new Delays();
  readonly #roundTripGuessMs: number;
  /** How much game time one frame covers. */
  #spanMs: number;
  readonly #longestDelayMs: number;
  #delayMs = 0;
  #aheadMs = 0;
  #behindMs = 0;
  #updatedAt: number | undefined;

  constructor({ tickMs, frameTicks, room }: Ruleset, roundTripGuessMs: number) {
    this.#longestDelayMs = room.inputDelayMs ?? 0;
    this.#tickMs = tickMs;
    this.#spanMs = frameTicks * tickMs;
    this.#roundTripGuessMs = roundTripGuessMs;
  }

  get roundTripMs(): number {
    return Math.max(0, this.#upward.typical + this.#down.typical);
  }

  get jitterMs(): number {
    return (this.#upward.spread + this.#down.spread) / 4;
  }

  get #upward(): Delays {
    return this.#up.count > 0 ? this.#up : this.#guess;
  }

  /** The frame for `tick`, covering `span` ticks, has come. */
  frameArrived(tick: number, span: number, now: number): void {
    const delay = now - tick * this.#tickMs;
    if (this.#down.count === 0) this.#guess.add(this.#roundTripGuessMs - delay, now);
    else if (span > 0) this.#spanMs = span * this.#tickMs;
    this.#down.add(delay, now);
  }

  /** The input stamped `tick`, sent at `sentAt`, reached the room that many ticks early. */
  inputArrived(tick: number, sentAt: number, earlyTicks: number, now: number): void {
    this.marginMs = earlyTicks * this.#tickMs;
    this.#up.add((tick - earlyTicks) * this.#tickMs - sentAt, now);
  }

  update(now: number): void {
    const elapsed = now - (this.#updatedAt ?? -Infinity);
    this.#updatedAt = now;
    // An input is stamped with the tick that has already begun, so it may leave a whole tick late.
    this.#aheadMs = slew(this.#aheadMs, this.#upward.bound + this.#tickMs, elapsed);
    this.#behindMs = slew(this.#behindMs, this.#down.bound + this.#spanMs, elapsed);
    const delayMs = clamp(this.roundTripMs - UNDELAYED_ROUND_TRIP_MS, 0, this.#longestDelayMs);
    this.#delayMs = slew(this.#delayMs, delayMs, elapsed);
    this.stamp = (now + this.#aheadMs) / this.#tickMs;
    this.present = this.stamp - this.#delayMs / this.#tickMs;
    this.past = Math.min(this.present, (now - this.#behindMs) / this.#tickMs);
  }
}

function slew(current: number, target: number, elapsedMs: number): number {
  const error = target - current;
  if (elapsedMs === Infinity || Math.abs(error) > JUMP_MS) return target;
  return current + clamp(error / Math.max(SLEW_MS, elapsedMs), -MAX_SLEW, MAX_SLEW) * elapsedMs;
}
