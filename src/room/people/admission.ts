// Whether a room has a place for one more.

import { RateLimiter } from "../../base/rate.ts";
import { MAX_SPECTATORS, NEWCOMER_EVERY_MS } from "../limits.ts";
import type { Room } from "../room.ts";
import type { Member } from "./members.ts";
import type { Refusal } from "./peer.ts";

export const NO_MORE_WATCHERS = `This room already has ${MAX_SPECTATORS} people watching.`;

export class Admission {
  readonly #room: Room;
  #newcomers: { readonly capacity: number; readonly allowance: RateLimiter } | undefined;

  constructor(room: Room) {
    this.#room = room;
  }

  /** In members. */
  get capacity(): number {
    return this.#room.match.ruleset.humans + MAX_SPECTATORS;
  }

  /** Makes a place for a new member, or says why there is none. */
  admit(watching: boolean): Refusal | undefined {
    const { capacity } = this;
    if (this.#newcomers?.capacity !== capacity) {
      const allowance = new RateLimiter({ burst: 2 * capacity, everyMs: NEWCOMER_EVERY_MS });
      this.#newcomers = { capacity, allowance };
    }
    if (!this.#newcomers.allowance.take(this.#room.platform.now())) {
      return { why: "retry", reason: "Too many people are joining at once." };
    }
    if (watching && !this.admitWatcher()) return { why: "full", reason: NO_MORE_WATCHERS };
    if (this.#makePlace(capacity, () => true)) return undefined;
    return { why: "full", reason: `Every seat is taken, and ${MAX_SPECTATORS} more are watching.` };
  }

  /** Those who only came to look are counted apart, so that they cannot shut players out. */
  admitWatcher(): boolean {
    return this.#makePlace(MAX_SPECTATORS, (member) => member.watching);
  }

  /** A place that is held for someone with no seat is given up for someone who is here. */
  #makePlace(most: number, counts: (member: Member) => boolean): boolean {
    const room = this.#room;
    if (room.members.size < most) return true;
    const counted = room.members.all.filter(counts);
    if (counted.length < most) return true;
    const spare = (member: Member): boolean => member.droppedAt !== null && member.seat === 0;
    // A sleeping room does not look for dead sockets until it needs their places.
    if (!counted.some(spare)) room.callRoll();
    const leaver = counted.find(spare);
    if (leaver) room.remove(leaver);
    return leaver !== undefined;
  }
}
