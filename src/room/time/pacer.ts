// The alarm is the only thing that starts or sustains the tick. Each alarm renews a lease, under
// which a timer paces the ticks until the next. An alarm per tick would cost many times as
// much and keep worse time; a timer alone would run, and bill, for ever if the room lost track of it.

import type { Clock } from "../../base/ports.ts";
import { RateLimiter } from "../../base/rate.ts";
import { WAKES } from "../limits.ts";

export const DEFAULT_ALARM_MS = 2000;
/** An alarm can be a minute late during a failover, and play should not stop for that. */
export const LEASE_GRACE_MS = 65_000;
/** An alarm this late may have been lost, so the next message sets it again. */
const OVERDUE_MS = 500;

export interface Alarm {
  set(at: number): void;
  clear(): void;
}

export interface Paced {
  readonly tickMs: number;
  /** How long the next tick can be put off with nobody the wiser, since it sends no frames. */
  readonly slackMs: number;
  /** Whether anyone needs the tick. */
  readonly wanted: boolean;
  /** Runs the ticks that are due. Returns when the next is, or nothing once the tick has stopped. */
  advance(): number | undefined;
  /** When there is next something to do that needs no tick, which is never more than seconds off. */
  readonly choresAt: number;
  doChores(): void;
}

export class Pacer {
  readonly #room: Paced;
  readonly #clock: Clock;
  readonly #alarm: Alarm;
  readonly #periodMs: number;
  readonly #wakes = new RateLimiter(WAKES);
  #alarmAt: number | undefined;
  #leaseEndsAt = 0;
  #cancelTimer: (() => void) | undefined;
  /** A timer, since an alarm is billed. The platform puts no room away while it has one. */
  #reminder: { readonly at: number; cancel(): void } | undefined;

  constructor(room: Paced, clock: Clock, alarm: Alarm, periodMs: number) {
    this.#room = room;
    this.#clock = clock;
    this.#alarm = alarm;
    this.#periodMs = periodMs;
  }

  get hasTimer(): boolean {
    return this.#cancelTimer !== undefined || this.#reminder !== undefined;
  }

  /** Call after anything that may have changed whether the tick is wanted. */
  poke(): void {
    const now = this.#clock.now();
    let wakeAt = Infinity;
    if (!this.#room.wanted) {
      // The room may have fallen idle since its last tick, and not yet have gone to sleep.
      this.#room.advance();
      this.#stopTick();
    } else if (this.#alarmAt === undefined) {
      if (this.#wakes.take(now)) this.#arm(now);
      else wakeAt = this.#wakes.nextAt;
    } else if (now > this.#alarmAt + OVERDUE_MS) {
      this.#arm(now);
    }
    this.#remind(Math.min(wakeAt, this.#room.choresAt));
  }

  onAlarm(): void {
    // It counts as set until it is replaced or cleared, so that a stop here clears it too.
    this.#alarmAt = this.#clock.now();
    const nextTickAt = this.#room.advance();
    const now = this.#clock.now();
    if (nextTickAt === undefined) {
      this.poke();
    } else if (this.#periodMs <= this.#room.tickMs) {
      this.#arm(nextTickAt);
    } else {
      this.#arm(now + this.#periodMs);
      this.#leaseEndsAt = now + this.#periodMs + LEASE_GRACE_MS;
      this.#pace(nextTickAt);
    }
  }

  stop(): void {
    this.#stopTick();
    this.#remind(Infinity);
  }

  #remind(at: number): void {
    if (at === (this.#reminder?.at ?? Infinity)) return;
    this.#reminder?.cancel();
    this.#reminder = undefined;
    if (at === Infinity) return;
    const cancel = this.#clock.after(Math.max(1, Math.ceil(at - this.#clock.now())), () => {
      this.#reminder = undefined;
      this.#room.doChores();
      this.poke();
    });
    this.#reminder = { at, cancel };
  }

  #stopTick(): void {
    this.#dropTimer();
    if (this.#alarmAt !== undefined) this.#alarm.clear();
    this.#alarmAt = undefined;
  }

  #arm(at: number): void {
    // Strictly in the future: an alarm set to "now" can end the chain.
    this.#alarmAt = Math.max(Math.ceil(at), Math.floor(this.#clock.now()) + 1);
    this.#alarm.set(this.#alarmAt);
  }

  #pace(nextTickAt: number): void {
    this.#dropTimer();
    // Waking costs a small room more than its tick does, so it wakes only when it has frames to send.
    const wakeAt = nextTickAt + this.#room.slackMs;
    if (wakeAt > this.#leaseEndsAt) return;
    // Rounded up, because the platform rounds down and the tick would not be due yet.
    this.#cancelTimer = this.#clock.after(
      Math.max(1, Math.ceil(wakeAt - this.#clock.now())),
      () => {
        this.#cancelTimer = undefined;
        const next = this.#room.advance();
        if (next === undefined) this.poke();
        else this.#pace(next);
      },
    );
  }

  #dropTimer(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }
}
