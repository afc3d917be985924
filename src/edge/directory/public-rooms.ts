// One game's public rooms, and quick play's choice among them. Rooms send reports; they are never
// polled, so listing a room does not wake it.

import type { RoomOptions } from "../../room/options.ts";
import { REPORT_MS, type Report } from "../../room/reports/listing.ts";
import type { Listing } from "../../wire/api.ts";
import { type Region, regionNamed, remoteness } from "../regions.ts";
import { REGISTER } from "./register.ts";

/** A room is dropped once it has missed two reports. */
const STALE_REPORTS = 2.5;
export const STALE_MS = STALE_REPORTS * REPORT_MS;
/** How long a seat is kept for someone who was sent to it: enough to load a game on a slow phone. */
export const PROMISE_MS = 30_000;
const MAX_LISTED = 50;

/** Stored under the room's code. */
interface Entry {
  readonly version: 1;
  /** Absent for a room that has left the list. Its promises are kept, in case it comes back. */
  readonly listing: Listing | undefined;
  readonly region?: Region | undefined;
  /** What version 0.1 stored in place of the region. */
  readonly continent?: string | undefined;
  readonly reportedAt: number;
  /** Absent for a room that reports every `REPORT_MS`. */
  readonly everyMs?: number;
  /** For each seat that quick play has promised and nobody has yet taken, when it is free again. */
  readonly promises: readonly number[];
}

interface ListedRoom extends Entry {
  readonly code: string;
  readonly listing: Listing;
  /** Seats taken or promised. */
  readonly claimed: number;
}

type CreateRoom = (
  options: RoomOptions,
  region: Region | undefined,
) => Promise<[code: string, listing: Listing]>;

export class PublicRooms {
  readonly #storage: DurableObjectStorage;
  readonly #createRoom: CreateRoom;
  readonly #entries: Map<string, Entry>;
  /** By level, the room that is being created. */
  readonly #creating = new Map<string, Promise<string>>();

  constructor(storage: DurableObjectStorage, createRoom: CreateRoom) {
    this.#storage = storage;
    this.#createRoom = createRoom;
    this.#entries = new Map(storage.kv.list<Entry>());
    this.#entries.delete(REGISTER);
  }

  async report(code: string, region: Region | undefined, report: Report): Promise<void> {
    // Each player who has arrived uses up the oldest promise.
    const promises = livePromises(this.#entries.get(code)).slice(report.arrivals);
    const { listing, everyMs } = report;
    const pace = listing && everyMs !== undefined && { everyMs };
    if (!listing && promises.length === 0) this.#forget(code);
    else
      this.#save(code, { version: 1, listing, region, reportedAt: Date.now(), promises, ...pace });
    if ((await this.#storage.getAlarm()) === null) await this.#sweepLater();
  }

  /** Rooms with a free seat come first, and among them the fullest. */
  list(): (Listing & { code: string })[] {
    return this.#listed()
      .map((room) => ({ code: room.code, ...room.listing, open: hasFreeSeat(room) }))
      .sort((a, b) => Number(b.open) - Number(a.open) || b.players - a.players)
      .slice(0, MAX_LISTED);
  }

  /** Creates at most one room. */
  async quick(options: RoomOptions, region: Region | undefined, avoid: string[]): Promise<string> {
    const { level } = options;
    for (;;) {
      const code = this.promiseSeat(level, region, avoid);
      if (code) return code;
      // Everyone who comes meanwhile waits for this one room, or a rush would create one for each.
      const theirs = this.#creating.get(level);
      if (!theirs) break;
      await theirs;
    }
    const ours = this.#create(options, region).finally(() => this.#creating.delete(level));
    this.#creating.set(level, ours);
    const created = await ours;
    // If even a new room has no seat for them, another would be no better, so they watch in this one.
    return this.promiseSeat(level, region, avoid) ?? created;
  }

  /** Drops stale rooms, so that a game which nobody plays stores nothing. Run by the alarm. */
  async sweep(): Promise<void> {
    for (const [code, entry] of this.#entries) if (isStale(entry)) this.#forget(code);
    if (this.#entries.size > 0) await this.#sweepLater();
    else await this.#storage.deleteAll();
  }

  /** Prefers the nearest region, and there the fullest room. */
  promiseSeat(level: string, region: Region | undefined, avoid: string[]): string | undefined {
    const far = (room: ListedRoom): number =>
      remoteness(region, room.region ?? regionNamed(room.continent));
    const best = this.#listed()
      .filter((room) => room.listing.level === level && hasFreeSeat(room))
      .filter(({ code }) => !avoid.includes(code))
      .sort((a, b) => far(a) - far(b) || b.claimed - a.claimed)
      .at(0);
    if (!best) return undefined;
    const { code, claimed: _, ...entry } = best;
    this.#save(code, { ...entry, promises: [...livePromises(entry), Date.now() + PROMISE_MS] });
    return code;
  }

  async #create(options: RoomOptions, region: Region | undefined): Promise<string> {
    const [code, listing] = await this.#createRoom(options, region);
    await this.report(code, region, { game: options.game, listing, arrivals: 0 });
    return code;
  }

  #listed(): ListedRoom[] {
    return [...this.#entries].flatMap(([code, entry]) => {
      const { listing } = entry;
      if (!listing || isStale(entry)) return [];
      return { ...entry, code, listing, claimed: listing.players + livePromises(entry).length };
    });
  }

  #save(code: string, entry: Entry): void {
    this.#entries.set(code, entry);
    this.#storage.kv.put(code, entry);
  }

  #forget(code: string): void {
    if (this.#entries.delete(code)) this.#storage.kv.delete(code);
  }

  #sweepLater(): Promise<void> {
    return this.#storage.setAlarm(Date.now() + 2 * STALE_MS);
  }
}

function hasFreeSeat({ listing, claimed }: ListedRoom): boolean {
  return listing.open && claimed < listing.seats;
}

function livePromises(entry: Entry | undefined): number[] {
  const now = Date.now();
  return entry?.promises.filter((until) => until > now) ?? [];
}

function isStale({ reportedAt, everyMs = REPORT_MS }: Entry): boolean {
  return Date.now() - reportedAt >= STALE_REPORTS * everyMs;
}
