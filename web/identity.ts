import { randomToken } from "../src/base/token.ts";
import { recall, remember } from "./storage.ts";

/** Held only in memory, so that a duplicated tab is a second player. */
export const TAB: string = randomToken();

/** The secret that makes this browser the same player each time. */
export function browserKey(): string {
  const known = recall("key");
  if (known && /^[\w-]{16,64}$/.test(known)) return known;
  const key = randomToken();
  remember("key", key);
  return key;
}
