import { RateLimiter, RateLimiters } from "../../base/rate.ts";
import { CHANGES, NEWCOMER_EVERY_MS, ORDERS, REQUESTS } from "../limits.ts";
import type { Member } from "../people/members.ts";

/** The limits on requests that a fresh socket does not reset. */
export class Rations {
  readonly requests = new RateLimiters<Member>(REQUESTS);
  readonly changes = new RateLimiters<Member>(CHANGES);
  readonly orders = new RateLimiter(ORDERS);
  #arrivals: { readonly capacity: number; readonly limiter: RateLimiter } | undefined;

  /** Newcomers may arrive in a burst that grows with how many the room holds. */
  arrivals(capacity: number): RateLimiter {
    if (this.#arrivals?.capacity !== capacity) {
      const limiter = new RateLimiter({ burst: 2 * capacity, everyMs: NEWCOMER_EVERY_MS });
      this.#arrivals = { capacity, limiter };
    }
    return this.#arrivals.limiter;
  }
}
