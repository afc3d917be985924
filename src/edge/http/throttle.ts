// How much one address may ask for. The platform counts, against the numbers in wrangler.toml.

import { ApiError } from "../errors.ts";
import { type Call, networkOf } from "./caller.ts";
import { Recent } from "./recent.ts";

const PERIOD_SECONDS = 60;
const REMEMBERED_CODES = 10_000;

/** Each is counted apart, so that using up one leaves the others. */
const DEEDS = {
  create: ["ROOM_RATE", "new rooms"],
  quick: ["ROOM_RATE", "requests for quick play"],
  code: ["CODE_RATE", "different room codes"],
  read: ["CALL_RATE", "requests about rooms"],
  join: ["CALL_RATE", "connections to rooms"],
  buddies: ["CALL_RATE", "connections to buddies"],
  list: ["CALL_RATE", "requests for the public rooms"],
  name: ["CALL_RATE", "requests for a name"],
} as const;

/** Counts one deed against the caller's address, and throws if that is one too many. */
export async function spend(c: Call, deed: keyof typeof DEEDS): Promise<void> {
  const network = networkOf(c);
  if (network === undefined) return;
  const [binding, what] = DEEDS[deed];
  // Play matters more than its count.
  const outcome = await c.env[binding]?.limit({ key: `${deed} ${network}` }).catch((error) => {
    console.warn({ event: "rate-limit-failed", binding, error: String(error) });
  });
  if (!outcome || outcome.success) return;
  const message = `Too many ${what} have come from your network. Try again in a minute.`;
  throw new ApiError(429, "too-many", message, PERIOD_SECONDS);
}

/**
 * Bounds the guessing of room codes. A code is paid for before its room is looked up: counting only
 * the misses would refuse wrong guesses and let right ones through, which tells a guesser as much.
 * Asking about the same code again teaches nothing, and is free.
 */
export class Guesses {
  readonly #paid = new Recent<true>(REMEMBERED_CODES);

  async allow(c: Call, code: string): Promise<void> {
    const key = `${code} ${networkOf(c)}`;
    if (!this.#paid.get(key)) await spend(c, "code");
    this.#paid.set(key, true);
  }
}
