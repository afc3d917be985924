import { recall, remember } from "./storage.ts";

// Not crypto.randomUUID, which plain http on a LAN does not have.
function randomToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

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
