// Runs a hook twice on copies, once with all that the server knows and once with what a client does.
// If the two differ, a client's prediction would too, and the field can be named.

import type { Column, Plain } from "../define/layout.ts";
import { reportMistake } from "../define/mistakes.ts";
import type { Row } from "../state/row.ts";
import { Sim } from "../state/sim.ts";
import { control } from "../state/step.ts";
import { watchMaths } from "./inexact.ts";

/** How many rows of each kind are checked in a tick. They take turns, so that the check costs a big room no more than a small one. */
const ROWS_PER_TICK = 2;

const MOVE_DIFFERS =
  "came out differently when `move` was run twice; it may read only the world and the entity's shared fields";
const CONTROL_DIFFERS =
  "came out differently when `control` was run twice; it may read only its input, the world and fields that are not serverOnly";

type Knows = (column: Column, row: Row) => boolean;

const SERVER: Knows = () => true;
const ONLOOKER: Knows = ({ audience }) => audience === "all";
const OWNER: Knows = ({ audience }, { owner }) =>
  audience === "all" || (audience === "owner" && owner !== 0);

/** Copies of the globals and of `rows`, in a world of their own, with what is not known left blank. */
function stage(sim: Sim, rows: readonly Row[], knows: Knows): Row[] {
  const trial = new Sim(sim.ruleset);
  trial.tick = sim.tick;
  return [...rows, sim.globals].map((row) => {
    const copy = trial.insert(row.copyInto(trial));
    for (const column of row.kind.columns)
      if (!knows(column, row)) copy.put(column, column.initial);
    return copy;
  });
}

function compare(ours: Row, theirs: Row | undefined, knows: Knows, problem: string): void {
  const { kind, sim } = ours;
  const column = kind.columns.find(
    (it) => knows(it, ours) && ours.steps[it.index] !== theirs?.steps[it.index],
  );
  if (theirs?.kind !== kind || ours.exists !== theirs.exists)
    reportMistake(sim, kind, "exists", problem);
  else if (column) reportMistake(sim, kind, column.name, problem);
}

function inTurn<T>(items: readonly T[], tick: number): T[] {
  const length = Math.min(ROWS_PER_TICK, items.length);
  return Array.from({ length }, (_, i) => items[(tick * ROWS_PER_TICK + i) % items.length]);
}

/** Reports a `move` that would not give every client the server's result. Call between ticks. */
export function rehearseMoves(sim: Sim): void {
  for (const kind of sim.ruleset.entityKinds) {
    const { move } = kind.rules;
    if (!move) continue;
    for (const row of inTurn(sim.table(kind).rows, sim.tick)) {
      const moved = (knows: Knows): Row => {
        const [copy] = stage(sim, [row], knows);
        copy.sim.tick++;
        move(copy.handle as never, copy.sim.world);
        return copy;
      };
      const ours = watchMaths(sim, `the \`move\` of ${kind.name}`, () => moved(SERVER));
      compare(ours, moved(ONLOOKER), ONLOOKER, MOVE_DIFFERS);
    }
  }
}

/**
 * Call before a tick's `control`, and call what it returns afterwards: that reports a `control` which
 * its player's client could not predict. The real one goes first, so that an error in it is thrown as ever.
 */
export function rehearseControls(
  sim: Sim,
  inputs: ReadonlyMap<number, { input: Plain }>,
): () => void {
  const trials = inTurn([...inputs], sim.tick).flatMap(([seatId, { input }]) => {
    const seat = sim.seat(seatId);
    if (!seat?.partner) return [];
    const rows = [seat.partner, seat];
    return { input, server: stage(sim, rows, SERVER), client: stage(sim, rows, OWNER) };
  });
  return () => {
    for (const { input, server, client } of trials) {
      const ours = watchMaths(sim, "`control`", () => controlled(server, input));
      const theirs = controlled(client, input);
      if (!ours || !theirs) continue;
      const [longer, shorter] = ours.length < theirs.length ? [theirs, ours] : [ours, theirs];
      // Backwards, so that a shot which only one of them fired is named before the engine's count of shots.
      for (let i = longer.length - 1; i >= 0; i--)
        compare(longer[i], shorter[i], OWNER, CONTROL_DIFFERS);
    }
  };
}

/** Runs `control` on the first of some staged rows. Returns them, and then whatever it added. */
function controlled(rows: readonly Row[], input: Plain): Row[] | undefined {
  const [avatar] = rows;
  try {
    control(avatar.sim, avatar, input);
  } catch {
    // The real one has just run, so this only missed something that the copy of the world lacks.
    return undefined;
  }
  return [...new Set([...rows, ...avatar.sim.rows()])];
}
