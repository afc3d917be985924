import type { D1Database, RateLimit } from "@cloudflare/workers-types";

export interface Bindings {
  readonly DB: D1Database;
  readonly ROOM_RATE: RateLimit;
  /** From .dev.vars under `npm start`, and from `wrangler secret put` in production. */
  readonly JWT_SECRET?: string;
}
