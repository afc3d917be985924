import { numbered } from "./names.ts";

export const HOLD_MS = 60_000;
/** Longer, because phones close the socket of whoever switches apps to paste the link. */
export const HIDDEN_HOLD_MS = 5 * 60_000;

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

/** The people in a room, in the order that they came. */
export class Members {
  #all: Member[];

  constructor(saved: Member[] = []) {
    this.#all = saved;
  }

  get all(): readonly Member[] {
    return this.#all;
  }

  /** The role belongs to whoever has been here longest, which at first is the room's creator. */
  get host(): Member | undefined {
    return this.#all.find((member) => !member.watching);
  }

  /** A known tab resumes. Otherwise a key takes back a place of its own that has no socket. */
  returning(player: string, tab: string): Member | undefined {
    const own = this.#all.filter((member) => member.player === player);
    return (
      own.find((member) => member.tab === tab) ?? own.find((member) => member.droppedAt !== null)
    );
  }

  add(player: string, tab: string, name: string): Member {
    const member: Member = {
      player,
      tab,
      name: "",
      seat: 0,
      watching: false,
      hiddenAt: null,
      droppedAt: null,
    };
    this.rename(member, name);
    this.#all.push(member);
    return member;
  }

  rename(member: Member, name: string): void {
    const others = this.#all.filter((other) => other !== member);
    member.name = numbered(name, new Set(others.map((other) => other.name)));
  }

  remove(member: Member): void {
    this.#all = this.#all.filter((other) => other !== member);
  }

  /** Those whose place has been held for as long as it may be. */
  expired(now: number): Member[] {
    return this.#all.filter(({ hiddenAt, droppedAt }) => {
      if (droppedAt === null) return false;
      return now >= Math.max(droppedAt + HOLD_MS, (hiddenAt ?? -Infinity) + HIDDEN_HOLD_MS);
    });
  }
}
