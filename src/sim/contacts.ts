// Finds the bodies that met during this tick's `move`, and hands them to the game's `touch`.

import { passesWithin, sweepBoxes } from "./collision.ts";
import type { Kind } from "./kind.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";

interface Contact {
  readonly a: Row;
  readonly b: Row;
  readonly touch: (a: never, b: never, world: Sim["world"]) => void;
}

/** Resolves the contacts that every client works out for itself. */
export function resolveForeseen(sim: Sim): void {
  resolve(sim, true);
}

/** Resolves all other contacts or, on a client, those that include `only`. */
export function resolveContacts(sim: Sim, only?: Row): void {
  resolve(sim, false, only);
}

/** Until a frame has told of a new entity, no client could know what it touches. */
function isForeseen({ kind: { knownAt }, steps, sim }: Row): boolean {
  return knownAt !== undefined && steps[knownAt.index] < sim.tick;
}

function mayMeet(sim: Sim, first: Kind, second: Kind, foreseen: boolean): boolean {
  if (!first.knownAt || !second.knownAt) return !foreseen;
  return foreseen || ![first, second].every((kind) => sim.table(kind).rows.every(isForeseen));
}

function resolve(sim: Sim, foreseen: boolean, only?: Row): void {
  const contacts: Contact[] = [];
  for (const kind of sim.ruleset.entityKinds) {
    for (const [otherName, touch] of Object.entries(kind.rules.touch ?? {})) {
      const other = sim.ruleset.kind(otherName);
      if (!touch || !mayMeet(sim, kind, other, foreseen)) continue;
      const consider = (a: Row, b: Row): void => {
        if ((isForeseen(a) && isForeseen(b)) !== foreseen) return;
        if ((a.kind !== b.kind || a.id < b.id) && met(a, b)) contacts.push({ a, b, touch });
      };
      if (only) pairsWith(only, kind, other, consider);
      else nearPairs(sim, kind, other, consider);
    }
  }
  if (contacts.length === 0) return;
  // The order decides the outcome, so it must not depend on how the pairs were found.
  contacts.sort((p, q) => p.a.id - q.a.id || p.b.id - q.b.id);
  for (const { a, b, touch } of contacts) {
    if (a.exists && b.exists) touch(a.view as never, b.view as never, sim.world);
  }
  sim.refreshPlaces();
}

function pairsWith(only: Row, first: Kind, second: Kind, consider: (a: Row, b: Row) => void): void {
  if (only.kind === first) for (const row of only.sim.table(second).rows) consider(only, row);
  if (only.kind === second) for (const row of only.sim.table(first).rows) consider(row, only);
}

function nearPairs(sim: Sim, first: Kind, second: Kind, consider: (a: Row, b: Row) => void): void {
  const seekers = sim.table(first).rows;
  if (seekers.length === 0) return;
  const sought = sim.table(second);
  const furthest =
    sought.survey?.reach ?? sought.rows.reduce((most, row) => Math.max(most, reach(row)), 0);
  let seeker = seekers[0];
  const meet = (b: Row): void => consider(seeker, b);
  for (seeker of seekers) {
    const range = reach(seeker) + furthest;
    sought.within(seeker.x, seeker.y, range, range, meet);
  }
}

/** How far from where it now is, along either axis, a body has been during this tick. */
export function reach(row: Row): number {
  const width = half(row, "w");
  const height = row.kind.rules.box ? half(row, "h") : width;
  return Math.max(width + Math.abs(travelX(row)), height + Math.abs(travelY(row)));
}

function travelX(row: Row): number {
  return row.movedX * (row.kind.x?.step ?? 0);
}

function travelY(row: Row): number {
  return row.movedY * (row.kind.y?.step ?? 0);
}

function half(row: Row, side: "w" | "h"): number {
  const { box, radius = 0 } = row.kind.rules;
  const { world } = row.sim;
  if (box) return (typeof box === "function" ? box(row.view as never, world) : box)[side] / 2;
  return typeof radius === "function" ? radius(row.view as never, world) : radius;
}

function met(a: Row, b: Row): boolean {
  // Seen from b, which therefore stands still.
  const x = b.x - travelX(b) - (a.x - travelX(a));
  const y = b.y - travelY(b) - (a.y - travelY(a));
  const dx = travelX(a) - travelX(b);
  const dy = travelY(a) - travelY(b);
  const width = half(a, "w") + half(b, "w");
  if (!a.kind.rules.box && !b.kind.rules.box) return passesWithin(x, y, dx, dy, width);
  return sweepBoxes(x, y, dx, dy, width, half(a, "h") + half(b, "h")) !== undefined;
}
