// A player's book: their contacts and messages, which is all that is stored for them, and when each
// part of it expires.

import { RateLimiter, type Usage } from "../base/rate.ts";
import { clamp } from "../sim/maths/exact.ts";
import type { Contact, Invitation, Line, Standing } from "../wire/buddies.ts";
import * as limits from "./limits.ts";

export interface Entry {
  readonly standing: Standing;
  readonly since: number;
  name: string;
  /** Set until the other player has been told this standing. A `none` is deleted once they have. */
  owedSince?: number | undefined;
  /** Theirs to this player. It is not offered while it is `suspended`: they are not in that room. */
  invitation?: (Invitation & { readonly until: number; suspended?: boolean }) | undefined;
  /** The room of this player's latest invitation to them. */
  invitedTo?: string;
}

type StoredLine = Line & { readonly player: string; readonly at: number };

export interface StoredBook {
  readonly version: 1;
  readonly player: string;
  name: string;
  /** When the player was last online, to within a day. Null if they have never used buddies. */
  usedAt: number | null;
  entries: Record<string, Entry>;
  lines: StoredLine[];
  spent: Partial<Record<limits.Sendable, Usage>>;
}

function blank(player: string): StoredBook {
  return { version: 1, player, name: "", usedAt: null, entries: {}, lines: [], spent: {} };
}

export class Book {
  #data: StoredBook;
  readonly #now: () => number;

  constructor(player: string, stored: StoredBook | undefined, now: () => number) {
    if (stored && stored.version !== 1) {
      throw new Error(`Buddies stored in format ${stored.version} cannot be read by this release.`);
    }
    this.#data = stored ?? blank(player);
    this.#now = now;
  }

  /** What to store. Nothing for a player who has never used buddies and has no request waiting. */
  get stored(): StoredBook | undefined {
    return this.used || this.#entries.length > 0 ? this.#data : undefined;
  }

  get used(): boolean {
    return this.#data.usedAt !== null;
  }

  get name(): string {
    return this.#data.name;
  }

  /** Marks the book as in use. The date moves only once a day, since each move costs a write. */
  use(name: string): void {
    const { usedAt } = this.#data;
    if (usedAt === null || this.#now() - usedAt >= limits.DAY_MS) this.#data.usedAt = this.#now();
    this.#data.name = name;
  }

  get(player: string): Entry | undefined {
    return this.#data.entries[player];
  }

  standing(player: string): Standing {
    return this.get(player)?.standing ?? "none";
  }

  with(...standings: Standing[]): string[] {
    return this.#entries.filter(([, e]) => standings.includes(e.standing)).map(([id]) => id);
  }

  /** The players who have yet to be told of a change of standing. */
  get owed(): string[] {
    return this.#entries.filter(([, e]) => e.owedSince !== undefined).map(([id]) => id);
  }

  /** Replaces the entry with a new object, by which a letter in flight can tell it is out of date. */
  set(player: string, standing: Standing, name = ""): void {
    const old = this.get(player);
    if (standing === this.standing(player)) return;
    const { owedSince } = old ?? {};
    const entry = { standing, since: this.#now(), name: old?.name || name, owedSince };
    this.#data.entries[player] = entry;
    this.#data.lines = this.#data.lines.filter((line) => line.player !== player);
    if (owedSince === undefined) this.settle(player);
  }

  /** Like `set`, for a change made on this side, which the other player must be told of. */
  decide(player: string, standing: Standing, name = ""): void {
    this.set(player, standing, name);
    this.#data.entries[player] ??= { standing, since: this.#now(), name };
    this.#data.entries[player].owedSince ??= this.#now();
  }

  /** The other player knows this standing, or need not. */
  settle(player: string): void {
    const entry = this.get(player);
    if (entry?.standing === "none") delete this.#data.entries[player];
    else if (entry) entry.owedSince = undefined;
  }

  /** Counts one more of these, or returns false if this minute's are used up. */
  spend(what: limits.Sendable): boolean {
    const most = limits.PER_MINUTE[what];
    const rate = { burst: most, everyMs: limits.MINUTE_MS, refill: most };
    this.#data.spent[what] ??= { since: 0, count: 0 };
    return new RateLimiter(rate, this.#data.spent[what]).take(this.#now());
  }

  holds(player: string, id: string): boolean {
    return this.#lines(player).some((line) => line.id === id);
  }

  /** Whether one more message from this player could be kept until it is read. */
  hasRoomFor(player: string): boolean {
    const unread = this.#data.lines.filter((line) => line.unread);
    const theirs = unread.filter((line) => line.player === player);
    return theirs.length < limits.UNREAD_PER_BUDDY && unread.length < limits.MAX_LINES;
  }

  write(player: string, id: string, text: string, mine: boolean): void {
    // A letter that is retried may arrive twice.
    if (this.holds(player, id)) return;
    this.#dropRead(this.#lines(player), limits.LINES_PER_BUDDY - 1);
    this.#dropRead(this.#data.lines, limits.MAX_LINES - 1);
    this.#data.lines.push({ player, id, text, mine, unread: !mine, at: this.#now() });
  }

  markRead(player: string, upTo?: string): void {
    const lines = this.#lines(player);
    const end = upTo === undefined ? lines.length : lines.findIndex(({ id }) => id === upTo) + 1;
    for (const line of lines.slice(0, end)) line.unread = false;
  }

  /** An invitation is used up by entering its room, whichever way the player came. */
  enter(room: string): void {
    for (const [, entry] of this.#entries) {
      if (entry.invitation?.room === room) entry.invitation = undefined;
    }
  }

  expire(): void {
    const now = this.#now();
    if (now >= this.#endsAt) this.#data = blank(this.#data.player);
    this.#data.lines = this.#data.lines.filter(({ at }) => now < at + limits.LINE_MS);
    for (const [player, entry] of this.#entries) {
      if (entry.invitation && now >= entry.invitation.until) entry.invitation = undefined;
      if (now < this.#lapsesAt(entry)) continue;
      if (entry.standing === "none") this.settle(player);
      else this.decide(player, "none");
    }
  }

  /** When something next expires or is to be retried. The wait for a retry doubles each time. */
  get dueAt(): number {
    const now = this.#now();
    return Math.min(
      this.#endsAt,
      (this.#data.lines[0]?.at ?? Infinity) + limits.LINE_MS,
      ...this.#entries.flatMap(([, entry]) => [
        this.#lapsesAt(entry),
        entry.invitation?.until ?? Infinity,
        entry.owedSince === undefined
          ? Infinity
          : now + clamp(now - entry.owedSince, limits.FIRST_RETRY_MS, limits.HOUR_MS),
      ]),
    );
  }

  get contacts(): Contact[] {
    return this.#entries
      .filter(([, { standing }]) => standing !== "none")
      .map(([player, { name, standing, invitation: to }]) => ({
        player,
        name,
        standing,
        invitation: to && !to.suspended ? { id: to.id, game: to.game, room: to.room } : undefined,
        lines: this.#lines(player).map(({ id, mine, text, unread }) => ({
          id,
          mine,
          text,
          unread,
        })),
      }));
  }

  get #entries(): [string, Entry][] {
    return Object.entries(this.#data.entries);
  }

  get #endsAt(): number {
    const keptMs = this.#entries.length > 0 ? limits.BOOK_MS : limits.EMPTY_BOOK_MS;
    return (this.#data.usedAt ?? Infinity) + keptMs;
  }

  #lapsesAt({ standing, since }: Entry): number {
    if (standing === "buddy" || standing === "blocked") return Infinity;
    return since + (this.used ? limits.REQUEST_MS : limits.UNASKED_FOR_MS);
  }

  /** Drops the oldest of these lines that have been read, until at most `most` of them are left. */
  #dropRead(lines: readonly StoredLine[], most: number): void {
    const dropped = lines.filter((line) => !line.unread).slice(0, Math.max(0, lines.length - most));
    this.#data.lines = this.#data.lines.filter((line) => !dropped.includes(line));
  }

  #lines(player: string): StoredLine[] {
    return this.#data.lines.filter((line) => line.player === player);
  }
}
