// Calls the hooks by which a game is moved on apart from its tick: commands, chat and timers.

import type { Plain } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { Refusal } from "../sim/state/world.ts";
import type { Outcome } from "./actions.ts";

/** Returns the game's reason if it refuses. */
export function runCommand(sim: Sim, seat: Row, name: string, values: Plain): string | undefined {
  const commands: Partial<Record<string, (...args: never[]) => void>> =
    sim.ruleset.game.commands ?? {};
  return refusalOf(() =>
    commands[name]?.(seat.handle as never, values as never, sim.world as never),
  );
}

export function runChat(sim: Sim, seat: Row | undefined, text: string): Outcome {
  let hidden = false;
  const refused = refusalOf(() => {
    hidden = sim.ruleset.game.chat?.(seat?.handle as never, text, sim.world) === false;
  });
  return refused ? { refused } : { hidden };
}

function refusalOf(hook: () => void): string | undefined {
  try {
    hook();
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.reason;
    throw error;
  }
}

export function nextTimerTick({ ruleset, globals }: Sim): number {
  return Math.min(...ruleset.timers.map(({ column }) => globals.steps[column.index] || Infinity));
}

/** Clears and runs the first timer whose time has come. Returns whether there was one. */
export function runTimer(sim: Sim): boolean {
  for (const { column, run } of sim.ruleset.timers) {
    const tick = sim.globals.steps[column.index];
    if (tick === 0 || tick > sim.tick || sim.lifecycle.$phase !== "playing") continue;
    sim.globals.write(column.index, 0);
    run(sim.world);
    return true;
  }
  return false;
}
