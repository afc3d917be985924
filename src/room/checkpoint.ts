// A checkpoint is plain data. It describes its own fields, so it still opens after a game has
// gained, lost or re-ranged some. Whatever changes this format must raise the version and keep
// reading the old one.

import * as v from "valibot";
import { CHILDREN, GLOBALS_ID, ROOTS } from "../sim/ids.ts";
import type { Kind } from "../sim/kind.ts";
import { type Column, put } from "../sim/layout.ts";
import { Random } from "../sim/random.ts";
import { Row } from "../sim/row.ts";
import type { Ruleset } from "../sim/ruleset.ts";
import { Match } from "./match.ts";
import type { Member } from "./members.ts";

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

const savedKind = v.object({
  name: v.string(),
  columns: v.array(
    v.object({
      name: v.string(),
      type: v.string(),
      step: v.number(),
      options: v.array(v.string()),
    }),
  ),
  /** Row after row: its id, its owner, then a value per column, in steps or as text. */
  cells: v.array(v.union([v.number(), v.string()])),
});

const checkpoint = v.object({
  version: v.literal(1),
  game: v.string(),
  level: v.string(),
  tick: below(TICKS),
  lastRoot: below(ROOTS),
  random: v.strictTuple([whole, whole, whole, whole]),
  kinds: v.array(savedKind),
  bots: v.array(
    v.object({ seat: whole, untilTick: v.number(), input: v.record(v.string(), v.unknown()) }),
  ),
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
type SavedKind = v.InferOutput<typeof savedKind>;

export function save({ sim, ruleset, bots }: Match, members: readonly Member[]): Checkpoint {
  return {
    version: 1,
    game: ruleset.game.id,
    level: ruleset.levelId,
    tick: sim.tick,
    lastRoot: sim.lastRoot,
    random: [...sim.random.state],
    kinds: ruleset.kinds.map((kind) => saveKind(kind, sim.table(kind).rows)),
    bots: [...bots.plans].map(([seat, plan]) => ({ seat, ...plan })),
    members: members.map((member) => ({ ...member })),
  };
}

function saveKind({ name, columns }: Kind, rows: readonly Row[]): SavedKind {
  const cells: SavedKind["cells"] = [];
  for (const row of rows) {
    cells.push(row.id, row.owner);
    for (const { type, index } of columns) {
      cells.push(type === "text" ? (row.texts[index] ?? "") : row.steps[index]);
    }
  }
  return {
    name,
    columns: columns.map(({ name, type, step, options }) => ({
      name,
      type,
      step,
      options: [...options],
    })),
    cells,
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
  for (const { seat, untilTick, input } of saved.bots) {
    match.bots.plans.set(seat, {
      untilTick,
      input: ruleset.input.unpack(ruleset.input.pack(input)),
    });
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

function restoreKind({ sim }: Match, kind: Kind, { columns, cells }: SavedKind): void {
  const width = 2 + columns.length;
  if (cells.length % width !== 0)
    throw new CheckpointError(`The checkpoint's ${kind.name} rows are cut short.`);
  for (let at = 0; at < cells.length; at += width) {
    const [id, owner] = [cells[at], cells[at + 1]];
    const isGlobals = kind === sim.ruleset.globals;
    const sound = v.is(rowId, id) && v.is(rowId, owner) && isGlobals === (id === GLOBALS_ID);
    if (!sound || (!isGlobals && sim.get(id)) || (kind === sim.ruleset.seat && owner !== id)) {
      throw new CheckpointError(`The checkpoint has a ${kind.name} with an impossible id.`);
    }
    const row = new Row(sim, kind, id, owner, kind.blank());
    columns.forEach((saved, i) => {
      const column = kind.column(saved.name);
      if (column) restoreCell(row, column, saved, cells[at + 2 + i]);
    });
    sim.insert(row);
  }
}

function restoreCell(
  row: Row,
  column: Column,
  saved: SavedKind["columns"][number],
  cell: number | string,
): void {
  let value: unknown = cell;
  if (typeof cell === "number") {
    if (saved.type === "flag") value = cell !== 0;
    else value = saved.type === "choice" ? saved.options[cell] : cell * saved.step;
  }
  // A field that has become another sort of thing starts afresh.
  if (typeof value === typeof column.initial) put(row, column, value);
}
