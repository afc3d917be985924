import { RateLimiter, RateLimiters } from "../../base/rate.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import { messageBytes } from "../../wire/messages.ts";
import {
  CHANGES,
  MOVES,
  NEWCOMER_EVERY_MS,
  ORDERS,
  OWN_CLIPS,
  REQUESTS,
  ROOM_CLIPS,
  SCREENINGS,
} from "../limits.ts";
import type { Member } from "../people/members.ts";

/** The limits on requests that a fresh socket does not reset. */
export class Rations {
  readonly requests = new RateLimiters<Member>(REQUESTS);
  readonly changes = new RateLimiters<Member>(CHANGES);
  readonly screenings = new RateLimiters<Member>(SCREENINGS);
  readonly moves = new RateLimiter(MOVES);
  /** Of chat that a game of turns reads. Apart from moves, so that neither can starve the other. */
  readonly lines = new RateLimiter(MOVES);
  readonly ownClips = new RateLimiters<Member>(OWN_CLIPS);
  readonly clips = new RateLimiter(ROOM_CLIPS);
  readonly orders = new RateLimiter(ORDERS);
  #arrivals: { readonly capacity: number; readonly limiter: RateLimiter } | undefined;
  #measured: Ruleset | undefined;
  #maxBytes = 0;

  /** The longest message that is taken. It never falls, since one for the last game may be on its way. */
  maxBytes(ruleset: Ruleset): number {
    if (ruleset !== this.#measured) {
      const layouts = [ruleset.input, ...ruleset.commands.values()];
      this.#maxBytes = Math.max(this.#maxBytes, ...layouts.map(messageBytes));
      this.#measured = ruleset;
    }
    return this.#maxBytes;
  }

  /** Newcomers may arrive in a burst that grows with how many the room holds. */
  arrivals(capacity: number): RateLimiter {
    if (this.#arrivals?.capacity !== capacity) {
      const limiter = new RateLimiter({ burst: 2 * capacity, everyMs: NEWCOMER_EVERY_MS });
      this.#arrivals = { capacity, limiter };
    }
    return this.#arrivals.limiter;
  }
}
