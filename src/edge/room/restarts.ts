// After a deploy, a room that hears from a Worker of another build restarts to pick up the new code.
// But a build's id is a hash, which does not say which of the two is newer. So a room restarts only
// once for each pair of builds. If it comes back unchanged, either the Worker is the old one, or
// the platform will soon replace the room anyway.

import * as v from "valibot";

const KEPT_PAIRINGS = 16;

/** Stored under "restarts". */
const storedRestarts = v.object({
  version: v.literal(1),
  pairings: v.array(v.object({ room: v.string(), worker: v.string() })),
});

export type StoredRestarts = v.InferOutput<typeof storedRestarts>;

/** What to store before restarting, or nothing if the room should stay as it is. */
export function nextRestart(
  stored: unknown,
  room: string,
  worker: string,
): StoredRestarts | undefined {
  const tried = v.is(storedRestarts, stored) ? stored.pairings : [];
  if (room === worker || tried.some((it) => it.room === room && it.worker === worker)) {
    return undefined;
  }
  return { version: 1, pairings: [...tried.slice(1 - KEPT_PAIRINGS), { room, worker }] };
}
