// An id is a root and a child number. The server hands out roots. What an avatar spawns from
// `control` takes the avatar's root and its spawn count, so a client predicts the id with the shot.
// Both parts go round and round, to stay short on the wire. state/holds.ts makes that safe.

export const CHILD_BITS = 8;
export const CHILDREN = 1 << CHILD_BITS;
/** How many roots a room goes round, unless so many are spoken for that it needs more. */
export const ROOTS = 1 << 15;
/** Spawn counts wrap in step with child numbers. */
export const SPAWN_COUNTS = (CHILDREN - 1) * 256;
/** An avatar's random numbers repeat after this many draws. */
export const DRAW_COUNTS = 1 << 24;

export const GLOBALS_ID = 0;

export function makeId(root: number, child: number): number {
  // With shifts, which give a small integer. V8 would keep any other number in a box of its own.
  return (root << CHILD_BITS) | child;
}

export function rootOf(id: number): number {
  return id >> CHILD_BITS;
}

export function childOf(id: number): number {
  return id & (CHILDREN - 1);
}

/** The avatar that spawned this entity from `control`, or 0 if none did. */
export function parentOf(id: number): number {
  return childOf(id) === 0 ? 0 : makeId(rootOf(id), 0);
}
