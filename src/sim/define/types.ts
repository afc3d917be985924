// What a game's hooks see, all inferred from the fields that the game declares.

import type { Point } from "../maths/exact.ts";
import type { Random } from "../maths/random.ts";
import type { Audience, Field, Fields } from "./fields.ts";
import type { Grid, ReadonlyGrid } from "./grid.ts";

export const PHASES = ["waiting", "countdown", "playing", "results"] as const;
export type Phase = (typeof PHASES)[number];

export interface Declaration {
  /** The kind that players control. */
  readonly avatar: string;
  readonly input: Fields;
  readonly kinds: { readonly [kind: string]: Fields };
  readonly globals?: Fields;
  readonly seat?: Fields;
  readonly events?: { readonly [event: string]: Fields };
  readonly commands?: { readonly [command: string]: Fields };
  /** What the owner's code may say of a player, and of a room. */
  readonly profile?: Fields;
  readonly data?: Fields;
}

type Nothing = Record<never, never>;

/** A game of turns has no avatar and no input. This fills those in, so that all the types below serve both sorts. */
export type Complete<Declared> = Declared extends { readonly avatar: string }
  ? Declared
  : Declared & { readonly avatar: never; readonly input: Nothing; readonly kinds: Nothing };

export interface Setup<Config, Level> {
  readonly config: Config;
  readonly level: Level;
}

/** The one type parameter that everything below takes. */
export interface Types<Declared = Declaration, Config = unknown, Level = unknown> {
  readonly fields: Declared;
  readonly config: Config;
  readonly level: Level;
}

declare const types: unique symbol;

/** Remembers a game's types. Nothing of it exists at run time. */
export interface Typed<G> {
  readonly [types]?: G;
}

/** From a game or its fields: `type Tag = TypesOf<typeof fields>`, then `World<Tag>`. */
export type TypesOf<Source> = Source extends (setup: Setup<infer Config, infer Level>) => infer D
  ? Types<Complete<D>, Config, Level>
  : Source extends Declaration
    ? Types<Source>
    : Source extends { readonly id: string } & Typed<infer G>
      ? G
      : Source extends Partial<Declaration>
        ? Types<Complete<Source>>
        : Source extends Typed<infer G>
          ? G
          : never;

/**
 * The same members as one nameless object, so that an error shows `{ x: number; y: number }` and
 * not the whole declaration that they came from. The `& {}` is what makes the compiler drop the name.
 */
type Spelt<T> = { [Name in keyof T]: T[Name] } & {};

/** Likewise for keys: an error shows `"runner" | "coin"`. */
type Names<T> = [T] extends [unknown] ? keyof T & string : never;

/** Members that errors list last, so that their own long types cannot crowd out the fields. */
type Last<T> = { readonly [Name in keyof T & string]: T[Name] };

type Values<Declared, Seen extends Audience = Audience> = {
  -readonly [Name in keyof Declared as Declared[Name] extends Field<unknown, Seen>
    ? Name
    : never]: Declared[Name] extends Field<infer Value> ? Value : never;
} & {};

/** To be read and not written, down to a grid's cells. */
export type Sealed<T> = {
  readonly [Name in keyof T]: T[Name] extends Grid<infer Value> ? ReadonlyGrid<Value> : T[Name];
} & {};

type Part<G extends Types, Name extends keyof Declaration> = G["fields"] extends {
  readonly [Key in Name]: infer Declared;
}
  ? Declared
  : Record<never, never>;

type Kinds<G extends Types> = G["fields"]["kinds"];
export type KindName<G extends Types> = Names<Kinds<G>>;
export type AvatarKind<G extends Types> = G["fields"]["avatar"] & KindName<G>;
export type InputName<G extends Types> = Names<Input<G>>;
export type EventName<G extends Types> = Names<Part<G, "events">>;
export type CommandName<G extends Types> = Names<Part<G, "commands">>;

export type Input<G extends Types> = Values<G["fields"]["input"]>;
export type Globals<G extends Types> = Values<Part<G, "globals">>;
export type Initial<G extends Types, K extends KindName<G>> = Partial<Values<Kinds<G>[K]>>;
export type EventValues<G extends Types, E extends EventName<G>> = Values<Part<G, "events">[E]>;
export type CommandValues<G extends Types, C extends CommandName<G>> = Values<
  Part<G, "commands">[C]
>;

export interface Identified {
  readonly id: number;
}

/** An entity as every client knows it, which is all that `move` may depend on. */
export type Mover<G extends Types, K extends KindName<G>> = Spelt<
  Values<Kinds<G>[K], "all"> & Identified
>;

interface EntityBasics<Kind> extends Identified {
  readonly kind: Kind;
  /** False once removed. */
  readonly exists: boolean;
}

/** Its `owner` is the seat that it belongs to, while that seat is taken. */
export type Entity<G extends Types, K extends KindName<G> = KindName<G>> = {
  [Name in K]: Spelt<
    EntityBasics<Name> & Values<Kinds<G>[Name]> & Last<{ owner: Seat<G> | undefined }>
  >;
}[K];

export type Avatar<G extends Types> = Entity<G, AvatarKind<G>>;

interface SeatBasics extends Identified {
  readonly name: string;
  readonly bot: boolean;
  readonly host: boolean;
  /** Its player has been out of touch for a few seconds. */
  readonly away: boolean;
  score: number;
}

export type Seat<G extends Types> = Spelt<
  Values<Part<G, "seat">> & SeatBasics & Last<{ avatar: Avatar<G> | undefined }>
>;

/** What `join` is told of whoever sits down. */
export interface Arrival<G extends Types> {
  /** From the owner's `authenticate`. Fields that it left out, and all of a bot's, are at their defaults. */
  readonly profile: Readonly<Values<Part<G, "profile">>>;
  /** The seat that they gave up earlier in the match. Its score is carried over. */
  readonly former: Seat<G> | undefined;
}

/** What `move` and `touch` may use. They also run on clients, which know only part of the world. */
export interface Surroundings<G extends Types> extends Setup<G["config"], G["level"]> {
  readonly tick: number;
  /** Seconds per tick. */
  readonly dt: number;
  readonly phase: Phase;
  /** The tick at which this phase began. */
  readonly phaseStart: number;
  /** Of the match, from 1. */
  readonly round: number;
  readonly globals: Sealed<Values<Part<G, "globals">, "all">>;
  /** How many whole ticks last about `ms`. */
  ticks(ms: number): number;
  remove(entity: Identified): void;
  /** Tells those who can see `subject`, or everyone if it is null, that something happened. */
  emit<E extends EventName<G>>(
    event: E,
    subject: Identified | null,
    values?: Partial<EventValues<G, E>>,
  ): void;
}

/**
 * What `control` may use. Its spawns and its randomness are predicted by the player's own client, and
 * for it the searches find only what that player can see, in order of id.
 */
export interface Controls<G extends Types> extends Surroundings<G> {
  readonly random: Random;
  add<K extends KindName<G>>(kind: K, values: Initial<G, K>): Entity<G, K>;
  /** The list does not change as entities come and go; see `exists`. */
  all<K extends KindName<G>>(kind: K): readonly Entity<G, K>[];
  get<K extends KindName<G>>(kind: K, id: number): Entity<G, K> | undefined;
  /** Those whose centre is within `radius` of `point`. */
  near<K extends KindName<G>>(kind: K, point: Point, radius: number): Entity<G, K>[];
  /** The nearest within `radius` that passes `accept`, which must change nothing. */
  nearest<K extends KindName<G>>(
    kind: K,
    point: Point,
    radius: number,
    accept?: (entity: Entity<G, K>) => boolean,
  ): Entity<G, K> | undefined;
}

/** What hooks that run only on the server may use. */
export interface World<G extends Types> extends Controls<G> {
  readonly globals: Globals<G> & Surroundings<G>["globals"];
  /** What the owner's code gave the room when it made it. */
  readonly data: Readonly<Values<Part<G, "data">>>;
  readonly seats: readonly Seat<G>[];
  /** Seats that were given up during this match, as they were then, until their players sit again. */
  readonly departed: readonly Seat<G>[];
  add<K extends KindName<G>>(kind: K, values: Initial<G, K>, owner?: Seat<G>): Entity<G, K>;
  seat(id: number): Seat<G> | undefined;
  /** Where `entity` was on that player's screen, or undefined if it had not appeared there yet. */
  asSeenBy(seat: Seat<G>, entity: Identified): Point | undefined;
  /**
   * Ends the match and fixes its result. `placeOf` gives each seat its place, from 1, which ties and
   * team-mates share; without it they go by score. `seats` are those to list: all that are taken,
   * unless it says otherwise.
   */
  finish(placeOf?: (seat: Seat<G>) => number, seats?: readonly Seat<G>[]): void;
  /** Once this hook returns, the match goes back to its countdown and `start`, keeping the scores. */
  nextRound(): void;
  /** Ends a command's hook, or `chat`, there and then, and tells its sender why. Nothing is undone, so check first. */
  refuse(reason: string): never;
}
