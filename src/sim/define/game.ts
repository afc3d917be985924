import type { Size } from "../maths/collision.ts";
import { type ConfigSource, NO_CONFIG } from "./config.ts";
import type {
  Arrival,
  Avatar,
  AvatarKind,
  CommandName,
  CommandValues,
  Complete,
  Controls,
  Declaration,
  Entity,
  EventName,
  Globals,
  Initial,
  Input,
  KindName,
  Mover,
  Seat,
  Setup,
  Surroundings,
  Typed,
  Types,
  World,
} from "./types.ts";

export interface KindRules<G extends Types, K extends KindName<G>> {
  /** Advances one entity from its own fields. Every client runs it too, so it costs no bytes. */
  move?(entity: Mover<G, K>, world: Surroundings<G>): void;
  /** The body that touches, centred on x and y: a disc or a box. A disc meets a box as a square. */
  radius?: number | ((entity: Mover<G, K>, world: Surroundings<G>) => number);
  box?: Size | ((entity: Mover<G, K>, world: Surroundings<G>) => Size);
  /** By the other's kind: resolves two bodies that met at any moment of this tick's `move`. */
  touch?: {
    readonly [Other in KindName<G>]?: (
      entity: Entity<G, K>,
      other: Entity<G, Other>,
      world: Surroundings<G>,
    ) => void;
  };
  /** Turns too sharply to guess ahead, so others see it a moment late but never wrong. */
  sharp?: boolean;
  /** What `control` adds is drawn as a shot, unless it is put down like a mine or a wall. */
  placed?: boolean;
  /** A change of position longer than this is drawn as a jump, not a glide. 120 by default. */
  snapDistance?: number;
  /** The fastest that a correction may move it, in units a second. Another's avatar eases to half of that. */
  correctionSpeed?: number;
  /**
   * A `touch` between two foreseen kinds is run by every client, as `move` is, so it shows at once
   * and costs no bytes. It may read only what everyone is told, and nothing may hide such a kind.
   */
  foreseen?: boolean;
  /** Hides the whole entity from a viewer, who has no seat if only watching. Owners always see. */
  visible?(entity: Entity<G, K>, viewer: Seat<G> | undefined, world: World<G>): boolean;
}

export interface MatchSettings {
  readonly minPlayers: number;
  readonly lateJoin: boolean;
  readonly countdownMs: number;
  readonly longestWaitMs: number;
}

export interface InterestSettings {
  /** How far to each side of an avatar its player can see. */
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** The fastest that two things approach, in units a second. The area is widened to allow for it. */
  readonly closingSpeed?: number;
  /** In a crowd a viewer holds only this many of the nearest entities. 150 by default. */
  readonly maxEntities?: number;
}

export interface RoomSettings {
  readonly seats: number;
  /** How many of the seats humans may take; all by default. */
  readonly humans?: number;
  /** A lower limit for a project whose wrangler.toml has no relays, where one object holds every socket. */
  readonly humansWithoutRelays?: number;
  /** How many bots join a lone human unless the room's creator says otherwise. */
  readonly bots?: number;
  /** Ticks a second, 60 by default. */
  readonly tickRate?: number;
  /** Frames a second, 30 by default and at most the tick rate. */
  readonly frameRate?: number;
  /** On a slow line, a player's own input is drawn up to this late, so that less is guessed. None by default. */
  readonly inputDelayMs?: number;
  /** Without this the game is endless. */
  readonly match?: Partial<MatchSettings>;
  /** Without this everyone is told of everything. */
  readonly interest?: InterestSettings;
  /** What becomes of the avatar of a player who is away; it is withdrawn by default. */
  readonly away?: "withdraw" | "bot" | "stay";
  /** How long the seat of a player who has gone is held: a minute by default, and at most as long as the link lasts. */
  readonly holdMs?: number;
  /** False to have no replays and no clips. */
  readonly replays?: boolean;
  /** Events to mark on a replay's bar, besides each rise in a seat's score. */
  readonly marks?: readonly string[];
}

export const SKILLS = ["easy", "normal", "hard"] as const;
export type Skill = (typeof SKILLS)[number];

/** What makes a bot fallible. */
export interface Wits {
  readonly skill: Skill;
  /** Radians to add to its aim, drawn afresh for each thought. */
  readonly aimError: number;
  /** How long its input is held before it thinks again: its reaction time, unless the bot sets this. */
  holdTicks: number;
}

/**
 * The compiler lets a function return members that nobody asked for, so a misspelt field would pass
 * for one that was left out. This refuses each of the `Given` names that is not one of `Allowed`'s.
 * Having a literal among the values also stops a returned choice from being widened to `string`.
 */
type Only<Allowed, Given extends string> = Partial<Allowed> & {
  [Name in Given]?: (Name extends keyof Allowed ? Allowed[Name] : never) | "no such field";
};

type InTurns<G extends Types, Then, Else> = [AvatarKind<G>] extends [never] ? Then : Else;

/** One command, by its name, or nothing if the bot has no move to make. */
type BotMove<G extends Types> =
  | { [C in CommandName<G>]: { readonly [Name in C]: CommandValues<G, C> } }[CommandName<G>]
  | undefined;

/** `Spawned` and `Pressed` are inferred: the names that `spawn` and `bot` return. */
export interface Hooks<G extends Types, Spawned extends string, Pressed extends string> {
  kinds?: { readonly [K in KindName<G>]?: KindRules<G, K> };
  /** Events that only their subject's owner is told of, or nobody. */
  audiences?: { readonly [E in EventName<G>]?: "owner" | "server" };
  /**
   * Events that cannot be taken back, such as a death or a goal. A client does not guess at the `move`
   * or `touch` that emits one, but waits for the server, unless it concerns its own avatar and no other.
   */
  outcomes?: readonly EventName<G>[];
  /** Fills an empty world: at each countdown, or once in an endless game. */
  start?(world: World<G>): void;
  join?(seat: Seat<G>, world: World<G>, arrival: Arrival<G>): void;
  /** The seat is already gone from `world.seats`; its avatar is removed afterwards. */
  leave?(seat: Seat<G>, world: World<G>): void;
  /** Asked every tick for each seat with no avatar. Returns the new avatar's fields, or nothing yet. */
  spawn?(seat: Seat<G>, world: World<G>): Only<Initial<G, AvatarKind<G>>, Spawned> | undefined;
  /** Applies a player's input to their avatar, every tick. Outside play the input is at rest. */
  control?(me: Avatar<G>, input: Readonly<Input<G>>, world: Controls<G>): void;
  /** Everything else, every tick of play, or after every move: hits, pick-ups, the score, the win. */
  rules?(world: World<G>): void;
  bot?(
    me: InTurns<G, Seat<G>, Avatar<G>>,
    world: World<G>,
    wits: Wits,
  ): Only<Input<G>, Pressed> | InTurns<G, BotMove<G>, never>;
  /** By a `tick()` field of the globals: runs in play once that tick has come, and the field is 0 again. */
  timers?: { readonly [Name in keyof Globals<G>]?: (world: World<G>) => void };
  /** Sees each line of chat first, and returns false to keep it from being shown. A spectator has no seat. */
  chat?(seat: Seat<G> | undefined, text: string, world: World<G>): boolean | undefined;
  commands?: {
    readonly [C in CommandName<G>]: (
      seat: Seat<G>,
      values: CommandValues<G, C>,
      world: World<G>,
    ) => void;
  };
}

type OrFromSetup<T, Config, Level> = T | ((setup: Setup<Config, Level>) => T);

type TypesFor<Declared, Config, Level> = Types<
  Extract<Complete<Declared>, Declaration>,
  Config,
  Level
>;

/** A game with an avatar must have these two hooks. */
type Demands<Declared> = Declared extends { readonly avatar: string }
  ? { spawn: NonNullable<unknown>; control: NonNullable<unknown> }
  : { spawn?: undefined; control?: undefined };

export interface Definition<
  Declared extends Partial<Declaration>,
  Config,
  Level,
  Spawned extends string = never,
  Pressed extends string = never,
> extends Hooks<TypesFor<NoInfer<Declared>, NoInfer<Config>, NoInfer<Level>>, Spawned, Pressed> {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly config?: ConfigSource<Config>;
  /** By id. The first is the default. */
  levels?(config: Config): Readonly<Record<string, Level>>;
  readonly room: OrFromSetup<RoomSettings, NoInfer<Config>, NoInfer<Level>>;
  readonly fields: OrFromSetup<Declared, Config, Level>;
}

/** A game as the engine takes it. Its own types are kept only for its drawing and its tests. */
export interface Game<G extends Types = Types>
  extends Definition<Declaration, unknown, unknown>,
    Typed<G> {
  readonly config: ConfigSource<unknown>;
  levels(config: unknown): Readonly<Record<string, unknown>>;
  readonly spawn: NonNullable<Hooks<Types, never, never>["spawn"]>;
  readonly control: NonNullable<Hooks<Types, never, never>["control"]>;
}

const DEFAULTS: Pick<Game, "config" | "levels" | "spawn" | "control"> = {
  config: NO_CONFIG,
  levels: () => ({ main: {} }),
  spawn: () => undefined,
  control() {},
};

export function defineGame<
  const Declared extends Partial<Declaration> & { readonly avatar?: keyof Declared["kinds"] },
  Config = unknown,
  Level = unknown,
  Spawned extends string = never,
  Pressed extends string = never,
>(
  definition: Definition<Declared, Config, Level, Spawned, Pressed> & Demands<NoInfer<Declared>>,
): Game<TypesFor<Declared, Config, Level>> {
  if (!/^[a-z][a-z0-9-]*$/.test(definition.id)) {
    throw new Error(
      `A game's id is a lower-case letter, and then any more of them, digits and dashes, not "${definition.id}".`,
    );
  }
  const game: unknown = { ...DEFAULTS, ...definition };
  return game as Game<TypesFor<Declared, Config, Level>>;
}
