// A header says how a game stood when some segments were recorded, so that they can be read without
// it. A replay has one, and another for each deploy in mid-match that changed any of this.

import { type Field, type Fields, type FieldType, MAX_VALUES } from "../sim/define/fields.ts";
import { type Column, Layout } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { ReplayError } from "./bytes.ts";
import { toData } from "./data.ts";

/** The layouts that a segment's values follow. Only their shared fields are stored. */
export interface Shapes {
  /** The globals, the seats, and then the entities. */
  readonly kinds: readonly Layout[];
  readonly events: readonly Layout[];
}

export interface Header extends Shapes {
  readonly game: string;
  /** The game's, for when it is gone. */
  readonly name: string;
  readonly levelId: string;
  /** These two are as `toData` left them. */
  readonly config: unknown;
  readonly level: unknown;
  readonly tickRate: number;
  readonly turns: boolean;
}

interface StoredField {
  readonly name: string;
  readonly type: FieldType;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  readonly options?: readonly string[] | undefined;
  readonly width?: number | undefined;
  readonly items?: readonly StoredField[] | undefined;
}

interface StoredLayout {
  readonly name: string;
  readonly fields: readonly StoredField[];
}

type StoredShapes = Record<keyof Shapes, readonly StoredLayout[]>;
type StoredHeader = Omit<Header, keyof Shapes> & StoredShapes;

const PLAIN_TYPES = ["fixed", "int", "angle", "flag", "choice", "tick", "ref", "text"];

export function writeHeader(ruleset: Ruleset): Uint8Array {
  const { game, levelId, tickRate, turns } = ruleset;
  const header: StoredHeader = {
    game: game.id,
    name: game.name,
    levelId,
    tickRate,
    turns,
    ...storeShapes(ruleset),
    config: toData(ruleset.config),
    level: toData(ruleset.level),
  };
  return new TextEncoder().encode(JSON.stringify(header));
}

/** Checked by hand, because a page that has a schema library has the weight of one. */
export function readHeader(bytes: Uint8Array): Header {
  const stored: StoredHeader = JSON.parse(new TextDecoder().decode(bytes));
  demand([stored.game, stored.name, stored.levelId].every((it) => typeof it === "string"));
  demand(Number.isFinite(stored.tickRate) && stored.tickRate > 0);
  return { ...stored, ...restoreShapes(stored) };
}

export function storeShapes({ kinds, events }: Shapes): StoredShapes {
  const layout = ({ name, shared }: Layout): StoredLayout => ({ name, fields: shared.map(store) });
  return { kinds: kinds.map(layout), events: events.map(layout) };
}

export function restoreShapes({ kinds, events }: StoredShapes): Shapes {
  const layout = ({ name, fields }: StoredLayout): Layout => new Layout(name, restore(fields));
  return { kinds: kinds.map(layout), events: events.map(layout) };
}

function store({ name, type, min, max, step, options, width, items }: Column): StoredField {
  const named = options.length > 0 ? options : undefined;
  return { name, type, min, max, step, options: named, width, items: items?.columns.map(store) };
}

function restore(stored: readonly StoredField[], nested = false): Fields {
  const entries = stored.map(({ name, type, min, max, step, options = [], width, items }) => {
    demand([min, max, step].every(Number.isFinite) && step > 0 && Array.isArray(options));
    const initial = type === "text" ? "" : 0;
    const field: Field = { type, min, max, step, options, initial, audience: "all" };
    if (PLAIN_TYPES.includes(type)) return [name, field];
    demand(!nested && Number.isInteger(max) && max > 0 && max <= MAX_VALUES);
    demand(type === "grid" ? Number(width) > 0 && max % Number(width) === 0 : type === "list");
    const item = restore(items ?? [], true);
    return [name, { ...field, item, ...(type === "grid" && { width }) }];
  });
  return Object.fromEntries(entries);
}

function demand(sound: boolean): void {
  if (!sound) throw new ReplayError("The replay's header is not valid.");
}
