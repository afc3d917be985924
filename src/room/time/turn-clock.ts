// Keeps the time for a game of turns. The match has no tick to count, so its `tick` is worked out
// from the real time whenever the room is called, and goes on through sleep and restarts.

import type { Match } from "../../match/match.ts";
import { AUTOMATIC_EVERY_MS, IDLE_MS, UNATTENDED_MOVES } from "../limits.ts";

export interface SavedClock {
  /** The real time of the checkpoint's tick. Null while the clock is stopped. */
  readonly at: number | null;
  /** When a human last did something, and how often the match has moved by itself since. */
  readonly activeAt: number;
  readonly unattended: number;
  /** Whether it was stopped by the owner's pause, and so goes on when that ends. */
  readonly held?: boolean | undefined;
}

export class TurnClock {
  activeAt: number;
  readonly #match: Match;
  /** The real time of tick 0. Absent while the clock is stopped. */
  #origin: number | undefined;
  #unattended: number;
  #held: boolean;
  #actedAt = -Infinity;

  constructor(match: Match, { at, activeAt, unattended, held = false }: SavedClock) {
    this.#match = match;
    this.#origin = at === null ? undefined : at - this.#elapsedMs;
    this.activeAt = activeAt;
    this.#unattended = unattended;
    this.#held = held;
  }

  get stopped(): boolean {
    return this.#origin === undefined;
  }

  get held(): boolean {
    return this.#held;
  }

  /** When the match next moves by itself. */
  get dueAt(): number {
    const { dueTick, ruleset } = this.#match;
    const at = Math.ceil((this.#origin ?? Infinity) + dueTick * ruleset.tickMs);
    return Math.max(at, this.#actedAt + AUTOMATIC_EVERY_MS);
  }

  /** Brings the match up to the present. */
  advance(now: number): void {
    if (this.#origin === undefined) return;
    const match = this.#match;
    const isDue = now >= this.dueAt;
    const tick = Math.floor((now - this.#origin) / match.ruleset.tickMs);
    // Rounding must not leave it just short of what is due.
    match.apply({ type: "time", tick: isDue ? Math.max(tick, match.dueTick) : tick });
    if (!isDue) return;
    this.#actedAt = now;
    // It stops just after a move, so whoever returns finds the next timer whole.
    if (++this.#unattended >= UNATTENDED_MOVES && now - this.activeAt >= IDLE_MS)
      this.#origin = undefined;
    match.apply({ type: "act" });
  }

  /** Stops for the owner's pause, or goes on after it from where it stood. Returns whether it did either. */
  hold(held: boolean, now: number): boolean {
    if (held ? this.stopped : !this.#held) return false;
    this.#held = held;
    this.#origin = held ? undefined : now - this.#elapsedMs;
    return true;
  }

  /** Notes that a human did something at that time. If it was lately, a stopped clock goes on. */
  noteActivity(at: number, now: number): void {
    this.activeAt = Math.max(this.activeAt, at);
    if (now - at >= IDLE_MS) return;
    this.#unattended = 0;
    this.#held = false;
    this.#origin ??= now - this.#elapsedMs;
  }

  save(): SavedClock {
    const at = this.#origin === undefined ? null : this.#origin + this.#elapsedMs;
    return {
      at,
      activeAt: this.activeAt,
      unattended: this.#unattended,
      ...(this.#held && { held: true }),
    };
  }

  get #elapsedMs(): number {
    return this.#match.sim.tick * this.#match.ruleset.tickMs;
  }
}
