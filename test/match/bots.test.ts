import { expect, test } from "vitest";
import { THOUGHTS_PER_TICK } from "../../src/match/bots.ts";
import { Match } from "../../src/match/match.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { defineGame, flag, int } from "../../src/sim/index.ts";
import { fingerprint, startedMatch } from "../../src/testing/scripted.ts";

/** Its bots would all think in every tick, and half of them try to jump the queue. */
function hive(bots) {
  const game = defineGame({
    id: "hive",
    name: "Hive",
    room: { seats: 2000 },
    fields: {
      avatar: "bee",
      input: { work: flag() },
      kinds: { bee: { pushy: flag(), thoughts: int(0, 99), work: int(0, 99) } },
    },
    spawn: (_, { random }) => ({ pushy: random.chance(0.5) }),
    control(me, input) {
      if (input.work) me.work++;
    },
    bot(me, _, wits) {
      me.thoughts++;
      wits.holdTicks = me.pushy ? -1000 : 0;
      return { work: true };
    },
  });
  return startedMatch(new Ruleset(game), 1, 0, bots);
}

const tally = (match, field) => match.sim.world.all("bee").map((bee) => bee[field]);

test.each([
  [THOUGHTS_PER_TICK, 20],
  [10 * THOUGHTS_PER_TICK, 2],
])("of %i bots, each thinks and acts %i times in 20 ticks", (bots, times) => {
  const match = hive(bots);
  for (let tick = 1; tick <= 20; tick++) {
    match.step();
    expect(tally(match, "thoughts").reduce((a, b) => a + b)).toBe(tick * THOUGHTS_PER_TICK);
  }
  expect(new Set([...tally(match, "thoughts"), ...tally(match, "work")])).toEqual(new Set([times]));
});

test("bots keep their places in the queue through a checkpoint", () => {
  const match = hive(700);
  for (let i = 0; i < 5; i++) match.step();
  const copy = Match.restore(match.ruleset, match.save());
  for (let i = 0; i < 5; i++) for (const each of [match, copy]) each.step();
  expect(fingerprint(copy)).toBe(fingerprint(match));
});
