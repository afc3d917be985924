// All that is stored for one player, and when each part of it expires.

import { clamp } from "../sim/maths/exact.ts";
import type { Contact, Invitation, Line, Standing } from "../wire/buddies.ts";
import * as limits from "./limits.ts";

export interface Entry {
  readonly standing: Standing;
  readonly since: number;
  name: string;
  /** Set until the other's object has heard of this standing. Only that keeps a `none` here. */
  owedSince?: number | undefined;
  invitation?: (Invitation & { readonly until: number }) | undefined;
}

type Deed = keyof typeof limits.PER_MINUTE;
type StoredLine = Line & { readonly player: string; readonly at: number };

export interface StoredBook {
  readonly version: 1;
  readonly player: string;
  name: string;
  /** When the player last came by, to the day. Null if they have never used buddies. */
  usedAt: number | null;
  entries: Record<string, Entry>;
  lines: StoredLine[];
  spent: Partial<Record<Deed, { readonly since: number; count: number }>>;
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

  /** Nothing, if there is nothing worth keeping. */
  get stored(): StoredBook | undefined {
    return this.used || this.#entries.length > 0 ? this.#data : undefined;
  }

  get used(): boolean {
    return this.#data.usedAt !== null;
  }

  get name(): string {
    return this.#data.name;
  }

  /** Keeps the book from now on. The date moves once a day, since each move is a row written. */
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

  get owed(): string[] {
    return this.#entries.filter(([, e]) => e.owedSince !== undefined).map(([id]) => id);
  }

  /** A change of standing replaces the entry, so that a call in flight can tell it is out of date. */
  set(player: string, standing: Standing, name = ""): void {
    const old = this.get(player);
    if (standing === this.standing(player)) return;
    const { owedSince } = old ?? {};
    const entry = { standing, since: this.#now(), name: old?.name || name, owedSince };
    this.#data.entries[player] = entry;
    this.#data.lines = this.#data.lines.filter((line) => line.player !== player);
    if (owedSince === undefined) this.settle(player);
  }

  /** A change made on this side, which the other has yet to hear of. */
  decide(player: string, standing: Standing, name = ""): void {
    this.set(player, standing, name);
    this.#data.entries[player] ??= { standing, since: this.#now(), name };
    this.#data.entries[player].owedSince ??= this.#now();
  }

  settle(player: string): void {
    const entry = this.get(player);
    if (entry?.standing === "none") delete this.#data.entries[player];
    else if (entry) entry.owedSince = undefined;
  }

  /** Returns false if this minute's allowance is used up. */
  spend(deed: Deed): boolean {
    const now = this.#now();
    const last = this.#data.spent[deed];
    const spent = last && now - last.since < limits.MINUTE_MS ? last : { since: now, count: 0 };
    if (spent.count >= limits.PER_MINUTE[deed]) return false;
    spent.count++;
    this.#data.spent[deed] = spent;
    return true;
  }

  write(player: string, id: string, text: string, mine: boolean): void {
    const { lines } = this.#data;
    // A call that is retried may arrive twice.
    if (lines.some((line) => line.id === id)) return;
    lines.push({ player, id, text, mine, unread: !mine, at: this.#now() });
    const theirs = this.#lines(player);
    if (theirs.length > limits.LINES_PER_BUDDY) lines.splice(lines.indexOf(theirs[0]), 1);
    if (lines.length > limits.MAX_LINES) lines.shift();
  }

  markRead(player: string): void {
    for (const line of this.#lines(player)) line.unread = false;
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
        invitation: to && { id: to.id, game: to.game, room: to.room },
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

  #lines(player: string): StoredLine[] {
    return this.#data.lines.filter((line) => line.player === player);
  }
}
