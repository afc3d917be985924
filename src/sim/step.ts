// A tick is: move, touch, control, rules. Everyone runs the first stage, and the touches of
// foreseen kinds; a client also runs the next two for its own avatar; the server runs them all.

import { reach, resolveContacts, resolveForeseen } from "./contacts.ts";
import type { Kind } from "./kind.ts";
import type { Plain } from "./layout.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";
import { GRID_FROM_ROWS } from "./table.ts";

/** Begins the next tick. Clients do just the same, so nothing that happens here is a surprise. */
export function move(sim: Sim): void {
  const { surprises, flow } = sim;
  sim.surprises = undefined;
  sim.tick++;
  // Done here so that clients foresee the start, and nobody's first step is mispredicted.
  if (flow.$phase === "countdown" && sim.tick >= flow.$phaseEnd) {
    flow.$phase = "playing";
    flow.$phaseStart = sim.tick;
    flow.$phaseEnd = 0;
  }
  sim.forgetPlaces();
  for (const kind of sim.ruleset.entityKinds) moveKind(sim, kind);
  sim.displaced = false;
  resolveForeseen(sim);
  sim.surprises = surprises;
}

export const SNAP_DISTANCE = 120;

function moveKind(sim: Sim, kind: Kind): void {
  const { move, snapDistance = SNAP_DISTANCE } = kind.rules;
  if (!move) return;
  const { x, y } = kind;
  const table = sim.table(kind);
  const rows = table.rows.slice();
  const surveyed = sim.authority && rows.length >= GRID_FROM_ROWS;
  const places = surveyed ? new Float64Array(2 * rows.length) : undefined;
  let furthest = 0;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const { steps } = row;
    const fromX = x ? steps[x.index] : 0;
    const fromY = y ? steps[y.index] : 0;
    move(row.view as never, sim.world);
    const movedX = x ? steps[x.index] - fromX : 0;
    const movedY = y ? steps[y.index] - fromY : 0;
    // What jumps, to a checkpoint say, touches nothing on the way.
    const jumped =
      Math.abs(movedX) * (x?.step ?? 0) + Math.abs(movedY) * (y?.step ?? 0) > snapDistance;
    row.movedX = jumped ? 0 : movedX;
    row.movedY = jumped ? 0 : movedY;
    if (!places) continue;
    places[2 * i] = row.x;
    places[2 * i + 1] = row.y;
    furthest = Math.max(furthest, reach(row));
  }
  if (places) table.survey = { rows, places, reach: furthest };
}

export function control(sim: Sim, avatar: Row, input: Plain): void {
  sim.control(avatar, sim.flow.$phase === "playing" ? input : sim.ruleset.restingInput);
}

/** One tick as a client foresees it, given its own player's input. */
export function predict(sim: Sim, seatId: number, input: Plain): void {
  move(sim);
  const avatar = sim.avatarOf(seatId);
  if (!avatar) return;
  resolveContacts(sim, avatar);
  if (avatar.exists) control(sim, avatar, input);
}
