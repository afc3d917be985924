import { DurableObject } from "cloudflare:workers";
import type { RoomOptions } from "../../room/options.ts";
import { REPORT_MS, type Report } from "../../room/reports/listing.ts";
import type { Listing } from "../../wire/api.ts";
import type { DirectoryRpc, Env } from "../bindings.ts";
import { createRoom } from "../calls.ts";
import { grantPermit, REGISTER, revokePermit } from "../room/permit.ts";

/** A running room has missed two reports by then. */
export const STALE_MS = 2.5 * REPORT_MS;
/** How long a seat is kept for someone who was sent to it: enough to load a game on a slow phone. */
export const PROMISE_MS = 30_000;
const MAX_LISTED = 50;

/** Stored under the room's code. */
interface Entry {
  readonly version: 1;
  /** Absent for a room that has withdrawn, but may be back before its promises run out. */
  readonly listing: Listing | undefined;
  readonly continent: string | undefined;
  readonly reportedAt: number;
  /** When each seat that quick play has promised, and nobody has yet taken, is free again. */
  readonly promises: readonly number[];
}

interface Candidate extends Entry {
  readonly code: string;
  readonly listing: Listing;
  /** Seats taken or promised. */
  readonly spoken: number;
}

/**
 * One game's public rooms. They report to it; it never calls on one that exists. One more object of
 * this class, which lists nothing, keeps the register of running rooms.
 */
export class Directory extends DurableObject<Env> implements DirectoryRpc {
  readonly #entries: Map<string, Entry>;
  /** By level, the room that is being made. */
  readonly #opening = new Map<string, Promise<void>>();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    this.#entries = new Map(ctx.storage.kv.list<Entry>());
    this.#entries.delete(REGISTER);
  }

  permit(code: string, cap: number): boolean {
    return grantPermit(this.ctx.storage, code, cap);
  }

  release(code: string): Promise<void> {
    return revokePermit(this.ctx.storage, code);
  }

  async report(code: string, continent: string | undefined, report: Report): Promise<void> {
    const promises = stillKept(this.#entries.get(code)).slice(report.arrivals);
    const { listing } = report;
    if (!listing && promises.length === 0) this.#forget(code);
    else this.#keep(code, { version: 1, listing, continent, reportedAt: Date.now(), promises });
    if ((await this.ctx.storage.getAlarm()) === null) await this.#sweepLater();
  }

  /** Those with a seat first, and then the fullest. */
  list(): (Listing & { code: string })[] {
    return this.#candidates()
      .map(({ code, listing, spoken }) => ({
        code,
        ...listing,
        open: listing.open && spoken < listing.seats,
      }))
      .sort((a, b) => Number(b.open) - Number(a.open) || b.players - a.players)
      .slice(0, MAX_LISTED);
  }

  /** Promises a seat, and returns its room's code. `options` are for a new room, if one is needed. */
  async quick(
    options: RoomOptions,
    continent: string | undefined,
    avoid: string[] = [],
  ): Promise<string> {
    const { level } = options;
    for (;;) {
      const code = this.#promiseSeat(level, continent, avoid);
      if (code) return code;
      // Everyone who comes meanwhile waits for this one room, or a rush would open one for each.
      const opening =
        this.#opening.get(level) ??
        this.#open(options, continent).finally(() => this.#opening.delete(level));
      this.#opening.set(level, opening);
      await opening;
    }
  }

  /** Sweeps, so that a game which nobody plays stores nothing. */
  override async alarm(): Promise<void> {
    for (const [code, entry] of this.#entries) if (isStale(entry)) this.#forget(code);
    if (this.#entries.size > 0) await this.#sweepLater();
    else await this.ctx.storage.deleteAll();
  }

  #promiseSeat(level: string, continent: string | undefined, avoid: string[]): string | undefined {
    const near = (room: Candidate): number => Number(room.continent === continent);
    const best = this.#candidates()
      .filter(({ code }) => !avoid.includes(code))
      .filter(
        ({ listing, spoken }) => listing.level === level && listing.open && spoken < listing.seats,
      )
      .sort((a, b) => near(b) - near(a) || b.spoken - a.spoken)
      .at(0);
    if (!best) return undefined;
    const { code, spoken: _, ...entry } = best;
    this.#keep(code, { ...entry, promises: [...stillKept(entry), Date.now() + PROMISE_MS] });
    return code;
  }

  async #open(options: RoomOptions, continent: string | undefined): Promise<void> {
    const code = await createRoom(this.env, options, continent, { remote: true });
    if (!this.#entries.has(code)) throw new Error(`The new room ${code} did not report.`);
  }

  #candidates(): Candidate[] {
    return [...this.#entries].flatMap(([code, entry]) => {
      const { listing } = entry;
      if (!listing || isStale(entry)) return [];
      return { ...entry, code, listing, spoken: listing.players + stillKept(entry).length };
    });
  }

  #keep(code: string, entry: Entry): void {
    this.#entries.set(code, entry);
    this.ctx.storage.kv.put(code, entry);
  }

  #forget(code: string): void {
    if (this.#entries.delete(code)) this.ctx.storage.kv.delete(code);
  }

  #sweepLater(): Promise<void> {
    return this.ctx.storage.setAlarm(Date.now() + 2 * STALE_MS);
  }
}

function stillKept(entry: Entry | undefined): number[] {
  const now = Date.now();
  return entry?.promises.filter((until) => until > now) ?? [];
}

function isStale({ reportedAt }: Entry): boolean {
  return Date.now() - reportedAt >= STALE_MS;
}
