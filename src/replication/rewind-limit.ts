// How far into the past a client's shots may be judged. Every tick in an input is the client's own
// word, so that word is held to two things:
//
//   a limit      from a round trip that the room times itself: from a welcome to the first input with
//                that welcome's epoch, which a client sends at once and cannot play without
//   steadiness   a client that could choose a delay for each shot could hit a target wherever it has
//                lately been. With one delay for all, it has just as long to aim as anyone else.

import type { Ruleset } from "../sim/define/ruleset.ts";
import { approach, clamp } from "../sim/maths/exact.ts";
import type { InputMessage } from "../wire/input.ts";

/** A client keeps a margin for jitter each way, so what it draws is up to this much older than its round trip. */
const MARGINS_MS = 200;
/** A slower answer tells of a client that was busy or stalled, and not of its route. */
const MAX_ROUND_TRIP_MS = 1000;
/** A route is timed again when its client has reported this much more delay, for this long. */
const SLOWER_MS = 100;
const SLOWER_FOR_MS = 3000;
/** A route is as fast as this many inputs in a row show it to be, whatever it was timed at. */
const FASTER_INPUTS = 4;
/** A shot may differ this much from its client's usual delay, since a screen is drawn only so often. */
const SLACK_MS = 50;
/** The usual delay changes by at most this share of the time that passes. */
const DRIFT = 0.1;

export class RewindLimit {
  /** Whether the route seems to have become slower, so that a new welcome should time it again. */
  outdated = false;
  readonly #ruleset: Ruleset;
  readonly #needed: boolean;
  readonly #welcomeTick: number;
  #roundTripTicks: number | undefined;
  /** For each of the latest inputs, the age of the frame that it answered. */
  readonly #reported: number[] = [];
  /** When the client last reported a delay that needed no new timing. */
  #agreedTick: number;
  #answeredTick = Infinity;
  #last: { readonly tick: number; readonly claimed: number; readonly usual: number } | undefined;

  constructor(ruleset: Ruleset, welcomeTick: number) {
    this.#ruleset = ruleset;
    this.#needed = ruleset.entityKinds.some(({ rules }) => rules.sharp);
    this.#welcomeTick = this.#agreedTick = welcomeTick;
  }

  get #ticks(): number {
    if (!this.#needed) return 0;
    const roundTrip = Math.min(this.#roundTripTicks ?? 0, Math.max(0, ...this.#reported));
    return roundTrip + this.#ruleset.frameTicks + this.#ruleset.ticks(MARGINS_MS);
  }

  /** Call as each input arrives. `nowTick` is the room's present, with a fraction. */
  note({ tick, seenTick, drawnTick }: InputMessage, nowTick: number): void {
    const ruleset = this.#ruleset;
    const longest = ruleset.ticks(MAX_ROUND_TRIP_MS);
    const age = nowTick - this.#welcomeTick;
    this.#roundTripTicks ??= age <= longest ? age : 0;
    this.#answeredTick = Math.min(this.#answeredTick, nowTick);
    const reported = nowTick - seenTick;
    if (this.#reported.push(reported) > FASTER_INPUTS) this.#reported.shift();
    const slower =
      reported > this.#roundTripTicks + ruleset.ticks(SLOWER_MS) && reported <= longest;
    if (!this.#needed || !slower || tick - drawnTick <= this.#ticks) this.#agreedTick = nowTick;
    this.outdated = nowTick - this.#agreedTick >= ruleset.ticks(SLOWER_FOR_MS);
  }

  /** Call as each input takes effect. Returns the ticks by which its shots are rewound. */
  allow(tick: number, drawnTick: number): number {
    const limit = this.#ticks;
    const claimed = clamp(tick - drawnTick, 0, limit);
    const last = this.#last ?? { tick, claimed, usual: claimed };
    // Only as far as two claims in a row agree, so that one alone moves nothing.
    const agreed = clamp(
      last.usual,
      Math.min(last.claimed, claimed),
      Math.max(last.claimed, claimed),
    );
    const usual = Math.min(limit, approach(last.usual, agreed, DRIFT * (tick - last.tick)));
    this.#last = { tick, claimed, usual };
    const slack = SLACK_MS / this.#ruleset.tickMs;
    // Not to before its first claim, or a client could ask for a new welcome to choose afresh.
    const since = Math.max(0, tick - this.#answeredTick);
    return Math.min(since, clamp(claimed, usual - slack, usual + slack));
  }
}
