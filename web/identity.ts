import { computed, type ReadonlySignal } from "@preact/signals";
import { TOKEN } from "../src/base/token.ts";
import { keptKey } from "../src/client/browser.ts";
import { PANE } from "./dev/pane-name.ts";
import { server } from "./server.ts";
import { recall, remember } from "./storage.ts";

/** A browser that has no key shows nothing until it knows whether its cookie has one. */
const WAIT_MS = 4000;

/** The name that the player has chosen, in this tab or another. */
export const chosenName: ReadonlySignal<string | undefined> = computed(
  () => recall("name") || PANE,
);

/** An empty name asks to be given one. */
export function chooseName(name: string): void {
  remember("name", name);
}

export function browserKey(): string {
  return keptKey(recall, remember);
}

function storedKey(): string | undefined {
  return TOKEN.exec(recall("key") ?? "")?.[0];
}

/** Has the server keep this key in a cookie. With no key, reads the one that is kept there. */
async function exchangeKey(key?: string): Promise<string | null> {
  // The cookie is the browser's own player's, and only the server's own page may have it.
  if (PANE || !server.options.build) return null;
  const call = { body: { key }, withinMs: WAIT_MS };
  return (await server.ask<{ key: string | null }>("/api/key", call)).key;
}

/**
 * Calls `ready` once the key can be used, and then has it copied into the cookie. A browser that has
 * no key may have had it deleted, and first asks for that copy.
 */
export async function recoverKey(ready: () => void): Promise<void> {
  if (!storedKey()) {
    const copy = await exchangeKey().catch(() => undefined);
    // Another tab may have stored one meanwhile.
    if (copy !== undefined && !storedKey()) remember("key", copy ?? browserKey());
  }
  ready();
  const key = storedKey();
  if (key) await exchangeKey(key).catch(() => undefined);
}
