// How much one address may ask for. The platform counts, against the numbers in wrangler.toml.

import { ApiError } from "../errors.ts";
import { networkOf, type RequestContext } from "./caller.ts";
import { Recent } from "./recent.ts";

const PERIOD_SECONDS = 60;
const REMEMBERED_CODES = 10_000;

/** The binding that limits each, and its name in an error. Using up one leaves the others. */
const COUNTERS = {
  create: ["ROOM_RATE", "new rooms"],
  quick: ["ROOM_RATE", "requests for quick play"],
  code: ["CODE_RATE", "different room codes"],
  read: ["CALL_RATE", "requests about rooms"],
  join: ["CALL_RATE", "connections to rooms"],
  buddies: ["CALL_RATE", "connections to buddies"],
  list: ["CALL_RATE", "requests for the public rooms"],
  replay: ["CALL_RATE", "requests for replays"],
  "sign-in": ["CALL_RATE", "requests to sign in"],
  name: ["CALL_RATE", "requests for a name"],
} as const;

/** Counts one request against the caller's address, and throws if that is one too many. */
export async function throttle(c: RequestContext, counter: keyof typeof COUNTERS): Promise<void> {
  const network = networkOf(c);
  if (network === undefined) return;
  const [binding, what] = COUNTERS[counter];
  // If the count cannot be kept, the request is let through.
  const outcome = await c.env[binding]?.limit({ key: `${counter} ${network}` }).catch((error) => {
    console.warn({ event: "rate-limit-failed", binding, error: String(error) });
  });
  if (!outcome || outcome.success) return;
  const message = `Too many ${what} have come from your network. Try again in a minute.`;
  throw new ApiError(429, "too-many", message, PERIOD_SECONDS);
}

/**
 * Limits the guessing of room codes. A code is counted before its room is looked up. If only misses
 * counted, a guesser over the limit would still get through with a right code, and so find it.
 * Asking about the same code again reveals nothing, and is free.
 */
export class CodeGuesses {
  readonly #counted = new Recent<true>(REMEMBERED_CODES);

  async allow(c: RequestContext, code: string): Promise<void> {
    const key = `${code} ${networkOf(c)}`;
    if (!this.#counted.get(key)) await throttle(c, "code");
    this.#counted.set(key, true);
  }
}
