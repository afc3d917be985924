// What the browser remembers. The version in the prefix is that of everything stored under it.

const PREFIX = "edgecade.v1.";

/** Stands in while storage is blocked, so that the page still works until it is closed. */
const fallback = new Map<string, string>();

export function recall(name: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + name) ?? fallback.get(name);
  } catch {
    return fallback.get(name);
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(PREFIX + name, value);
  } catch {
    fallback.set(name, value);
  }
}
