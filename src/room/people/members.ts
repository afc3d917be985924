import { Names } from "../../base/names.ts";
import { HIDDEN_HOLD_MS, HOLD_MS, HOST_GRACE_MS } from "../limits.ts";

/** One tab's place in a room. It outlives any one socket, and is saved in checkpoints. */
export interface Member {
  readonly player: string;
  tab: string;
  name: string;
  /** 0 while they have none. */
  seat: number;
  /** Came only to look. */
  watching: boolean;
  /** When their tab was hidden, while it is. */
  hiddenAt: number | null;
  /** When they lost their socket, while they have none. */
  droppedAt: number | null;
}

/** The people in a room, in the order that they came. Nobody's arrival costs a pass over the rest. */
export class Members {
  readonly #now: () => number;
  readonly #all = new Set<Member>();
  readonly #byPlayer = new Map<string, readonly Member[]>();
  readonly #names = new Names();
  #list: readonly Member[] | undefined;
  /** No held place runs out before this. */
  #expiryAt = Infinity;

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
    for (const member of this.#all) {
      const { watching, hiddenAt, droppedAt } = member;
      // One who hid the tab has most likely gone to send the link, and the room should wait.
      const gone =
        droppedAt !== null && hiddenAt === null && this.#now() - droppedAt >= HOST_GRACE_MS;
      if (!watching && !gone && !longHidden(member, this.#now())) return member;
    }
    return this.senior;
  }

  /** One for each of a player's tabs. */
  of(player: string): readonly Member[] {
    return this.#byPlayer.get(player) ?? [];
  }

  /** A known tab resumes. Otherwise a key takes back a place of its own that has no socket. */
  returning(player: string, tab: string): Member | undefined {
    const own = this.of(player);
    return (
      own.find((member) => member.tab === tab) ?? own.find((member) => member.droppedAt !== null)
    );
  }

  add(player: string, tab: string, name: string): Member {
    const fresh = { seat: 0, watching: false, hiddenAt: null, droppedAt: null };
    return this.#enter({ player, tab, name, ...fresh });
  }

  rename(member: Member, name: string): void {
    this.#names.release(member.name);
    member.name = this.#names.take(name);
  }

  /** Keeps the place of one who has lost their socket. */
  hold(member: Member, since: number = this.#now()): void {
    member.droppedAt = since;
    this.#expiryAt = Math.min(this.#expiryAt, heldUntil(member));
  }

  remove(member: Member): void {
    if (!this.#all.delete(member)) return;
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
      const until = heldUntil(member);
      if (now >= until) expired.push(member);
      // The expired count too, in case a hook that throws stops the caller halfway.
      this.#expiryAt = Math.min(this.#expiryAt, until);
    }
    return expired;
  }

  #enter(member: Member): Member {
    member.name = this.#names.take(member.name);
    this.#all.add(member);
    this.#list = undefined;
    this.#byPlayer.set(member.player, [...this.of(member.player), member]);
    return member;
  }
}

/** Such a member has no seat until their tab shows again. */
export function longHidden({ hiddenAt }: Member, now: number): boolean {
  return hiddenAt !== null && now - hiddenAt >= HIDDEN_HOLD_MS;
}

function heldUntil({ hiddenAt, droppedAt }: Member): number {
  if (droppedAt === null) return Infinity;
  return Math.max(droppedAt + HOLD_MS, (hiddenAt ?? -Infinity) + HIDDEN_HOLD_MS);
}
