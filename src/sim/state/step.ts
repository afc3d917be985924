// A tick is: move, touch, control, rules. Everyone runs the first stage, and the touches of
// foreseen kinds; a client also runs the next two for its own avatar; the server runs them all.

import { parentOf } from "../define/ids.ts";
import type { Kind } from "../define/kind.ts";
import type { Plain } from "../define/layout.ts";
import { FEW_THINGS } from "../maths/spatial-index.ts";
import { reach, resolveContacts, resolveForeseen } from "./contacts.ts";
import { Guess } from "./outcomes.ts";
import type { Row } from "./row.ts";
import { Sim } from "./sim.ts";

/** Begins the next tick. Clients do just the same, so nothing that happens here is a surprise. */
export function move(sim: Sim): void {
  const { surprises } = sim;
  sim.surprises = undefined;
  sim.tick++;
  // Done here so that clients foresee the start, and nobody's first step is mispredicted.
  endCountdown(sim);
  sim.forgetPositions();
  for (const kind of sim.ruleset.entityKinds) moveKind(sim, kind);
  sim.displaced = false;
  resolveForeseen(sim);
  sim.surprises = surprises;
}

/** Whether an avatar's `control` added it, other than to put it down. */
export function isShot({ id, kind }: Row): boolean {
  return parentOf(id) !== 0 && !kind.rules.placed;
}

/** A copy of the row as the next tick's `move` leaves it, unless that removes it. */
export function movedAlone(row: Row): Row | undefined {
  const trial = new Sim(row.sim.ruleset);
  trial.tick = row.sim.tick;
  for (const it of [row.sim.globals, row]) trial.insert(it.copyInto(trial));
  move(trial);
  return trial.get(row.id);
}

export function endCountdown({ lifecycle, tick }: Sim): void {
  if (lifecycle.$phase !== "countdown" || tick < lifecycle.$phaseEnd) return;
  lifecycle.$phase = "playing";
  lifecycle.$phaseStart = tick;
  lifecycle.$phaseEnd = 0;
}

export const SNAP_DISTANCE = 120;

/**
 * A big room's rows are not in the processor's cache. A short loop fetches many at once, where one
 * that called `move` would wait for each in turn; so rows are taken a batch at a time.
 */
const BATCH_ROWS = 64;

function moveKind(sim: Sim, kind: Kind): void {
  const { move } = kind.rules;
  if (!move) return;
  const { guess } = sim;
  const table = sim.table(kind);
  const { rows } = table;
  const count = rows.length;
  const index = sim.authority && count > FEW_THINGS ? table.beginIndex() : undefined;
  const reaches = index && new Float64Array(count);
  for (let start = 0; start < count; start += BATCH_ROWS) {
    const end = Math.min(start + BATCH_ROWS, count);
    // By way of the handle, which brings that into the cache as well.
    for (let i = start; i < end; i++) setOff(rows[i].handle.$row, kind);
    for (let i = start; i < end; i++) {
      const row = rows[i];
      if (guess) guess.move(row, move);
      else move(row.handle as never, sim.world);
      arrive(row, kind);
      if (!reaches) continue;
      row.notePosition(index.positions, i);
      reaches[i] = reach(row);
    }
  }
  if (reaches) table.reaches = reaches;
}

/** Between this and `arrive`, `movedX` and `movedY` hold where the row started from. */
function setOff(row: Row, { x, y }: Kind): void {
  row.movedX = x ? row.steps[x.index] : 0;
  row.movedY = y ? row.steps[y.index] : 0;
}

function arrive(row: Row, { x, y, rules: { snapDistance = SNAP_DISTANCE } }: Kind): void {
  const movedX = x ? row.steps[x.index] - row.movedX : 0;
  const movedY = y ? row.steps[y.index] - row.movedY : 0;
  // What jumps, to a checkpoint say, touches nothing on the way.
  const jumped =
    Math.abs(movedX) * (x?.step ?? 0) + Math.abs(movedY) * (y?.step ?? 0) > snapDistance;
  row.movedX = jumped ? 0 : movedX;
  row.movedY = jumped ? 0 : movedY;
}

export function control(sim: Sim, avatar: Row, input: Plain): void {
  sim.control(avatar, sim.lifecycle.$phase === "playing" ? input : sim.ruleset.restingInput);
}

/** Runs the next tick's `control` on a copy of an avatar, in a world with only its seat and the globals. */
export function tryControl(avatar: Row, input: Plain): Row {
  const { ruleset, globals, tick } = avatar.sim;
  const trial = new Sim(ruleset);
  trial.tick = tick + 1;
  trial.events = [];
  for (const row of [globals, avatar.sim.get(avatar.owner)])
    if (row) trial.insert(row.copyInto(trial));
  const copy = trial.insert(avatar.copyInto(trial));
  control(trial, copy, input);
  return copy;
}

/** One tick as a client foresees it, given its own player's input. */
export function predict(sim: Sim, seatId: number, input: Plain): void {
  sim.guess = new Guess(sim, seatId, sim.guess);
  move(sim);
  const avatar = sim.avatarOf(seatId);
  if (!avatar) return;
  resolveContacts(sim, avatar);
  // A touch that was undone may have put a copy in its place.
  const survivor = sim.avatarOf(seatId);
  if (survivor) sim.guess.control(survivor, () => control(sim, survivor, input));
}
