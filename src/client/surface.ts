// What `edgecade/client` promises. Our own page is built on the same objects.

import type { Game } from "../sim/define/game.ts";
import type { CommandName, CommandValues, Input, Phase, Types } from "../sim/define/types.ts";
import type { GameSummary, Naming, PublicRoom, RoomLink, RoomStatus } from "../wire/api.ts";
import type { BotChoice, ChatLine, GameChoice, Person, Role } from "../wire/messages.ts";
import type { ReplayListing, ReplayNews } from "../wire/replays.ts";
import type { Lag } from "./net/lag.ts";
import type { Answer } from "./net/outbox.ts";
import type { Status } from "./net/status.ts";
import type { Token } from "./net/token.ts";
import type { SceneResult } from "./scene/result.ts";
import type { Scene } from "./scene/scene.ts";

/** Who the player is. */
export interface LobbyOptions {
  /** For the server's `authenticate`. A function is asked afresh on each dial. */
  readonly token?: Token;
  /** A secret of 16 to 64 letters and digits that makes this the same player each time. */
  readonly key?: string | undefined;
  /** From another origin, send cookies with HTTP calls too. The server must list it by name. */
  readonly cookies?: boolean | undefined;
}

export interface JoinOptions<G extends Types = Types> {
  /** The games that the room may be playing, or a function that loads one by its id. */
  readonly games: readonly Game<G>[] | ((id: string) => Game<G> | PromiseLike<Game<G>>);
  readonly name?: string | undefined;
  /** Never take a seat. */
  readonly watch?: boolean | undefined;
  /** Simulates a slow line. The object is read for each message, so it may be changed. */
  readonly lag?: Partial<Lag> | undefined;
  /** A frame has come. In a game of turns, this is when to draw. */
  onFrame?(): void;
  /** Any request has been refused, even one that was done once and undone by a restart. */
  onRefused?(reason: string): void;
}

export interface ConnectOptions<G extends Types> extends LobbyOptions, JoinOptions<G> {}

export interface QuickChoice {
  readonly game: string;
  readonly level?: string | undefined;
  /** Codes of rooms to pass over. */
  readonly avoid?: readonly string[] | undefined;
}

/** One server, as one player sees it. Each promise rejects with an error that has a `code`. */
export interface Lobby {
  /** Where the server's routes begin, with no slash at the end. */
  readonly address: string;
  games(): Promise<GameSummary[]>;
  /** The public ones. */
  rooms(game?: string): Promise<PublicRoom[]>;
  /** `room` is a code or a link, here and in `join`. */
  room(room: string): Promise<RoomStatus>;
  /** Newest first. */
  replays(room: string): Promise<ReplayListing[]>;
  create(choice: GameChoice & { readonly public?: boolean }): Promise<RoomLink>;
  /** A public room with a seat, which is set aside for the caller. */
  quickPlay(choice: QuickChoice): Promise<RoomLink>;
  /** What a room would call this player, who wishes for that name or for none. */
  name(wish?: string): Promise<Naming>;
  /** Returns at once. The client's status tells how it goes. */
  join<G extends Types>(room: string, options: JoinOptions<G>): Headless<G>;
}

/** A player or a spectator in a room. It predicts, interpolates and redials by itself. */
export interface Headless<G extends Types = Types> {
  readonly status: Status;
  /** Who the room takes this player for, once it has let them in. */
  readonly role: Role | undefined;
  /** Kept up to date only after `listPeople(true)`. */
  readonly people: readonly Person[];
  /** The latest lines, oldest first. */
  readonly chat: readonly ChatLine[];
  /** The ids of what is being played. */
  readonly game: string | undefined;
  readonly level: string | undefined;
  readonly phase: Phase | undefined;
  /** Whether the host may start a match. */
  readonly startable: boolean;
  /** During the results. */
  readonly result: SceneResult<G> | undefined;
  /** In a room that records: the ids of its latest replay, and of the clip that this player saved. */
  readonly replays: ReplayNews | undefined;
  /** Calls `listener` now, and when any of the above changes. Returns a function that stops that. */
  subscribe(listener: (client: Headless<G>) => void): () => void;

  /** What a page would draw now. */
  scene(): Scene<G> | undefined;
  /**
   * Sets the whole input; fields left out are at rest. `drifting` says that it changes only by a
   * mouse that nobody is using, which keeps no room awake.
   */
  setInput(input: Partial<Input<G>>, drifting?: boolean): void;
  command<C extends CommandName<G>>(name: C, values: CommandValues<G, C>): Promise<Answer>;
  /** Follows that seat's avatar while having none of its own. */
  follow(seat: number): void;
  say(text: string): Promise<Answer>;
  rename(name: string): Promise<Answer>;
  /** Gives up the seat to become a spectator, or asks for a seat again. */
  setWatching(watch: boolean): Promise<Answer>;
  /** In an endless game, saves the last 30 s. Its id follows, in `replays`. */
  clip(): Promise<Answer>;
  listPeople(on: boolean): void;
  /** Has a room that is asleep play on, as any input does. */
  wake(): void;
  /** While reconnecting: tries now, without waiting its turn. */
  redial(): void;

  /** For the host: starts a match. */
  start(): Promise<Answer>;
  /** For the host: leaves the results for the waiting room. */
  continue(): Promise<Answer>;
  /** For the host. It ends the match. */
  changeGame(choice: GameChoice): Promise<Answer>;
  /** For the host. */
  setBots(choice: BotChoice): Promise<Answer>;
  /** For the host: puts a person's `player` out of the room. */
  remove(player: string): Promise<Answer>;

  /** Gives up the seat and hangs up. */
  leave(): Promise<Answer>;
  /** Only hangs up, so the room holds the seat for a while. */
  close(): void;
}
