import { ownerConfig, rulesetFor } from "../room/options.ts";
import { adjustables, ConfigError } from "../sim/define/config.ts";
import type { Game } from "../sim/define/game.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import type { GameSummary } from "../wire/api.ts";
import { maxSeats, type Variables } from "./variables.ts";

/** The hosted games, under the owner's configuration. */
export class Catalogue {
  readonly games: readonly Game[];

  constructor(games: readonly Game[]) {
    const twice = games.find(({ id }, i) => games.findIndex((other) => other.id === id) !== i);
    if (twice) throw new Error(`Two games have the id "${twice.id}".`);
    this.games = games;
  }

  find(id: string): Game | undefined {
    return this.games.find((game) => game.id === id);
  }

  get ids(): string {
    return this.games.map(({ id }) => id).join(", ");
  }

  /** The game's config with GAME_CONFIG applied. Throws a ConfigError if that is wrong. */
  config(game: Game, env: Variables): unknown {
    const overrides = readOverrides(env.GAME_CONFIG);
    const unknown = Object.keys(overrides).find((id) => !this.find(id));
    if (unknown !== undefined) {
      throw new ConfigError(`GAME_CONFIG.${unknown} is not a game; the games are ${this.ids}.`);
    }
    return ownerConfig(game, overrides[game.id], `GAME_CONFIG.${game.id}`);
  }

  /** Throws a ConfigError that names whatever is wrong. */
  ruleset(env: Variables, id: string, level: string | undefined, settings: unknown): Ruleset {
    const game = this.find(id);
    if (!game) throw new ConfigError(`There is no game "${id}"; the games are ${this.ids}.`);
    return rulesetFor(capped(game, env), this.config(game, env), settings, level);
  }

  summary(game: Game, env: Variables): GameSummary {
    const config = this.config(game, env);
    const levels = Object.keys(game.levels(config));
    const details = levels.map((id) => {
      const { level, seats, humans, bots, match } = new Ruleset(capped(game, env), config, id);
      const maxBots = game.bot ? seats - 1 : 0;
      return [
        id,
        { name: Object(level).name ?? id, seats: humans, bots, maxBots, endless: !match },
      ];
    });
    const { id, name, description = "" } = game;
    const settings = adjustables(game.config.schema, config);
    return { id, name, description, levels, details: Object.fromEntries(details), settings };
  }
}

/** The game, with no more seats than the owner allows, but always enough for a match. */
export function capped(game: Game, env: Variables): Game {
  const most = maxSeats(env);
  return {
    ...game,
    room(setup) {
      const room = typeof game.room === "function" ? game.room(setup) : game.room;
      return { ...room, seats: Math.min(room.seats, Math.max(most, room.match?.minPlayers ?? 0)) };
    },
  };
}

function readOverrides(variable: unknown): Readonly<Record<string, unknown>> {
  let value = variable ?? {};
  if (typeof value === "string") {
    try {
      // trim() also drops the byte-order mark that a file saved on Windows may bring.
      value = JSON.parse(value.trim() || "{}");
    } catch (error) {
      throw new ConfigError(`GAME_CONFIG is not JSON: ${(error as Error).message}`);
    }
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new ConfigError("GAME_CONFIG must be an object with a key for each game that it changes.");
}
