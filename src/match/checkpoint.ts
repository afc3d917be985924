// A match as data that storage can clone. Whatever changes this format, or that of a saved table,
// must raise the version and keep reading the old one.

import * as v from "valibot";
import { MAX_STEPS, MAX_TICK } from "../sim/define/fields.ts";
import { SKILLS } from "../sim/define/game.ts";
import { GLOBALS_ID, rootOf } from "../sim/define/ids.ts";
import type { Kind } from "../sim/define/kind.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import type { Bots } from "./bots.ts";
import { savedDeparted } from "./departed.ts";
import { savedResult } from "./result.ts";
import { savedRewind } from "./rewind.ts";
import { readTable, type SavedTable, savedTable, writeTable } from "./saved-table.ts";

export class CheckpointError extends Error {
  override readonly name = "CheckpointError";
}

const whole = v.pipe(v.number(), v.integer());
const upTo = (max: number): v.GenericSchema<number> =>
  v.pipe(whole, v.minValue(0), v.maxValue(max));
const rowId = upTo(MAX_STEPS);

const savedMatch = v.object({
  version: v.picklist([1, 2]),
  game: v.string(),
  level: v.string(),
  tick: upTo(MAX_TICK),
  lastRoot: upTo(rootOf(MAX_STEPS)),
  random: v.strictTuple([whole, whole, whole, whole]),
  /** Each line is headed by a row's id and its owner's. */
  kinds: v.array(savedTable),
  /** The inputs that bots are holding, each headed by its seat and the tick at which it ends. */
  plans: savedTable,
  // Version 1 has none of the rest.
  frameTicks: v.optional(v.pipe(whole, v.minValue(1))),
  choices: v.optional(
    v.object({
      public: v.boolean(),
      bots: v.optional(whole),
      skill: v.optional(v.picklist(SKILLS)),
    }),
  ),
  rewind: v.optional(savedRewind),
  /** Who holds each human's seat. */
  players: v.optional(v.array(v.strictTuple([whole, v.string()])), []),
  departed: v.optional(savedDeparted),
  matchId: v.optional(v.string(), ""),
  result: v.optional(savedResult),
  held: v.optional(v.boolean(), false),
});

export type SavedMatch = v.InferOutput<typeof savedMatch>;

/** All but the parts that `Match.save` gathers from elsewhere. */
export function saveMatch(sim: Sim, bots: Bots): Omit<SavedMatch, "players" | "matchId" | "held"> {
  const { ruleset } = sim;
  return {
    version: 2,
    game: ruleset.game.id,
    level: ruleset.levelId,
    tick: sim.tick,
    lastRoot: sim.lastRoot,
    frameTicks: sim.frameTicks,
    random: [...sim.random.state],
    kinds: ruleset.kinds.map((kind) =>
      writeTable(
        kind,
        sim.table(kind).rows.map((row) => [row.id, row.owner, row]),
      ),
    ),
    plans: writeTable(
      ruleset.input,
      Array.from(bots.plans, ([seat, { untilTick, cells }]) => [seat, untilTick, cells]),
    ),
  };
}

/** Checks one part of a stored checkpoint. The error gives only a path: the value might be a name. */
export function parseCheckpoint<T>(schema: v.GenericSchema<unknown, T>, stored: unknown): T {
  const parsed = v.safeParse(schema, stored, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const path = v.getDotPath(parsed.issues[0]) ?? "format";
  throw new CheckpointError(`The checkpoint's ${path} is not valid.`);
}

export function checkSaved(ruleset: Ruleset, stored: unknown): SavedMatch {
  const saved = parseCheckpoint(savedMatch, stored);
  if (saved.game === ruleset.game.id && saved.level === ruleset.levelId) return saved;
  throw new CheckpointError(
    `The checkpoint is of ${saved.game} on ${saved.level}, which is not this room's.`,
  );
}

/** Fills an empty world. */
export function loadMatch(sim: Sim, bots: Bots, saved: SavedMatch): void {
  const { kinds, input } = sim.ruleset;
  sim.tick = saved.tick;
  sim.lastRoot = saved.lastRoot;
  sim.frameTicks = saved.frameTicks ?? sim.frameTicks;
  for (const kind of kinds) {
    const rows = saved.kinds.find(({ name }) => name === kind.name);
    if (rows) loadKind(sim, kind, rows);
  }
  for (const [seat, untilTick, cells] of readTable(input, saved.plans)) {
    bots.plans.set(seat, { untilTick, cells, input: input.unpack(cells) });
  }
}

function loadKind(sim: Sim, kind: Kind, rows: SavedTable): void {
  const isGlobals = kind === sim.ruleset.globals;
  for (const [id, owner, cells] of readTable(kind, rows)) {
    const sound = v.is(rowId, id) && v.is(rowId, owner) && isGlobals === (id === GLOBALS_ID);
    if (!sound || (!isGlobals && sim.get(id)) || (kind === sim.ruleset.seat && owner !== id)) {
      throw new CheckpointError(`The checkpoint has a ${kind.name} with an impossible id.`);
    }
    sim.insert(new Row(sim, kind, id, owner, cells));
  }
}
