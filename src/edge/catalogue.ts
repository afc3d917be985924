import { rulesetFor } from "../room/options.ts";
import { adjustables, ConfigError, override } from "../sim/define/config.ts";
import type { Game } from "../sim/define/game.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import type { GameSummary } from "../wire/api.ts";
import { CONFIG_FILE } from "../wire/build.ts";
import { maxSeats, type Variables } from "./variables.ts";

/** All that an owner's wrangler.toml has to say about games. */
type Project = Variables & { readonly RELAYS?: unknown };

/** What has been worked out for one game. It holds for as long as `variables` do. */
interface Known {
  readonly variables: string;
  readonly config: unknown;
  summary?: GameSummary;
}

/** The hosted games, under the owner's configuration. */
export class Catalogue {
  readonly games: readonly Game[];
  readonly #file: string | undefined;
  readonly #known = new Map<Game, Known>();

  /** `file` is the text of the owner's config file. */
  constructor(games: readonly Game[], file?: string) {
    const twice = games.find(({ id }, i) => games.findIndex((other) => other.id === id) !== i);
    if (twice) throw new Error(`Two games have the id "${twice.id}".`);
    this.games = games;
    this.#file = file;
  }

  find(id: string): Game | undefined {
    return this.games.find((game) => game.id === id);
  }

  get ids(): string {
    return this.games.map(({ id }) => id).join(", ");
  }

  /** The game's config with the owner's changes. Throws a ConfigError if those are wrong. */
  config(game: Game, env: Project): unknown {
    return this.#know(game, env).config;
  }

  /** Throws a ConfigError that names whatever is wrong. */
  ruleset(env: Project, id: string, level: string | undefined, settings: unknown): Ruleset {
    const game = this.find(id);
    if (!game) throw new ConfigError(`There is no game "${id}"; the games are ${this.ids}.`);
    return rulesetFor(capped(game, env), this.config(game, env), settings, level);
  }

  summary(game: Game, env: Project): GameSummary {
    const known = this.#know(game, env);
    known.summary ??= summarise(capped(game, env), known.config);
    return known.summary;
  }

  #know(game: Game, env: Project): Known {
    const variables = JSON.stringify([env.GAME_CONFIG, env.MAX_SEATS, !!env.RELAYS]);
    const known = this.#known.get(game);
    if (known?.variables === variables) return known;
    const filed = this.#overlay(game, game.config.defaults, this.#file, CONFIG_FILE, ": ");
    const config = this.#overlay(game, filed, env.GAME_CONFIG, "GAME_CONFIG", ".");
    const fresh = { variables, config };
    this.#known.set(game, fresh);
    return fresh;
  }

  /** An error's path starts with `origin` and `joint`. */
  #overlay(game: Game, base: unknown, source: unknown, origin: string, joint: string): unknown {
    const overrides = readOverrides(source, origin);
    const unknown = Object.keys(overrides).find((id) => !this.find(id));
    if (unknown !== undefined) {
      throw new ConfigError(
        `${origin}${joint}${unknown} is not a game; the games are ${this.ids}.`,
      );
    }
    const own = overrides[game.id];
    return override(game.config.schema, base, own ?? {}, origin + joint + game.id);
  }
}

function summarise(game: Game, config: unknown): GameSummary {
  const levels = Object.keys(game.levels(config));
  const details = levels.map((id) => {
    const { level, seats, humans, bots, match } = new Ruleset(game, config, id);
    const maxBots = game.bot ? seats - 1 : 0;
    return [id, { name: Object(level).name ?? id, seats: humans, bots, maxBots, endless: !match }];
  });
  const { id, name, description = "" } = game;
  const settings = adjustables(game.config.schema, config);
  return { id, name, description, levels, details: Object.fromEntries(details), settings };
}

/** The game, with no more seats than the owner allows or the project can carry, but always enough for a match. */
export function capped(game: Game, env: Project): Game {
  const most = maxSeats(env);
  return {
    ...game,
    room(setup) {
      const room = typeof game.room === "function" ? game.room(setup) : game.room;
      const seats = Math.min(room.seats, Math.max(most, room.match?.minPlayers ?? 0));
      const { humans = seats, humansWithoutRelays } = room;
      if (env.RELAYS || humansWithoutRelays === undefined) return { ...room, seats };
      return { ...room, seats, humans: Math.min(humans, humansWithoutRelays) };
    },
  };
}

function readOverrides(source: unknown, origin: string): Readonly<Record<string, unknown>> {
  let value = source ?? {};
  if (typeof value === "string") {
    try {
      // trim() also drops the byte-order mark that a file saved on Windows may bring.
      value = JSON.parse(value.trim() || "{}");
    } catch (error) {
      throw new ConfigError(`${origin} is not JSON: ${(error as Error).message}`);
    }
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) return { ...value };
  throw new ConfigError(`${origin} must be an object with a key for each game that it changes.`);
}
