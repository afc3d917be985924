// What wrangler.toml hands to the Worker and to every Durable Object. The objects appear here only
// as the methods that others may call, so a caller never imports the class that answers.

import type { Letter, Reply } from "../buddies/letters.ts";
import type { Whereabouts } from "../buddies/tabs.ts";
import type { RoomOptions } from "../room/options.ts";
import type { Label, Piece, Stored } from "../room/replays/archive.ts";
import type { Report } from "../room/reports/listing.ts";
import type { Listing, RoomStatus } from "../wire/api.ts";
import type { Charge, Total } from "./budget.ts";
import type { Summary } from "./replay/file.ts";
import type { Entry, Listed } from "./replay/ledger.ts";
import type { Variables } from "./variables.ts";

/** Cloudflare's mark of a Durable Object. Spelt out, since a project need not have Cloudflare's types. */
interface Branded {
  readonly __DURABLE_OBJECT_BRAND: never;
}

/** What a class implements. The mark comes from its base class, which such a project cannot see. */
export type Methods<Rpc> = Omit<Rpc, keyof Branded>;

export interface Env extends Variables {
  /** Named by room code. */
  readonly ROOMS: DurableObjectNamespace<RoomRpc>;
  /** Named by game id, but for the one that keeps the register of running rooms. */
  readonly DIRECTORY: DurableObjectNamespace<DirectoryRpc>;
  /** Named by public id. */
  readonly PLAYERS: DurableObjectNamespace<PlayerRpc>;
  /** Named by replay id, but for the one that keeps their ledger. Without it nothing is recorded. */
  readonly REPLAYS?: DurableObjectNamespace<ReplayRpc>;
  /** Named by room code and number. Without it a room holds all of its sockets itself. */
  readonly RELAYS?: DurableObjectNamespace<RelayRpc>;
  readonly ASSETS: Fetcher;
  /** An owner who removes one of these three removes its limit. */
  readonly ROOM_RATE?: RateLimit;
  readonly CODE_RATE?: RateLimit;
  readonly CALL_RATE?: RateLimit;
}

// For some minutes after a deploy, old objects and new ones call each other, so a method's name
// and arguments must stay as they are.

/** `onlyFor` is the room's list of who may enter, which the Worker checks and does not pass on. */
export type GuardedStatus = RoomStatus & { readonly onlyFor?: readonly string[] };

export interface RoomRpc extends Branded {
  /** Resolves to false if the code is taken. A public room then reports to its directory. */
  create(code: string, options: RoomOptions, region?: string): Promise<boolean>;
  /**
   * The same for a directory, which is given the listing and is not called back. A call is one level
   * deeper than the last that its object received, and the platform allows only so many levels.
   */
  createListed(code: string, options: RoomOptions, region?: string): Promise<Listing | false>;
  /** Nothing if there is no such room. */
  playing(): Pick<RoomOptions, "game" | "level" | "players"> | undefined;
  /** Nothing if there is no such room. */
  status(): GuardedStatus | undefined;
  /** Whether this is the owner's room of that key. If so, it takes up the list, if there is one. */
  reopen(key: string, players: readonly string[] | undefined): boolean;
  /** Nothing if there is no such room. */
  shelf(): Shelf | undefined;
  /** What buddies may be told of a player. Nothing unless they are in this room. */
  whereabouts(player: string, guest?: string): Whereabouts | undefined;
}

/** What a room's replays are listed under, and who alone may see them. */
export interface Shelf {
  readonly name: string;
  readonly players: readonly string[] | undefined;
}

export interface RelayRpc extends Branded {
  /** Has it dial its room, which has something to say. */
  summon(code: string, relay: number): void;
}

export interface ReplayRpc extends Branded {
  /** Resolves to false if the replay has been deleted, or there is no space. */
  store(label: Label, piece: Piece): Promise<Stored>;
  /** Nothing if there is no such replay. */
  summary(): Summary | undefined;
  read(): ReadableStream;
  /** For the owner. Resolves to whether there was one. */
  remove(): Promise<boolean>;
  /** For the ledger, which is not called back. */
  erase(): Promise<void>;
  // The ledger's own.
  enter(entry: Entry): boolean;
  strike(shelf: string, id: string): void;
  list(shelf: string): Listed[];
}

export interface DirectoryRpc extends Branded {
  report(code: string, region: string | undefined, report: Report): Promise<void>;
  list(): (Listing & { code: string })[];
  /** Promises a seat, and resolves to its room's code. `options` are for a new room, if needed. */
  quick(options: RoomOptions, region: string | undefined, avoid?: string[]): Promise<string>;
  /** The same, but only in a room that is already listed. */
  seat(level: string, region: string | undefined, avoid: string[]): string | undefined;
  /**
   * Whether that room may run, if at most `cap` may. Asking again renews the permit. A charge is
   * answered with the day's total too, except by a register from before budgets.
   */
  permit(code: string, cap: number, charge?: Charge): boolean | (Total & { granted: boolean });
  release(code: string, charge?: Charge): Promise<Total | undefined>;
  /** For a room that has no permit to renew. With no charge, it only reads the total. */
  charge(charge?: Charge): Total;
}

export interface PlayerRpc extends Branded {
  hear(letter: Letter): Reply;
  /** The name behind the player's personal link, if they have one. */
  card(): string | undefined;
}
