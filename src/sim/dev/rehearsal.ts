import { reportMistake } from "../define/mistakes.ts";
import type { Row } from "../state/row.ts";
import { Sim } from "../state/sim.ts";

/** How many rows of each kind are checked in a tick. They take turns, so that the check costs a big room no more than a small one. */
const ROWS_PER_TICK = 2;

/** Moves a copy of `row`, alone in a world of its own. With `asClient`, the copy has no hidden values. */
function moved(row: Row, asClient: boolean): Row {
  const trial = new Sim(row.sim.ruleset);
  trial.tick = row.sim.tick + 1;
  const [, copy] = [row.sim.globals, row].map((original) => {
    const copied = trial.insert(original.copyInto(trial));
    for (const column of asClient ? copied.kind.columns : []) {
      if (column.audience !== "all") copied.put(column, column.initial);
    }
    return copied;
  });
  row.kind.rules.move?.(copy.handle as never, trial.world);
  return copy;
}

/** Reports a `move` that would not give every client the server's result. Call between ticks. */
export function rehearseMoves(sim: Sim): void {
  for (const kind of sim.ruleset.entityKinds) {
    const { rows } = sim.table(kind);
    for (let i = 0; kind.rules.move && i < Math.min(ROWS_PER_TICK, rows.length); i++) {
      const row = rows[(sim.tick * ROWS_PER_TICK + i) % rows.length];
      const [ours, theirs] = [moved(row, false), moved(row, true)];
      const column = kind.shared.find(({ index }) => ours.steps[index] !== theirs.steps[index]);
      if (!column && ours.exists === theirs.exists) continue;
      const problem =
        "came out differently when `move` was run twice; it may read only the world and the entity's shared fields";
      reportMistake(sim, kind, column?.name ?? "exists", problem);
    }
  }
}
