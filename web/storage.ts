// What the browser remembers, which all of its tabs share.
//
// Nothing keeps a copy. A component, effect or computed that recalls a value runs again when any tab
// changes it, and a change starts from what is stored now, so no tab undoes another's.

import { signal } from "@preact/signals";
import { STORAGE_PREFIX } from "../src/client/browser.ts";
import { PANE } from "./dev/pane-name.ts";

const PREFIX = PANE ? `${STORAGE_PREFIX}${PANE}.` : STORAGE_PREFIX;
const MAX_NOTES = 20;

/** Stands in while storage is blocked or full, so that the page still works until it is closed. */
const fallback = new Map<string, string>();

const revision = signal(0);
function changed(): void {
  revision.value = revision.peek() + 1;
}
// A page that Back restores has missed its storage events. A view's tests run in Node, with neither.
for (const type of ["storage", "pageshow"]) globalThis.addEventListener?.(type, changed);

export function recall(name: string): string | undefined {
  void revision.value;
  try {
    return fallback.get(name) ?? localStorage.getItem(PREFIX + name) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + name, value);
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
  changed();
}

/** For a list of ids or codes, which is stored with spaces between them. */
export function recallList(name: string): string[] {
  return recall(name)?.match(/\S+/g) ?? [];
}

/** One value for each subject, such as a room or a buddy. Only the latest few are kept. */
export class Notes<T> {
  constructor(readonly name: string) {}

  get(subject: string): T | undefined {
    return this.#all().get(subject);
  }

  set(subject: string, value: T | undefined): void {
    const all = this.#all();
    all.delete(subject);
    if (value !== undefined) all.set(subject, value);
    remember(this.name, JSON.stringify([...all].slice(-MAX_NOTES)));
  }

  #all(): Map<string, T> {
    try {
      return new Map(JSON.parse(recall(this.name) ?? "[]"));
    } catch {
      return new Map();
    }
  }
}
