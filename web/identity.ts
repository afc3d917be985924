import { computed, type ReadonlySignal } from "@preact/signals";
import { randomToken, TOKEN } from "../src/base/token.ts";
import { exchangeKey } from "./api.ts";
import { PANE } from "./dev/pane-name.ts";
import { recall, remember } from "./storage.ts";

/** Held only in memory, so that a duplicated tab is a second player. */
export const TAB: string = randomToken();

/** The name that the player has chosen, in this tab or another. */
export const chosenName: ReadonlySignal<string | undefined> = computed(
  () => recall("name") || PANE,
);

/** An empty name asks to be given one. */
export function chooseName(name: string): void {
  remember("name", name);
}

/** The key last used, so that an open page stays the same player when its storage is emptied. */
let held: string | undefined;

/**
 * A new key is only a `stand-in` until the server has said that the cookie holds none. Otherwise one
 * visit on a bad line would cost a returning player their buddies for good.
 */
function stored(name: "key" | "stand-in"): string | undefined {
  return TOKEN.exec(recall(name) ?? "")?.[0];
}

/** The secret that makes this browser the same player each time. */
export function browserKey(): string {
  held = stored("key") ?? stored("stand-in") ?? held;
  if (!held) {
    held = randomToken();
    remember("stand-in", held);
  }
  return held;
}

/**
 * Calls `ready` once the key can be used, and then has it copied into the cookie. A browser that has
 * no key may have had it deleted, and first asks for that copy.
 */
export async function recoverKey(ready: () => void): Promise<void> {
  if (!stored("key")) {
    const copy = await exchangeKey().catch(() => undefined);
    // Another tab may have stored one meanwhile.
    if (copy !== undefined && !stored("key")) remember("key", copy ?? browserKey());
  }
  ready();
  const key = stored("key");
  if (key) await exchangeKey(key).catch(() => undefined);
}
