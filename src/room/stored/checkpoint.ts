// The row "checkpoint": the match as it saves itself, who sits where in it, and the ledger of requests.

import * as v from "valibot";
import { CheckpointError, parseCheckpoint, type SavedMatch } from "../../match/checkpoint.ts";
import { Match } from "../../match/match.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import type { Member } from "../people/members.ts";
import type { LedgerEntry } from "../requests/ledger.ts";
import type { SavedTally } from "../results/tally.ts";
import type { SavedClock } from "../time/turn-clock.ts";
import type { SavedRecording } from "./recording.ts";

const time = v.nullable(v.pipe(v.number(), v.finite()));

/** It shares the match's version: whatever changes this must raise that, and keep reading the old. */
const savedMembers = v.object({
  members: v.array(
    v.object({
      player: v.string(),
      account: v.optional(
        v.object({
          id: v.string(),
          name: v.optional(v.string()),
          profile: v.optional(v.record(v.string(), v.unknown())),
        }),
      ),
      tab: v.string(),
      client: v.optional(v.string(), ""),
      name: v.string(),
      seat: v.pipe(v.number(), v.integer()),
      watching: v.boolean(),
      hiddenAt: time,
      droppedAt: time,
    }),
  ),
  clock: v.optional(
    v.object({
      at: time,
      activeAt: v.number(),
      unattended: v.number(),
      held: v.optional(v.boolean()),
    }),
  ),
  tally: v.optional(v.array(v.strictTuple([v.number(), v.number(), v.boolean()]))),
  ledger: v.optional(
    v.array(
      v.object({
        client: v.string(),
        last: v.number(),
        refusals: v.array(v.strictTuple([v.number(), v.string()])),
      }),
    ),
    [],
  ),
});

/** Those that only some rooms have. */
interface Extras {
  readonly clock?: SavedClock | undefined;
  readonly tally?: SavedTally | undefined;
  /** Not checked here: it can be read when the rest cannot, and the other way round. */
  readonly recording?: SavedRecording | undefined;
}

interface RoomPart extends Extras {
  readonly members: readonly Member[];
  readonly ledger: readonly LedgerEntry[];
}

export type Checkpoint = SavedMatch & RoomPart;

export function writeCheckpoint(
  match: Match,
  members: readonly Member[],
  ledger: readonly LedgerEntry[] = [],
  extras: Extras = {},
): Checkpoint {
  const copies = members.map((member) => ({ ...member }));
  const present = Object.entries(extras).filter(([, part]) => part !== undefined);
  return { ...match.save(), members: copies, ledger, ...Object.fromEntries(present) };
}

/** Throws a CheckpointError if `stored` is not a checkpoint of this game and level. */
export function readCheckpoint(
  ruleset: Ruleset,
  stored: unknown,
): RoomPart & { readonly match: Match } {
  // In version 1 only the members say who holds each seat.
  const players = v.is(savedMembers, stored) ? stored.members.map((m) => [m.seat, m.player]) : [];
  const match = Match.restore(ruleset, { players, ...(stored as object) });
  const room = parseCheckpoint(savedMembers, stored);
  const stray = room.members.find(({ seat }) => seat !== 0 && !match.sim.seat(seat));
  if (!stray) return { ...room, match };
  throw new CheckpointError(
    `The checkpoint gives a player seat ${stray.seat}, but holds no such seat.`,
  );
}
