import { expect, test } from "vitest";
import { LEVELS } from "../../../src/games/platformer/levels.ts";
import { SKILLS } from "../../../src/sim/define/game.ts";
import { startedMatch } from "../../../src/testing/scripted.ts";
import { rulesetOf, track } from "./track.ts";

/** Each bot's time in seconds, or 0 if it did not finish. */
function race(ruleset, skill, seed) {
  const match = startedMatch(ruleset, seed, 0, 2);
  match.apply({ type: "choose", public: false, skill });
  while (match.phase === "playing") match.step();
  return match.sim.world.seats.map(({ timeTicks }) => timeTicks / 60);
}

test("there are three levels", () => {
  expect(Object.keys(LEVELS)).toEqual(["meadow", "forge", "sky"]);
});

test.each(Object.keys(LEVELS))("bots finish %s at every skill, the better ones sooner", (level) => {
  const ruleset = rulesetOf({}, level);
  const [easy, normal, hard] = SKILLS.map((skill) => {
    const times = [1, 2, 3].flatMap((seed) => race(ruleset, skill, seed));
    expect(Math.min(...times), skill).toBeGreaterThan(20);
    expect(Math.max(...times), skill).toBeLessThan(120);
    return times.reduce((sum, time) => sum + time);
  });
  expect(hard).toBeLessThan(normal);
  expect(normal).toBeLessThan(easy);
});

test.each(Object.keys(LEVELS))("bots finish %s at the fastest running speed", (level) => {
  const ruleset = rulesetOf({ run: { speedPxPerSecond: 420 } }, level);
  expect(race(ruleset, "normal", 1)).not.toContain(0);
});

test("a bot finds its way on an owner's map that leads away from the flag first", () => {
  const map = ["           F", "==##########", "", "==", "", "     ^    S", "############"];
  const { world, runners, until } = track(map, { bots: 1 });
  until(() => runners[1].finished);
  expect(world.seats[1].timeTicks).toBeLessThan(20 * 60);
});
