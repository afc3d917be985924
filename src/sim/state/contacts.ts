// Finds the bodies that met during this tick's `move`, and hands them to the game's `touch`.

import type { Kind } from "../define/kind.ts";
import type { Pairing } from "../define/ruleset.ts";
import { passesWithin, sweepBoxes } from "../maths/collision.ts";
import { FEW_THINGS } from "../maths/spatial-index.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";
import type { Table } from "./table.ts";

interface Contact {
  readonly a: Row;
  readonly b: Row;
  readonly touch: Pairing["touch"];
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
  for (const pairing of sim.ruleset.pairings) {
    const { first, second } = pairing;
    if (!mayMeet(sim, first, second, foreseen)) continue;
    const [seekers, sought] = [sim.table(first), sim.table(second)];
    if (only) {
      if (only.kind === first) findAmong([only], sought.rows, pairing, foreseen, contacts);
      if (only.kind === second) findAmong(seekers.rows, [only], pairing, foreseen, contacts);
    } else if (sought.size <= FEW_THINGS) {
      findAmong(seekers.rows, sought.rows, pairing, foreseen, contacts);
    } else if (seekers.size > 0) {
      findNear(seekers, sought, pairing, foreseen, contacts);
    }
  }
  if (contacts.length === 0) return;
  // The order decides the outcome, so it must not depend on how the pairs were found.
  contacts.sort((p, q) => p.a.id - q.a.id || p.b.id - q.b.id);
  for (const { a, b, touch } of contacts) {
    if (!a.exists || !b.exists) continue;
    if (sim.guess)
      sim.guess.touch(a, b, () => touch(a.handle as never, b.handle as never, sim.world));
    else touch(a.handle as never, b.handle as never, sim.world);
  }
  // A touch may have changed how far a body reaches, which the tick's other contacts go by.
  if (foreseen) sim.forgetPositions();
  else sim.refreshPositions();
}

function counts(a: Row, b: Row, foreseen: boolean): boolean {
  const once = a.kind !== b.kind || a.id < b.id;
  return once && (isForeseen(a) && isForeseen(b)) === foreseen && met(a, b);
}

/** Tries every pair, which for a few rows is quicker than an index. */
function findAmong(
  seekers: readonly Row[],
  sought: readonly Row[],
  { touch }: Pairing,
  foreseen: boolean,
  found: Contact[],
): void {
  if (seekers.length === 0) return;
  const reaches = sought.map(reach);
  for (const a of seekers) {
    const { x, y } = a;
    const own = reach(a);
    for (let i = 0; i < sought.length; i++) {
      const b = sought[i];
      const range = own + reaches[i];
      const near = Math.abs(b.x - x) <= range && Math.abs(b.y - y) <= range;
      if (near && counts(a, b, foreseen)) found.push({ a, b, touch });
    }
  }
}

function findNear(
  seekers: Table,
  sought: Table,
  { touch }: Pairing,
  foreseen: boolean,
  found: Contact[],
): void {
  const { things, positions } = seekers.index;
  const { index } = sought;
  const own = seekers.reaches ?? things.map(reach);
  const theirs = sought.reaches ?? index.things.map(reach);
  let furthest = 0;
  for (let j = 0; j < theirs.length; j++) furthest = Math.max(furthest, theirs[j]);
  const near: number[] = [];
  for (let i = 0; i < things.length; i++) {
    const x = positions[2 * i];
    const y = positions[2 * i + 1];
    const count = index.find(x, y, own[i] + furthest, own[i] + furthest, near);
    for (let n = 0; n < count; n++) {
      const j = near[n];
      // Most are ruled out here, before either row has to be fetched.
      const range = own[i] + theirs[j];
      if (Math.abs(index.positions[2 * j] - x) > range) continue;
      if (Math.abs(index.positions[2 * j + 1] - y) > range) continue;
      const a = things[i];
      const b = index.things[j];
      if (a.exists && b.exists && counts(a, b, foreseen)) found.push({ a, b, touch });
    }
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
  if (box) return (typeof box === "function" ? box(row.handle as never, world) : box)[side] / 2;
  return typeof radius === "function" ? radius(row.handle as never, world) : radius;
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
