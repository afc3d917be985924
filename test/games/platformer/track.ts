import { platformer } from "../../../src/games/platformer/index.ts";
import { ownerConfig } from "../../../src/room/options.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import { startedMatch } from "../../../src/testing/scripted.ts";

export const FLAT = ["      S".padEnd(60).concat("F"), "#".repeat(64)];

/** Overrides that add `map` as the level `test`. */
export function withMap(map, config = {}) {
  return { ...config, levels: { test: { name: "Test", theme: "meadow", map } } };
}

export function rulesetOf(config, level = "test") {
  return new Ruleset(platformer, ownerConfig(platformer, config, "config"), level);
}

/** A race on `map` with no network. `hold` gives each human an input for that many ticks. */
export function track(map, { humans = 1, bots = 0, config } = {}) {
  const match = startedMatch(rulesetOf(withMap(map, config)), 1, humans, bots);
  const { world } = match.sim;
  const runners = world.seats.map((seat) => seat.avatar);
  const hold = (ticks, ...inputs) =>
    Array.from({ length: ticks }, () => {
      const steering = inputs.map((input, i) => [
        world.seats[i].id,
        { input: { run: 0, jump: false, ...input }, rewindTicks: 0 },
      ]);
      match.step(new Map(steering));
      return runners[0].toJSON();
    });
  const until = (done, ...inputs) => {
    const trace = [];
    while (!done()) {
      if (trace.length > 20_000) throw new Error(`It never happened: ${done}`);
      trace.push(...hold(1, ...inputs));
    }
    return trace;
  };
  return { match, world, runners, me: runners[0], hold, until };
}

/** How far above `y` a trace went. */
export function heightOf(trace, y) {
  return y - Math.min(...trace.map((at) => at.y));
}
