// A checkpoint is all that a match and its members are, as data that storage can clone. Whatever
// changes this format, or that of a sheet, must raise the version and keep reading the old one.

import * as v from "valibot";
import type { Member } from "../room/people/members.ts";
import { CHILDREN, GLOBALS_ID, ROOTS } from "../sim/define/ids.ts";
import type { Kind } from "../sim/define/kind.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { Row } from "../sim/state/row.ts";
import { Match } from "./match.ts";
import { readSheet, type Sheet, sheet, writeSheet } from "./saved-table.ts";

export class CheckpointError extends Error {
  override readonly name = "CheckpointError";
}

const whole = v.pipe(v.number(), v.integer());
const time = v.nullable(v.pipe(v.number(), v.finite()));
const below = (end: number): v.GenericSchema<number> =>
  v.pipe(whole, v.minValue(0), v.maxValue(end - 1));
const rowId = below(ROOTS * CHILDREN);
/** An input has this many bits for its tick. */
const TICKS = 2 ** 30;

const checkpoint = v.object({
  version: v.literal(1),
  game: v.string(),
  level: v.string(),
  tick: below(TICKS),
  lastRoot: below(ROOTS),
  random: v.strictTuple([whole, whole, whole, whole]),
  /** Each line is headed by a row's id and its owner's. */
  kinds: v.array(sheet),
  /** The inputs that bots are holding, each headed by its seat and the tick at which it ends. */
  plans: sheet,
  members: v.array(
    v.object({
      player: v.string(),
      tab: v.string(),
      name: v.string(),
      seat: whole,
      watching: v.boolean(),
      hiddenAt: time,
      droppedAt: time,
    }),
  ),
});

export type Checkpoint = v.InferOutput<typeof checkpoint>;

export function save({ sim, ruleset, bots }: Match, members: readonly Member[]): Checkpoint {
  return {
    version: 1,
    game: ruleset.game.id,
    level: ruleset.levelId,
    tick: sim.tick,
    lastRoot: sim.lastRoot,
    random: [...sim.random.state],
    kinds: ruleset.kinds.map((kind) =>
      writeSheet(
        kind,
        sim.table(kind).rows.map((row) => [row.id, row.owner, row]),
      ),
    ),
    plans: writeSheet(
      ruleset.input,
      Array.from(bots.plans, ([seat, { untilTick, cells }]) => [seat, untilTick, cells]),
    ),
    members: members.map((member) => ({ ...member })),
  };
}

interface Restored {
  readonly match: Match;
  readonly members: Member[];
}

/** Throws a CheckpointError if `stored` is not a checkpoint of this game and level. */
export function restore(ruleset: Ruleset, stored: unknown): Restored {
  const parsed = v.safeParse(checkpoint, stored, { abortEarly: true });
  if (!parsed.success) {
    // Only the path: the value might be a player's name.
    throw new CheckpointError(
      `The checkpoint's ${v.getDotPath(parsed.issues[0]) ?? "format"} is not valid.`,
    );
  }
  const saved = parsed.output;
  if (saved.game !== ruleset.game.id || saved.level !== ruleset.levelId) {
    throw new CheckpointError(
      `The checkpoint is of ${saved.game} on ${saved.level}, which is not this room's.`,
    );
  }
  const match = new Match(ruleset, new Random(saved.random));
  match.sim.tick = saved.tick;
  match.sim.lastRoot = saved.lastRoot;
  for (const kind of ruleset.kinds) {
    const rows = saved.kinds.find(({ name }) => name === kind.name);
    if (rows) restoreKind(match, kind, rows);
  }
  for (const [seat, untilTick, cells] of readSheet(ruleset.input, saved.plans)) {
    match.bots.plans.set(seat, { untilTick, cells, input: ruleset.input.unpack(cells) });
  }
  for (const { seat } of saved.members) {
    if (seat !== 0 && match.sim.get(seat)?.kind !== ruleset.seat) {
      throw new CheckpointError(
        `The checkpoint gives a player seat ${seat}, but holds no such seat.`,
      );
    }
  }
  return { match, members: saved.members };
}

function restoreKind({ sim }: Match, kind: Kind, rows: Sheet): void {
  const isGlobals = kind === sim.ruleset.globals;
  for (const [id, owner, cells] of readSheet(kind, rows)) {
    const sound = v.is(rowId, id) && v.is(rowId, owner) && isGlobals === (id === GLOBALS_ID);
    if (!sound || (!isGlobals && sim.get(id)) || (kind === sim.ruleset.seat && owner !== id)) {
      throw new CheckpointError(`The checkpoint has a ${kind.name} with an impossible id.`);
    }
    sim.insert(new Row(sim, kind, id, owner, cells));
  }
}
