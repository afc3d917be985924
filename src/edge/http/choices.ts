// Checks what a caller asks of a new room.

import * as v from "valibot";
import { botsProblem, type RoomOptions, rulesetFor } from "../../room/options.ts";
import { ConfigError } from "../../sim/define/config.ts";
import { type Game, SKILLS } from "../../sim/define/game.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import { type Catalogue, capped } from "../catalogue.ts";
import { ApiError } from "../errors.ts";
import { checkVariables, type Variables } from "../variables.ts";
import { bodySchema } from "./body.ts";

const BOTS = "must be a whole number from 0";

export const creation = bodySchema({
  game: v.string("must be a game's id"),
  level: v.optional(v.string("must be a level's id")),
  public: v.optional(v.boolean("must be true or false"), false),
  bots: v.optional(v.pipe(v.number(BOTS), v.integer(BOTS), v.minValue(0, BOTS))),
  skill: v.optional(v.picklist(SKILLS, `must be one of ${SKILLS.join(", ")}`)),
  settings: v.optional(v.unknown()),
});

export function gameNamed(catalogue: Catalogue, id: string): Game {
  const game = catalogue.find(id);
  if (game) return game;
  throw new ApiError(
    400,
    "unknown-game",
    `There is no game "${id}"; the games are ${catalogue.ids}.`,
  );
}

export function checkOptions(
  catalogue: Catalogue,
  env: Variables,
  asked: v.InferOutput<typeof creation>,
): RoomOptions {
  const game = gameNamed(catalogue, asked.game);
  // The owner's variables are checked first, so that a mistake there is not blamed on the caller.
  checkVariables(env);
  const config = catalogue.config(game, env);
  const levels = Object.keys(game.levels(config));
  if (asked.level !== undefined && !levels.includes(asked.level)) {
    const message = `${game.name} has no level "${asked.level}"; its levels are ${levels.join(", ")}.`;
    throw new ApiError(400, "unknown-level", message);
  }
  let ruleset: Ruleset;
  try {
    ruleset = rulesetFor(capped(game, env), config, asked.settings, asked.level);
  } catch (error) {
    throw error instanceof ConfigError ? new ApiError(400, "bad-settings", error.message) : error;
  }
  const problem = botsProblem(ruleset, asked.bots);
  if (problem) throw new ApiError(400, "bad-request", problem);
  return { ...asked, level: ruleset.levelId };
}
