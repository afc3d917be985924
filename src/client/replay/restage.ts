// Fits what a replay holds to its game as that is today, whose view is going to draw it. Fields are
// matched by name: one that is new has its initial value, and one that has gone is dropped.

import { fromData } from "../../replay/data.ts";
import type { Header } from "../../replay/header.ts";
import type { Happening, Sample } from "../../replay/segment.ts";
import type { Value } from "../../replay/values.ts";
import { type Cells, Collection } from "../../sim/define/cells.ts";
import { type Field, type Fields, fieldsOf, type Item } from "../../sim/define/fields.ts";
import type { Game } from "../../sim/define/game.ts";
import { type Column, collectionIn, get, type Layout, put } from "../../sim/define/layout.ts";
import { Ruleset } from "../../sim/define/ruleset.ts";
import type { Declaration } from "../../sim/define/types.ts";
import { Row } from "../../sim/state/row.ts";
import { type GameEvent, Sim } from "../../sim/state/sim.ts";

/** Turns the stored values of one layout into cells of today's layout of that name. */
interface Fitting<Target> {
  readonly target: Target;
  cells(values: readonly Value[]): Cells;
}

export class Restaging {
  readonly ruleset: Ruleset;
  readonly #kinds: readonly (Fitting<Row["kind"]> | undefined)[];
  readonly #events: readonly (Fitting<GameEvent["kind"]> | undefined)[];

  /** `config` is today's. Throws if today's game cannot make its fields from the old level. */
  constructor(game: Game, config: unknown, header: Header) {
    const ruleset = rulesetOf(game, config, header);
    this.ruleset = ruleset;
    this.#kinds = header.kinds.map((stored) => fitting(stored, ruleset.kinds));
    this.#events = header.events.map((stored) => fitting(stored, ruleset.events));
  }

  world(samples: readonly Sample[], tick: number): Sim {
    const sim = new Sim(this.ruleset);
    sim.tick = tick;
    for (const sample of samples) {
      const row = this.#row(sample, sim);
      if (row) sim.insert(row);
    }
    return sim;
  }

  event(happening: Happening, sim: Sim): GameEvent | undefined {
    const fit = this.#events[happening.kind];
    const subject = this.#row(happening.subject, sim);
    return fit && subject && { kind: fit.target, subject, cells: fit.cells(happening.values) };
  }

  #row({ kind, id, owner, values }: Sample, sim: Sim): Row | undefined {
    const fit = this.#kinds[kind];
    return fit && new Row(sim, fit.target, id, owner, fit.cells(values));
  }
}

/** Today's game, with the config, the level, the tick rate and the sizes of its fields as they were. */
function rulesetOf(game: Game, today: unknown, header: Header): Ruleset {
  const config = fromData(header.config, today);
  const level = fromData(header.level, levelNow(game, [config, today], header.levelId));
  const setup = { config, level };
  const room = typeof game.room === "function" ? game.room(setup) : game.room;
  const declared: Partial<Declaration> =
    typeof game.fields === "function" ? game.fields(setup) : game.fields;
  const stored = (name: string, among = header.kinds): Layout | undefined =>
    among.find((layout) => layout.name === name);
  const fields = {
    ...declared,
    globals: resized(declared.globals ?? {}, stored("$globals")),
    seat: resized(declared.seat ?? {}, stored("$seat")),
    kinds: mapValues(declared.kinds ?? {}, (it, name) => resized(it, stored(name))),
    events: mapValues(declared.events ?? {}, (it, name) =>
      resized(it, stored(name, header.events)),
    ),
  };
  const then: Game = {
    ...game,
    levels: () => ({ [header.levelId]: level }),
    room: header.turns ? room : { ...room, tickRate: header.tickRate },
    fields: fields as Declaration,
  };
  return new Ruleset(then, config, header.levelId);
}

/** For what a replay cannot store of a level. If the level has gone, another has the same shape. */
function levelNow(game: Game, configs: readonly unknown[], id: string): unknown {
  for (const config of configs) {
    try {
      const levels = game.levels(config);
      return Object.hasOwn(levels, id) ? levels[id] : Object.values(levels)[0];
    } catch {
      // Today's code need not accept an old config.
    }
  }
  return undefined;
}

/** So that nothing is clamped or cropped. A choice keeps today's options, which are all that a view knows. */
function resized(fields: Fields, stored: Layout | undefined): Fields {
  return mapValues(fields, (field, name): Field => {
    const old = stored?.column(name);
    if (old?.type !== field.type || old.type === "choice") return field;
    const { min, max, step, width } = old;
    const item = field.item && (resized(fieldsOf(field.item), old.items) as Item);
    return { ...field, min, max, step, ...(item && { item }), ...(width && { width }) };
  });
}

function fitting<Target extends Layout>(
  stored: Layout,
  targets: readonly Target[],
): Fitting<Target> | undefined {
  const target = targets.find(({ name }) => name === stored.name);
  if (!target) return undefined;
  const copiers = stored.columns.map((old) => {
    const column = target.column(old.name);
    return column && copier(old, column);
  });
  return {
    target,
    cells(values) {
      const cells = target.blank();
      for (let i = 0; i < values.length; i++) copiers[i]?.(cells, values[i]);
      return cells;
    },
  };
}

function copier(old: Column, column: Column): (cells: Cells, value: Value) => void {
  const isSame = shapeOf(old) === shapeOf(column);
  const converted = new WeakMap<Collection, Collection>();
  return (cells, value) => {
    if (isSame) {
      if (typeof value === "number") cells.steps[column.index] = value;
      else put(cells, column, value);
    } else if (!(value instanceof Collection)) {
      const plain = read(old, value);
      // A field that has become another sort of thing keeps its initial value.
      if (typeof plain === typeof column.initial) put(cells, column, plain);
    } else if (old.type === column.type) {
      put(cells, column, converted.get(value) ?? read(old, value));
      converted.set(value, collectionIn(cells, column));
    }
  };
}

/** All that the meaning of a column's steps depends on. */
function shapeOf({ name, type, max, step, options, width, items }: Column): string {
  return JSON.stringify([name, type, max, step, options, width, items?.columns.map(shapeOf)]);
}

function read(column: Column, value: Value): unknown {
  const first = { ...column, index: 0 };
  if (typeof value === "number") return get({ steps: [value], boxed: {} }, first);
  return get({ steps: [], boxed: { 0: value } }, first);
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, it]) => [name, change(it, name)]));
}
