// What two players' objects say to each other.
//
// Neither sends commands. Every letter and every reply states how its writer stands with its
// reader, who moves to a standing that fits. So a letter may be lost or repeated, and any later one
// mends the pair.

import type { Invitation, Presence, Standing } from "../wire/buddies.ts";

/** A block is never told: it looks like a removal. */
export type Told = Exclude<Standing, "blocked">;

export type Note =
  { type: "message"; id: string; text: string } | ({ type: "invitation" } & Invitation);

export interface Reply {
  standing: Told;
  name: string;
  /** Null while offline, and for anyone but a buddy. */
  presence: Presence | null;
  refusal?: string | undefined;
}

export interface Letter extends Omit<Reply, "refusal"> {
  from: string;
  to: string;
  note?: Note | undefined;
}

/** By my standing, then theirs; anything else is `none`. Only my own consent leads to `buddy`. */
const FITS: Readonly<Record<Told, Partial<Record<Told, Told>>>> = {
  none: { outgoing: "incoming" },
  incoming: { outgoing: "incoming" },
  outgoing: { incoming: "outgoing", outgoing: "buddy", buddy: "buddy" },
  buddy: { outgoing: "buddy", buddy: "buddy" },
};

export function fitting(mine: Standing, theirs: Told): Standing {
  return mine === "blocked" ? mine : (FITS[mine][theirs] ?? "none");
}
