// Matches with no network at all, for checking that the simulation is exact.

import { mix } from "../base/hash.ts";
import type { SeatInput } from "../match/actions.ts";
import { Match } from "../match/match.ts";
import { get, type Layout, type Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";

/** Any values that the fields can hold. */
export function randomValues(layout: Layout, random: Random): Plain {
  const cells = layout.blank();
  for (const { index, min, max, type } of layout.columns) {
    if (type !== "text") cells.steps[index] = random.int(min, max);
  }
  return Object.fromEntries(layout.columns.map((column) => [column.name, get(cells, column)]));
}

/** A match under way, with that many humans' seats and that many bots. */
export function startedMatch(ruleset: Ruleset, seed: number, humans: number, bots: number): Match {
  const match = Match.open(ruleset, Random.seeded(seed));
  match.apply({ type: "choose", public: false, bots: bots + Math.max(humans, 1) - 1 });
  for (let i = 0; i < humans; i++)
    match.apply({ type: "sit", name: `Player ${i + 1}`, player: `${i + 1}` });
  if (ruleset.match) match.apply({ type: "start" });
  const count = ruleset.game.bot ? Math.min(bots, ruleset.seats - humans) : 0;
  match.apply({ type: "bots", count });
  do match.step();
  while (match.phase === "countdown");
  return match;
}

const HOLD_TICKS = 12;

/** Runs on, with every human mashing keys in a way that depends only on the seed and the tick. */
export function mash(match: Match, seed: number, ticks: number, afterTick?: () => void): void {
  const { sim, ruleset } = match;
  for (let i = 0; i < ticks; i++) {
    const inputs = new Map<number, SeatInput>();
    for (const { id } of sim.seats.slice(0, ruleset.humans)) {
      const random = Random.seeded(mix(seed, id), Math.floor(sim.tick / HOLD_TICKS));
      inputs.set(id, { input: randomValues(ruleset.input, random), rewindTicks: 0 });
    }
    match.step(inputs);
    afterTick?.();
  }
}

/** A hash of everything in a match, hidden fields and random state included. */
export function fingerprint({ sim }: Match): number {
  let hash = sim.random.state.reduce(mix, sim.tick);
  for (const kind of sim.ruleset.kinds) {
    for (const row of sim.table(kind).rows) hash = row.steps.reduce(mix, mix(hash, row.id));
  }
  return hash >>> 0;
}
