import { adjust, adjustables, override } from "../sim/define/config.ts";
import type { Game, Skill } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";
import { Ruleset } from "../sim/define/ruleset.ts";

/** What a room's creator, or since then its host, asked for. Stored apart from the match, and laid over current defaults. */
export interface RoomOptions {
  readonly game: string;
  readonly level: string;
  readonly public: boolean;
  /** How many bots join a lone human; the game's own number if absent. */
  readonly bots?: number | undefined;
  readonly skill?: Skill | undefined;
  readonly settings?: unknown;
  // Only the owner's code sets the rest.
  /** The owner's name for the room. */
  readonly key?: string | undefined;
  /** The ids of the only accounts that may enter. */
  readonly players?: readonly string[] | undefined;
  readonly data?: Plain | undefined;
  /** Its host may not change the game or the bots, nor remove anyone. */
  readonly locked?: boolean | undefined;
}

/** Throws a ConfigError that names the path of anything wrong. */
export function rulesetFor(
  game: Game,
  ownerConfig: unknown,
  settings: unknown,
  level?: string,
): Ruleset {
  return new Ruleset(game, adjust(game.config.schema, ownerConfig, settings ?? {}), level);
}

/** What is wrong with asking for that many bots, if anything. */
export function botsProblem({ game, seats }: Ruleset, bots = 0): string | undefined {
  const most = game.bot ? seats - 1 : 0;
  if (bots <= most) return undefined;
  return `bots must be a whole number from 0 to ${most} in this room, not ${bots}.`;
}

/** A game's defaults under the owner's overrides. `origin` names where those came from. */
export function ownerConfig(game: Game, overrides: unknown, origin: string): unknown {
  return override(game.config.schema, game.config.defaults, overrides ?? {}, origin);
}

/**
 * For options that were stored, perhaps before a deploy: a setting or a level that the game no
 * longer allows gives way to the default, and the room still opens.
 */
export function reopenedRuleset(game: Game, base: unknown, options: RoomOptions): Ruleset {
  const { schema } = game.config;
  let config = base;
  for (const { path } of adjustables(schema, base)) {
    const keys = path.split(".");
    const value = keys.reduce<unknown>((inner, key) => Object(inner)[key], options.settings);
    if (value === undefined) continue;
    const setting = keys.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value);
    config = orElse(() => adjust(schema, config, setting), config);
  }
  // Settings that are valid only together are refused one by one, so the whole is tried too.
  config = orElse(() => adjust(schema, base, options.settings ?? {}), config);
  const level = Object.hasOwn(game.levels(config), options.level) ? options.level : undefined;
  return new Ruleset(game, config, level);
}

function orElse(attempt: () => unknown, fallback: unknown): unknown {
  try {
    return attempt();
  } catch {
    return fallback;
  }
}
