// Gets a room called again at the right time. The alarm is the only thing that starts or sustains the
// tick. Each alarm renews a lease, under which a timer paces the ticks until the next. An alarm per
// tick would cost many times as much and keep worse time; a timer alone would run, and bill, for
// ever if the room lost track of it.

import type { Clock } from "../../base/ports.ts";
import { RateLimiter } from "../../base/rate.ts";
import { clamp } from "../../sim/maths/exact.ts";
import { WAKES } from "../limits.ts";

export const DEFAULT_ALARM_MS = 2000;
/** An alarm can be a minute late during a failover, and play should not stop for that. */
export const LEASE_GRACE_MS = 65_000;
/** An alarm this late may have been lost, so the next message sets it again. */
const OVERDUE_MS = 500;
/** How long ticks that send no frames may be put off. Well short of what counts as a stall. */
const MAX_SLACK_MS = 50;

export interface Alarm {
  set(at: number): void;
  clear(): void;
}

export interface Timing extends Clock {
  readonly alarm: Alarm;
  /** Sets the same alarm for a room that will not tick when it rings, and so needs no permit. */
  remind(at: number): void;
  /** From one alarm to the next, while the room runs. */
  readonly alarmMs: number;
}

/** Why a room is being called. Only the alarm may start the tick, and an event runs none. */
export type Cause = "alarm" | "tick" | "event";

export interface Needs {
  /** Whether anyone needs the tick. */
  readonly wanted: boolean;
  /** The next tick, once they have started, and how many from there on send no frames. */
  readonly tick?:
    | { readonly at: number; readonly everyMs: number; readonly quietTicks: number }
    | undefined;
  /** When there is next something to do apart from a tick. It is never more than seconds off. */
  readonly dueAt: number;
  /** The same for a game of turns, where it may be days off. The room is put away meanwhile. */
  readonly remindAt?: number;
}

interface Timer {
  readonly at: number;
  readonly cause: Cause;
  /** Whether it has been set again for being overdue. */
  readonly renewed: boolean;
  cancel(): void;
}

export class Pacer {
  hasSetAlarm = false;
  readonly #timing: Timing;
  readonly #call: (cause: Cause) => void;
  readonly #wakes = new RateLimiter(WAKES);
  #alarmAt: number | undefined;
  #leaseEndsAt = 0;
  #timer: Timer | undefined;
  #reminderLost = false;

  /** `call` is for the timer. The alarm reaches the room from outside, and may be set already for `reminderAt`. */
  constructor(
    timing: Timing,
    call: (cause: Cause) => void,
    public reminderAt = Infinity,
  ) {
    this.#timing = timing;
    this.#call = call;
  }

  /** Whether the timer may run ticks. */
  get leased(): boolean {
    return this.#timing.now() < this.#leaseEndsAt;
  }

  /**
   * Has the next plan set the alarm, if an earlier life of the room did not leave it as early as
   * `reminderAt`. After a kill, say, it knows nothing of the players whose sockets died with the room.
   */
  checkReminder(alarmAt = Infinity): void {
    this.#reminderLost = this.reminderAt < alarmAt;
  }

  /** Sets or clears the alarm and the timer to suit. */
  plan(cause: Cause, { wanted, tick, dueAt, remindAt = Infinity }: Needs): void {
    const { alarm, alarmMs } = this.#timing;
    const now = this.#timing.now();
    this.#renewIfOverdue(now);
    let retryAt = Infinity;
    if (!wanted) {
      const changed = cause === "alarm" || remindAt !== this.reminderAt || this.#reminderLost;
      if (this.#alarmAt !== undefined || (changed && remindAt === Infinity)) alarm.clear();
      if (changed && remindAt < Infinity)
        this.#timing.remind(Math.max(remindAt, Math.floor(now) + 1));
      this.#alarmAt = undefined;
    } else if (cause === "alarm" && tick) {
      const alarmPerTick = alarmMs <= tick.everyMs;
      this.#setAlarm(alarmPerTick ? tick.at : now + alarmMs);
      this.#leaseEndsAt = alarmPerTick ? 0 : now + alarmMs + LEASE_GRACE_MS;
    } else if (this.#alarmAt === undefined) {
      if (this.#wakes.take(now)) this.#setAlarm(now);
      else retryAt = this.#wakes.nextAt;
    } else if (cause === "event" && now > this.#alarmAt + OVERDUE_MS) {
      this.#setAlarm(now);
    }

    this.reminderAt = remindAt;
    this.#reminderLost = false;

    // Being called costs a small room more than its tick does, so wait until there are frames to send.
    const tickAt = tick
      ? tick.at + clamp(tick.quietTicks * tick.everyMs, 0, MAX_SLACK_MS)
      : Infinity;
    const otherAt = Math.min(retryAt, dueAt);
    if (tickAt <= Math.min(this.#leaseEndsAt, otherAt)) this.#setTimer(tickAt, "tick");
    else this.#setTimer(otherAt, "event");
  }

  /**
   * Cloudflare's clock never reads later than the next timer, so a room that goes from timer to
   * timer always seems to be on time. Cancelling an overdue timer frees the clock, and the new one
   * fires at the true time: the room then sees how far behind it is. Any message brings this about,
   * and nothing in it is believed. Once for each timer, or a flood could keep putting the tick off.
   */
  #renewIfOverdue(now: number): void {
    const timer = this.#timer;
    if (!timer || timer.renewed || now < timer.at) return;
    timer.cancel();
    this.#timer = { ...timer, renewed: true, cancel: this.#callAfter(0, timer.cause) };
  }

  #setAlarm(at: number): void {
    // Strictly in the future: an alarm set to "now" can end the chain.
    this.#alarmAt = Math.max(Math.ceil(at), Math.floor(this.#timing.now()) + 1);
    this.hasSetAlarm = true;
    this.#timing.alarm.set(this.#alarmAt);
  }

  /** A timer is not billed as an alarm is, and the platform puts no room away while it has one. */
  #setTimer(at: number, cause: Cause): void {
    if (at === (this.#timer?.at ?? Infinity)) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (at === Infinity) return;
    // Rounded up, because the platform rounds down and nothing would be due yet.
    const ms = Math.max(1, Math.ceil(at - this.#timing.now()));
    this.#timer = { at, cause, renewed: false, cancel: this.#callAfter(ms, cause) };
  }

  #callAfter(ms: number, cause: Cause): () => void {
    return this.#timing.after(ms, () => {
      this.#timer = undefined;
      this.#call(cause);
    });
  }
}
