// The one rate limiter: a token bucket that is handed the time, so it needs no timer.

/** `burst` at once, and after that `refill` more (one by default) every `everyMs`. */
export interface Rate {
  readonly burst: number;
  readonly everyMs: number;
  readonly refill?: number;
}

/** How much of the burst is spent, as of a moment. Buddy lists store it, so its shape is fixed. */
export interface Usage {
  since: number;
  count: number;
}

export class RateLimiter {
  readonly #rate: Rate;

  /** A limit that must outlive this object passes in its `usage`, which is updated in place. */
  constructor(
    rate: Rate,
    readonly usage: Usage = { since: 0, count: 0 },
  ) {
    this.#rate = rate;
  }

  /** The earliest time at which `take` succeeds. */
  get nextAt(): number {
    const { since, count } = this.usage;
    return count < this.#rate.burst ? 0 : since + this.#rate.everyMs;
  }

  /** Whether one more is allowed now. If so, it is counted. */
  take(now: number): boolean {
    if (now < this.nextAt) return false;
    const { usage } = this;
    const { everyMs, refill = 1 } = this.#rate;
    const periods = Math.max(0, Math.floor((now - usage.since) / everyMs));
    const left = usage.count - periods * refill;
    usage.since = left > 0 ? usage.since + periods * everyMs : now;
    usage.count = Math.max(0, left) + 1;
    return true;
  }
}

/** The same limit for each of many holders, forgotten along with its holder. */
export class RateLimiters<Holder extends object> {
  readonly #rate: Rate;
  readonly #each = new WeakMap<Holder, RateLimiter>();

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  take(holder: Holder, now: number): boolean {
    const own = this.#each.get(holder) ?? new RateLimiter(this.#rate);
    this.#each.set(holder, own);
    return own.take(now);
  }
}
