// What a client does of its own accord in a browser's tab.

import { randomToken, TOKEN } from "../base/token.ts";
import type { Client } from "./client.ts";
import type { Tab } from "./tab.ts";

/** The version is that of everything stored under it. */
export const STORAGE_PREFIX = "edgecade.v1.";

/** The key last used, so that an open page stays the same player when its storage is emptied. */
let held: string | undefined;

/**
 * The secret that makes a browser the same player each time. A new one is only a `stand-in`, which
 * our own page makes the `key` once the server has said that its cookie holds none. Otherwise one
 * visit on a bad line would cost a returning player their buddies for good.
 */
export function keptKey(
  read: (name: string) => string | null | undefined,
  write: (name: string, value: string) => void,
): string {
  held = ["key", "stand-in"].map(read).find((key) => TOKEN.test(key ?? "")) ?? held;
  if (!held) {
    held = randomToken();
    write("stand-in", held);
  }
  return held;
}

export function storedKey(tab: Tab): string {
  try {
    return keptKey(
      (name) => tab.localStorage.getItem(STORAGE_PREFIX + name),
      (name, value) => tab.localStorage.setItem(STORAGE_PREFIX + name, value),
    );
  } catch {
    // Storage is blocked or full, so the key lasts until the page is closed.
    held ??= randomToken();
    return held;
  }
}

/** Has the client rest while its tab is hidden, and hang up while its page is away. */
export function followTab(client: Client, tab: Tab): void {
  const ended = new AbortController();
  const on = (type: string, listener: () => void): void =>
    tab.addEventListener(type, listener, { signal: ended.signal });
  const follow = (): void => client.setHidden(tab.document.hidden);
  on("visibilitychange", follow);
  follow();
  // A closing tab is hidden first. Without this, its seat would be kept as long as a hidden tab's.
  on("pagehide", () => client.connection.pause());
  // Back may restore the page just as it was left.
  for (const type of ["pageshow", "online"]) on(type, () => client.redial());
  client.subscribe(({ status }) => status.state === "ended" && ended.abort());
}
