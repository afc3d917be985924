// A tick is: move, touch, control, rules. Everyone runs the first stage, and the touches of
// foreseen kinds; a client also runs the next two for its own avatar; the server runs them all.

import { resolveContacts, resolveForeseen } from "./contacts.ts";
import type { Plain } from "./layout.ts";
import type { Row } from "./row.ts";
import type { Sim } from "./sim.ts";

/** Begins the next tick. Clients do just the same, so nothing that happens here is a surprise. */
export function move(sim: Sim): void {
  const { surprises, flow, world } = sim;
  sim.surprises = undefined;
  sim.tick++;
  // Done here so that clients foresee the start, and nobody's first step is mispredicted.
  if (flow.$phase === "countdown" && sim.tick >= flow.$phaseEnd) {
    flow.$phase = "playing";
    flow.$phaseStart = sim.tick;
    flow.$phaseEnd = 0;
  }
  for (const kind of sim.ruleset.entityKinds) {
    const { move, snapDistance = SNAP_DISTANCE } = kind.rules;
    for (const row of sim.table(kind).rows) {
      const { x, y } = row;
      move?.(row.view as never, world);
      // What jumps, to a checkpoint say, touches nothing on the way.
      const jumped = Math.abs(row.x - x) + Math.abs(row.y - y) > snapDistance;
      row.fromX = jumped ? row.x : x;
      row.fromY = jumped ? row.y : y;
    }
  }
  sim.forgetPlaces();
  resolveForeseen(sim);
  sim.surprises = surprises;
}

export const SNAP_DISTANCE = 120;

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
