// Whether a room has a place for one more, and for whom.

import type { Account } from "../../base/owner.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import { MAX_SPECTATORS } from "../limits.ts";
import type { Member } from "./members.ts";
import type { Refusal } from "./peer.ts";

export const NOT_LISTED: Refusal = { why: "refused", reason: "This room is for other players." };

/** A room with no list is for anyone. */
export function isListed(
  players: readonly string[] | undefined,
  account: Account | undefined,
): boolean {
  return !players || (account !== undefined && players.includes(account.id));
}

/** A member, if there is a place only when that one gives theirs up. */
export type Vacancy = "free" | "none" | Member;

/** In members. */
export function capacityOf({ humans }: Ruleset): number {
  return humans + MAX_SPECTATORS;
}

/** A place that is being held for someone with no seat is given up for someone who is here. */
export function vacancy(members: readonly Member[], places: number): Vacancy {
  if (members.length < places) return "free";
  return members.find(({ droppedAt, seat }) => droppedAt !== null && seat === 0) ?? "none";
}
