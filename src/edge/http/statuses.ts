import { RateLimiter } from "../../base/rate.ts";
import type { GuardedStatus } from "../bindings.ts";
import { withRoom } from "../calls.ts";
import type { RequestContext } from "./caller.ts";
import { Recent } from "./recent.ts";
import { throttle } from "./throttle.ts";

export const READ_BURST = 50;
export const READ_EVERY_MS = 50;
const REMEMBERED_ROOMS = 100;

interface Cached {
  readonly reads: RateLimiter;
  /** Never a promise: others who awaited it would hang if its own request were cancelled. */
  last?: { readonly status: GuardedStatus | undefined };
}

/** Reads rooms' statuses. Reads beyond the rate get the last answer, and do not reach the room. */
export class StatusCache {
  readonly #rooms = new Recent<Cached>(REMEMBERED_ROOMS);

  async read(c: RequestContext, code: string): Promise<GuardedStatus | undefined> {
    const cached = this.#rooms.get(code) ?? {
      reads: new RateLimiter({ burst: READ_BURST, everyMs: READ_EVERY_MS }),
    };
    this.#rooms.set(code, cached);
    if (!cached.reads.take(Date.now()) && cached.last) return cached.last.status;
    try {
      await throttle(c, "read");
    } catch (refusal) {
      if (cached.last) return cached.last.status;
      throw refusal;
    }
    const status = await withRoom(c.env, code, async (room) => room.status());
    cached.last = { status };
    return status;
  }
}
