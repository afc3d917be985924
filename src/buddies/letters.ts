// What two players say to each other.
//
// Neither sends commands. Every letter and every reply states how its writer stands with its
// reader, who moves to a standing that fits. So a letter may be lost or repeated, and any later one
// brings the pair back into step.

import type { Invitation, Presence, Standing } from "../wire/buddies.ts";

/** The standings that a letter may state. A block is stated as `none`, and so looks like a removal. */
export type Told = Exclude<Standing, "blocked">;

/** What a letter may carry besides. Unlike a standing, it is not sent again if the letter is lost. */
export type Note =
  { type: "message"; id: string; text: string } | ({ type: "invitation" } & Invitation);

export interface Reply {
  standing: Told;
  name: string;
  /** Null while offline, and for anyone but a buddy. */
  presence: Presence | null;
  /** The room to which the writer last invited the reader, if any, or null while not in it. */
  inviting?: Omit<Invitation, "id"> | null | undefined;
  refusal?: string | undefined;
}

export interface Letter extends Omit<Reply, "refusal"> {
  from: string;
  to: string;
  note?: Note | undefined;
}

/** My next standing, by mine and then theirs; else `none`. `buddy` always needs my own consent. */
const FITS: Readonly<Record<Told, Partial<Record<Told, Told>>>> = {
  none: { outgoing: "incoming" },
  incoming: { outgoing: "incoming" },
  outgoing: { incoming: "outgoing", outgoing: "buddy", buddy: "buddy" },
  buddy: { outgoing: "buddy", buddy: "buddy" },
};

export function fitting(mine: Standing, theirs: Told): Standing {
  return mine === "blocked" ? mine : (FITS[mine][theirs] ?? "none");
}
