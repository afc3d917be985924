// A page that is out of date reloads, but only once for each build, so that it can never loop. The
// note is kept in the history entry: that is this tab's alone, and works where storage is blocked.

import { PORTAL, writeHistory } from "../address.ts";

/** Longer than a client waits for a deploy, yet a build that is rolled back to gets another turn. */
const MEMORY_MS = 10 * 60_000;

interface Note {
  readonly version: 1;
  /** By build, when a page of that build reloaded. */
  readonly at: Readonly<Record<string, number>>;
}

function reloads(): Note["at"] {
  const note: Note | undefined = history.state?.reloads;
  return note?.version === 1 ? note.at : {};
}

export function hasReloaded(build: string): boolean {
  return Date.now() - (reloads()[build] ?? 0) < MEMORY_MS;
}

/** Returns whether the page is reloading. */
export function reloadOnce(build: string): boolean {
  // A portal would serve the same copy again.
  if (PORTAL || hasReloaded(build)) return false;
  const note: Note = { version: 1, at: { ...reloads(), [build]: Date.now() } };
  if (!writeHistory(undefined, { ...history.state, reloads: note })) return false;
  location.reload();
  return true;
}
