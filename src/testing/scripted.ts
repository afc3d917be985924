// Matches with no network at all, for checking that the simulation is exact.

import { mix } from "../base/hash.ts";
import type { Inputs, SeatInput } from "../match/actions.ts";
import { Match } from "../match/match.ts";
import { MAX_REWIND_MS } from "../match/rewind.ts";
import type { Cells } from "../sim/define/cells.ts";
import { type Layout, type Plain, put } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";

/** Letters, spaces, markup, a line break, and characters of two, three and four bytes. */
const CHARACTERS = [..."aZ09 -_.\"'\\<&%$\n\0éßж中\u200d\u202e\ufeff\ufffd😀"];
/** So that a whole input or command of such text still fits in a message. */
const LONGEST_TEXT = 100;

function randomText(max: number, random: Random): string {
  const longest = Math.min(max, LONGEST_TEXT);
  const length = random.pick([0, longest, random.int(0, longest)]);
  return Array.from({ length }, () => random.pick(CHARACTERS)).join("");
}

/** Any values that the fields can hold. */
export function randomValues(layout: Layout, random: Random): Plain {
  return layout.unpack(randomCells(layout, random));
}

function randomCells(layout: Layout, random: Random): Cells {
  const cells = layout.blank();
  for (const column of layout.columns) {
    const { index, min, max, type, items } = column;
    if (items) {
      const length = random.pick([0, 1, random.int(0, max)]);
      const item = (): unknown => items.read(randomCells(items, random));
      put(cells, column, Array.from({ length }, item));
    } else if (type === "text") put(cells, column, randomText(max, random));
    else cells.steps[index] = random.int(min, max);
  }
  return cells;
}

/** Has a seat give one of the game's commands, if it has any, with any values. */
export function randomCommand(match: Match, random: Random): void {
  const { ruleset, sim } = match;
  if (ruleset.commands.size === 0 || sim.seats.length === 0) return;
  const [name, layout] = random.pick([...ruleset.commands]);
  const seat = random.pick(sim.seats).id;
  match.apply({ type: "command", seat, name, values: randomValues(layout, random) });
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
  do step(match);
  while (match.phase === "countdown");
  return match;
}

/** One tick or, in a game of turns, a jump to whatever the match next does by itself. */
function step(match: Match, inputs?: Inputs): void {
  if (!match.ruleset.turns) {
    match.step(inputs);
    return;
  }
  match.apply({ type: "review" });
  if (match.dueTick === Infinity) return;
  match.apply({ type: "time", tick: match.dueTick });
  match.apply({ type: "act" });
}

const HOLD_TICKS = 12;

/** Runs on, with every human mashing keys and lagging, or making any moves, as the seed and the tick decide. */
export function mash(match: Match, seed: number, ticks: number, afterTick?: () => void): void {
  const { sim, ruleset } = match;
  for (let i = 0; i < ticks; i++) {
    const inputs = new Map<number, SeatInput>();
    for (const { id } of sim.seats.slice(0, ruleset.humans)) {
      const random = Random.seeded(mix(seed, id), Math.floor(sim.tick / HOLD_TICKS));
      const input = randomValues(ruleset.input, random);
      inputs.set(id, { input, rewindTicks: random.between(0, ruleset.ticks(MAX_REWIND_MS)) });
    }
    if (ruleset.turns) {
      // Most such moves are refused, and the timers and bots then take the match on.
      randomCommand(match, Random.seeded(mix(seed, i), sim.tick));
      if (match.phase === "results") match.apply({ type: "start" });
    }
    step(match, inputs);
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
