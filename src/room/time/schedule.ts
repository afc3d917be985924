/** After a longer stall the lost time is dropped, since racing through it would be worse. */
const MAX_CATCH_UP_MS = 250;
/** No frame leaves and no input is read until a batch of ticks ends, so a longer one is split. */
const MAX_BATCH_MS = 75;

/** Counts ticks against absolute deadlines, so that late timers do not add up to a slow room. */
export class Schedule {
  readonly #tickMs: number;
  #origin: number;
  #ticks = 0;
  #batchEndsAt: number;

  constructor(tickMs: number, now: number) {
    this.#tickMs = tickMs;
    this.#origin = this.#batchEndsAt = now;
  }

  get nextAt(): number {
    return this.#origin + this.#ticks * this.#tickMs;
  }

  /** Whether the batch has another tick. */
  get behind(): boolean {
    return this.nextAt <= this.#batchEndsAt;
  }

  /** Settles which ticks run now. Some are left for later only if a timer can bring that at once. */
  startBatch(now: number, timed: boolean): void {
    this.#origin += Math.max(0, now - this.nextAt - MAX_CATCH_UP_MS);
    this.#batchEndsAt = timed ? Math.min(now, this.nextAt + MAX_BATCH_MS) : now;
  }

  /** Whether the batch has another tick; if so, it is counted as run. */
  take(): boolean {
    if (!this.behind) return false;
    this.#ticks++;
    return true;
  }

  /** How many ticks `now` is past the last one, with a fraction. */
  sinceLastTick(now: number): number {
    return 1 + Math.min(now - this.nextAt, MAX_CATCH_UP_MS) / this.#tickMs;
  }
}
