import { Names } from "../../base/names.ts";
import type { Account } from "../../base/owner.ts";
import { HIDDEN_HOLD_MS, HOLD_MS, HOST_GRACE_MS } from "../limits.ts";

/** One tab's place in a room. It outlives any one socket, and is saved in checkpoints. */
export interface Member {
  /** Their public id. */
  readonly player: string;
  /** Absent for a guest. An account has one member, which goes with it from tab to tab. */
  readonly account?: Account | undefined;
  readonly tab: string;
  /** The client that last took this place, as its hello names it. */
  readonly client: string;
  readonly name: string;
  /** 0 while they have none. */
  readonly seat: number;
  /** Came only to look. */
  readonly watching: boolean;
  /** When their tab was hidden, while it is. */
  readonly hiddenAt: number | null;
  /** When they lost their socket, while they have none. */
  readonly droppedAt: number | null;
}

/** What the match, and so the owner, knows them by. */
export function ownersId({ account, player }: Pick<Member, "account" | "player">): string {
  return account?.id ?? player;
}

/** The people in a room, in the order that they came to play. Nobody's arrival costs a pass over the rest. */
export class Members {
  /** Rises with every change, so that seats, saves and lists can tell when they are out of date. */
  revision = 0;
  readonly #now: () => number;
  readonly #all = new Set<Member>();
  readonly #byPlayer = new Map<string, readonly Member[]>();
  readonly #names = new Names();
  #list: readonly Member[] | undefined;
  /** No held place runs out before this. */
  #expiryAt = Infinity;
  #seatHoldMs = HOLD_MS;

  constructor(now: () => number, saved: readonly Member[]) {
    this.#now = now;
    for (const member of saved) {
      this.#enter(member);
      this.hold(member, member.droppedAt ?? now());
    }
  }

  get all(): readonly Member[] {
    this.#list ??= [...this.#all];
    return this.#list;
  }

  get size(): number {
    return this.#all.size;
  }

  /** The player who has been here longest, who at first is the room's creator. */
  get senior(): Member | undefined {
    for (const member of this.#all) if (!member.watching) return member;
    return undefined;
  }

  /** The senior player or, while they have been gone for a while, the next who has not. */
  get host(): Member | undefined {
    for (const member of this.#all) if (this.#now() < mayHostUntil(member)) return member;
    return this.senior;
  }

  /** Who will become the host if nothing happens but that time passes, and how soon. */
  get heir(): { readonly member: Member; readonly inMs: number } | undefined {
    let inMs = 0;
    for (const member of this.#all) {
      const until = mayHostUntil(member);
      if (until === Infinity) return inMs > 0 ? { member, inMs } : undefined;
      inMs = Math.max(inMs, until - this.#now());
    }
    return undefined;
  }

  /** How long the place of someone with a seat is held. */
  set seatHoldMs(ms: number) {
    if (ms !== this.#seatHoldMs) this.#expiryAt = 0;
    this.#seatHoldMs = ms;
  }

  /** When they lose their place, unless they come back. */
  heldUntil(member: Member): number {
    const { seat, hiddenAt, droppedAt } = member;
    if (droppedAt === null) return Infinity;
    const hiddenUntil = hiddenAt === null ? 0 : this.hiddenUntil(member);
    return Math.max(droppedAt + (seat === 0 ? HOLD_MS : this.#seatHoldMs), hiddenUntil);
  }

  /** From then on they have no seat, until their tab shows again. */
  hiddenUntil({ seat, hiddenAt }: Member): number {
    return (hiddenAt ?? Infinity) + Math.max(HIDDEN_HOLD_MS, seat === 0 ? 0 : this.#seatHoldMs);
  }

  /** One for each of a player's tabs. */
  of(player: string): readonly Member[] {
    return this.#byPlayer.get(player) ?? [];
  }

  /** The same tab, if it is known. Otherwise any place of this player's that has lost its socket. */
  returning(player: string, tab: string): Member | undefined {
    const own = this.of(player);
    return (
      own.find((member) => member.tab === tab) ?? own.find((member) => member.droppedAt !== null)
    );
  }

  add(player: string, tab: string, name: string, watching = false): Member {
    return this.#enter({
      player,
      tab,
      client: "",
      name,
      seat: 0,
      watching,
      hiddenAt: null,
      droppedAt: null,
    });
  }

  update(member: Member, changes: Partial<Member>): void {
    const wasWatching = member.watching;
    Object.assign(member, changes);
    this.revision++;
    // Whoever stops watching goes to the end of the line, for a seat and for the host's role.
    if (wasWatching && !member.watching && this.#all.delete(member)) {
      this.#all.add(member);
      this.#list = undefined;
    }
  }

  setHidden(member: Member, hidden: boolean): void {
    this.update(member, { hiddenAt: hidden ? (member.hiddenAt ?? this.#now()) : null });
  }

  rename(member: Member, name: string): void {
    this.#names.release(member.name);
    this.update(member, { name: this.#names.take(name) });
  }

  /** Keeps the place of one who has lost their socket. */
  hold(member: Member, since: number = this.#now()): void {
    this.update(member, { droppedAt: since });
    this.#expiryAt = Math.min(this.#expiryAt, this.heldUntil(member));
  }

  remove(member: Member): void {
    if (!this.#all.delete(member)) return;
    this.revision++;
    this.#list = undefined;
    this.#names.release(member.name);
    const others = this.of(member.player).filter((other) => other !== member);
    if (others.length > 0) this.#byPlayer.set(member.player, others);
    else this.#byPlayer.delete(member.player);
  }

  /** Those whose place has been held for as long as it may be. The caller must remove them. */
  expired(): Member[] {
    const now = this.#now();
    if (now < this.#expiryAt) return [];
    const expired: Member[] = [];
    this.#expiryAt = Infinity;
    for (const member of this.#all) {
      const until = this.heldUntil(member);
      if (now >= until) expired.push(member);
      // The expired count too, in case a hook that throws stops the caller halfway.
      this.#expiryAt = Math.min(this.#expiryAt, until);
    }
    return expired;
  }

  #enter(member: Member): Member {
    this.update(member, { name: this.#names.take(member.name) });
    this.#all.add(member);
    this.#list = undefined;
    this.#byPlayer.set(member.player, [...this.of(member.player), member]);
    return member;
  }
}

function mayHostUntil({ watching, hiddenAt, droppedAt }: Member): number {
  if (watching) return -Infinity;
  // One who hid the tab has most likely gone to send the link, and the room should wait.
  if (hiddenAt !== null) return hiddenAt + HIDDEN_HOLD_MS;
  return droppedAt === null ? Infinity : droppedAt + HOST_GRACE_MS;
}
