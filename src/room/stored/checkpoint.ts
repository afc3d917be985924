// The row "checkpoint": the match as it saves itself, and who sits where in it.

import * as v from "valibot";
import { CheckpointError, parseCheckpoint, type SavedMatch } from "../../match/checkpoint.ts";
import { Match } from "../../match/match.ts";
import type { Ruleset } from "../../sim/define/ruleset.ts";
import type { Member } from "../people/members.ts";

const time = v.nullable(v.pipe(v.number(), v.finite()));

/** It shares the match's version: whatever changes this must raise that, and keep reading the old. */
const savedMembers = v.object({
  members: v.array(
    v.object({
      player: v.string(),
      tab: v.string(),
      name: v.string(),
      seat: v.pipe(v.number(), v.integer()),
      watching: v.boolean(),
      hiddenAt: time,
      droppedAt: time,
    }),
  ),
});

export type Checkpoint = SavedMatch & v.InferOutput<typeof savedMembers>;

export function writeCheckpoint(match: Match, members: readonly Member[]): Checkpoint {
  return { ...match.save(), members: members.map((member) => ({ ...member })) };
}

/** Throws a CheckpointError if `stored` is not a checkpoint of this game and level. */
export function readCheckpoint(
  ruleset: Ruleset,
  stored: unknown,
): { match: Match; members: Member[] } {
  const match = Match.restore(ruleset, stored);
  const { members } = parseCheckpoint(savedMembers, stored);
  const stray = members.find(({ seat }) => seat !== 0 && !match.sim.seat(seat));
  if (!stray) return { match, members };
  throw new CheckpointError(
    `The checkpoint gives a player seat ${stray.seat}, but holds no such seat.`,
  );
}
