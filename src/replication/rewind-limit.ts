// How far into the past a client's shots may be judged. Every tick in an input is the client's own
// word, so none of them sets this. The room times a round trip itself: from a welcome to the first
// input with that welcome's epoch, which a client sends at once and cannot play without.

import type { Ruleset } from "../sim/define/ruleset.ts";
import type { InputMessage } from "../wire/input.ts";

/** A client keeps a margin for jitter each way, so what it draws is up to this much older than its round trip. */
const MARGINS_MS = 200;
/** A slower answer tells of a client that was busy or stalled, and not of its route. */
const MAX_ROUND_TRIP_MS = 1000;
/** A route is timed again when its client has reported this much more delay, for this long. */
const SLOWER_MS = 100;
const SLOWER_FOR_MS = 3000;

export class RewindLimit {
  /** Whether the route seems to have become slower, so that a new welcome should time it again. */
  outdated = false;
  readonly #ruleset: Ruleset;
  readonly #needed: boolean;
  readonly #welcomeTick: number;
  #roundTripTicks: number | undefined;
  /** When the client last reported a delay that needed no new timing. */
  #agreedTick: number;

  constructor(ruleset: Ruleset, welcomeTick: number) {
    this.#ruleset = ruleset;
    this.#needed = ruleset.entityKinds.some(({ rules }) => rules.sharp);
    this.#welcomeTick = this.#agreedTick = welcomeTick;
  }

  get ticks(): number {
    if (!this.#needed) return 0;
    return (this.#roundTripTicks ?? 0) + this.#ruleset.frameTicks + this.#ruleset.ticks(MARGINS_MS);
  }

  /** Call as each input arrives. `nowTick` is the room's present, with a fraction. */
  note({ tick, seenTick, drawnTick }: InputMessage, nowTick: number): void {
    const ruleset = this.#ruleset;
    const longest = ruleset.ticks(MAX_ROUND_TRIP_MS);
    const age = nowTick - this.#welcomeTick;
    this.#roundTripTicks ??= age <= longest ? age : 0;
    const reported = nowTick - seenTick;
    const slower =
      reported > this.#roundTripTicks + ruleset.ticks(SLOWER_MS) && reported <= longest;
    if (!this.#needed || !slower || tick - drawnTick <= this.ticks) this.#agreedTick = nowTick;
    this.outdated = nowTick - this.#agreedTick >= ruleset.ticks(SLOWER_FOR_MS);
  }
}
