// Whether a room has a place for one more.

import type { Ruleset } from "../../sim/define/ruleset.ts";
import { MAX_SPECTATORS } from "../limits.ts";
import type { Member } from "./members.ts";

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
