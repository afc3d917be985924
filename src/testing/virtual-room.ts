import { ownerConfig, type RoomOptions, rulesetFor } from "../room/options.ts";
import { DEFAULT_ALARM_MS } from "../room/time/pacer.ts";
import { ConfigError } from "../sim/define/config.ts";
import type { Game, Skill } from "../sim/define/game.ts";
import { readGiven } from "../sim/define/given.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Avatar, Seat, Types, World } from "../sim/define/types.ts";
import { Random } from "../sim/maths/random.ts";
import { TimeUp, VirtualClock } from "./clock.ts";
import { type PlayerOptions, VirtualPlayer } from "./player.ts";
import { type ServerOptions, VirtualServer } from "./server.ts";
import { watched } from "./watched.ts";

export interface VirtualRoomOptions
  extends Pick<RoomOptions, "data" | "players" | "locked">,
    Pick<ServerOptions, "screen" | "onFinish" | "archive"> {
  readonly seed?: number;
  readonly level?: string | undefined;
  /** None by default. */
  readonly bots?: number | undefined;
  readonly skill?: Skill;
  readonly public?: boolean;
  /** The owner's overrides. */
  readonly config?: unknown;
  /** The creator's. */
  readonly settings?: unknown;
  readonly alarmMs?: number;
  /** Those that the host may change to. */
  readonly otherGames?: readonly Game[];
}

/** A whole room with its players and their networks, in virtual time, from a seed. */
export class VirtualRoom<G extends Types = Types> {
  readonly clock = new VirtualClock();
  readonly server: VirtualServer;
  readonly players: VirtualPlayer<G>[] = [];
  readonly #games: readonly Game[];
  readonly #seed: number;

  constructor(game: Game<G>, options: VirtualRoomOptions = {}) {
    const { seed = 1, bots = 0, skill, settings, alarmMs = DEFAULT_ALARM_MS } = options;
    this.#games = [game, ...(options.otherGames ?? [])];
    this.#seed = seed;
    const rules = (id: string, level: string | undefined, chosen: unknown): Ruleset => {
      const found = this.#find(id);
      const config = ownerConfig(found, found === game ? options.config : undefined, "config");
      return watched(rulesetFor(found, config, chosen, level));
    };
    const ruleset = rules(game.id, options.level, settings);
    const { data, players, locked, screen } = options;
    const { problem } = readGiven(ruleset.data, data);
    if (problem) throw new Error(`${problem}.`);
    const room = {
      game: game.id,
      level: ruleset.levelId,
      public: options.public ?? false,
      bots,
      skill,
      settings,
      data,
      players,
      locked,
    };
    this.server = new VirtualServer(this.clock, {
      ruleset,
      options: room,
      seed,
      alarmMs,
      rulesetFor: rules,
      screen,
      onFinish: options.onFinish,
      archive: options.archive,
    });
  }

  get ruleset(): Ruleset {
    return this.server.room.match.ruleset;
  }

  /** The server's world. What a test changes in it reaches the players as a rule's change would. */
  get world(): World<G> {
    return this.server.room.match.sim.world as unknown as World<G>;
  }

  /** Adds a player, who will be in once enough time has been run. */
  dial(options: PlayerOptions = {}): VirtualPlayer<G> {
    const random = Random.seeded(this.#seed, this.players.length + 1);
    const { account, identify = account && (() => ({ account })) } = options;
    const player = new VirtualPlayer(
      this.#games[0] as Game<G>,
      this.server.dial(options.place, identify),
      this.clock,
      random,
      options,
      (id) => this.#find(id),
    );
    this.players.push(player);
    return player;
  }

  /** Adds a player, and runs until they have their first frame. */
  join(options: PlayerOptions = {}): VirtualPlayer<G> {
    const player = this.dial(options);
    const { client } = player;
    this.until(() => client.play || client.status.state === "ended");
    if (client.status.state === "ended") throw new Error(client.status.reason);
    return player;
  }

  /** Has the host start the match, unless the game is endless, and runs until everyone sees play. */
  play(): void {
    const host = this.players.find(
      ({ client }) => client.role?.host && client.status.state === "playing",
    );
    if (this.ruleset.match) {
      const { lifecycle } = this.server.room.match.sim;
      const begun = (): boolean =>
        lifecycle.$phase === "countdown" || (this.ruleset.turns && lifecycle.$phase === "playing");
      try {
        this.until(() => lifecycle.$startable || begun());
      } catch (cause) {
        if (!(cause instanceof TimeUp)) throw cause;
        const { minPlayers } = this.ruleset.match;
        throw new Error(
          `The match cannot start: it needs ${minPlayers} players, counting bots, or is under way.`,
        );
      }
      if (lifecycle.$startable) host?.client.start();
    }
    const playing = this.players.filter(({ client }) => client.status.state === "playing");
    const sees = ({ client }: VirtualPlayer<G>): boolean =>
      client.play?.confirmed.lifecycle.$phase === "playing";
    this.until(() => this.world.phase === "playing" && playing.every(sees), 60_000);
  }

  restart(): void {
    this.server.restart();
  }

  seatOf(player: VirtualPlayer<G>): Seat<G> {
    const seat = this.world.seat(player.seatId);
    if (!seat) throw new Error("That player has no seat.");
    return seat;
  }

  /** The server's copy of a player's avatar. */
  avatarOf(player: VirtualPlayer<G>): Avatar<G> {
    const { avatar } = this.seatOf(player);
    if (!avatar) throw new Error("That player has no avatar.");
    return avatar;
  }

  run(ms: number): void {
    this.clock.run(ms);
  }

  until(condition: () => unknown, limitMs?: number): void {
    this.clock.until(condition, limitMs);
  }

  #find(id: string): Game {
    const game = this.#games.find((other) => other.id === id);
    if (!game) throw new ConfigError(`There is no game "${id}".`);
    return game;
  }
}
