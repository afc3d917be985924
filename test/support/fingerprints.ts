// Bundled, and run by each engine in turn.

import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { fingerprint, mash, startedMatch } from "../../src/testing/scripted.ts";

const games = Object.values(
  import.meta.glob("../../src/games/*/index.ts", { eager: true }),
).flatMap((module) => Object.values(module).filter((exported) => exported?.control));

export function fingerprints() {
  const results = {};
  for (const game of games) {
    for (const level of Object.keys(game.levels(game.config.defaults))) {
      const match = startedMatch(new Ruleset(game, undefined, level), 1, 3, 5);
      mash(match, 1, 1800);
      results[`${game.id} ${level}`] = fingerprint(match);
    }
  }
  return results;
}
