/** After a longer stall the lost time is dropped, since racing through it would be worse. */
const MAX_CATCH_UP_MS = 250;

/** Counts ticks against absolute deadlines, so that late timers do not add up to a slow room. */
export class Schedule {
  readonly #tickMs: number;
  #origin: number;
  #ticks = 0;

  constructor(tickMs: number, now: number) {
    this.#tickMs = tickMs;
    this.#origin = now;
  }

  get nextAt(): number {
    return this.#origin + this.#ticks * this.#tickMs;
  }

  /** Whether a tick is due; if so, it is counted as run. */
  take(now: number): boolean {
    const lateMs = now - this.nextAt;
    if (lateMs < 0) return false;
    if (lateMs > MAX_CATCH_UP_MS) this.#origin += lateMs - MAX_CATCH_UP_MS;
    this.#ticks++;
    return true;
  }

  /** How many ticks `now` is past the last one, with a fraction. */
  sinceLastTick(now: number): number {
    return 1 + Math.min(now - this.nextAt, MAX_CATCH_UP_MS) / this.#tickMs;
  }
}
