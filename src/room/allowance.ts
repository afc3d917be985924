import type { Rate } from "./limits.ts";

/** Lets things through at a rate. */
export class Allowance {
  readonly #rate: Rate;
  /** When all of the burst will be back. */
  #clearAt = 0;

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  /** The earliest time at which `take` succeeds. */
  get nextAt(): number {
    return this.#clearAt - (this.#rate.burst - 1) * this.#rate.everyMs;
  }

  take(now: number): boolean {
    if (now < this.nextAt) return false;
    this.#clearAt = Math.max(this.#clearAt, now) + this.#rate.everyMs;
    return true;
  }
}

/** An allowance for each of many, forgotten along with its holder. */
export class Allowances<Holder extends object> {
  readonly #rate: Rate;
  readonly #each = new WeakMap<Holder, Allowance>();

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  take(holder: Holder, now: number): boolean {
    const own = this.#each.get(holder) ?? new Allowance(this.#rate);
    this.#each.set(holder, own);
    return own.take(now);
  }
}
