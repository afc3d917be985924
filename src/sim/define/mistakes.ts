// A field quietly clamps what it is given, so that a slip in a game never stops a match. That also
// hides the slip, so in development and in tests a ruleset has `onMistake`, and is told of each.

import { rowsOf } from "./grid.ts";
import type { Column, Items, Layout, Plain } from "./layout.ts";
import type { Mistake, Ruleset } from "./ruleset.ts";

/** The world in which a mistake is made. */
export interface Setting {
  readonly ruleset: Ruleset;
  readonly tick: number;
}

export function describeMistake({ game, kind, field, tick, problem }: Mistake): string {
  return `${game}: ${kind}.${field} ${problem}, at tick ${tick}.`;
}

export function reportMistake(
  sim: Setting,
  layout: Pick<Layout, "name">,
  field: string,
  problem: string,
): void {
  const kind = layout.name.replace("$", "");
  sim.ruleset.onMistake?.({ game: sim.ruleset.game.id, kind, field, tick: sim.tick, problem });
}

/** Reports a value that its field cannot hold. */
export function checkValue(sim: Setting, layout: Layout, column: Column, value: unknown): void {
  const problem = sim.ruleset.onMistake && problemWith(column, value);
  if (problem) reportMistake(sim, layout, column.name, problem);
}

/** The same, for one of a collection's items. */
export function checkItem(
  sim: Setting,
  layout: Layout,
  column: Column,
  index: number,
  value: unknown,
): void {
  const problem = sim.ruleset.onMistake && problemWithItem(column, index, value);
  if (problem) reportMistake(sim, layout, column.name, problem);
}

export function checkValues(sim: Setting, layout: Layout, values: Plain): void {
  if (!sim.ruleset.onMistake) return;
  for (const column of layout.columns) {
    if (values[column.name] !== undefined) checkValue(sim, layout, column, values[column.name]);
  }
}

function problemWithItem(column: Column, index: number, value: unknown): string | undefined {
  const { width } = column;
  const { columns, plain } = column.items as Items;
  const where = width ? `at (${index % width}, ${Math.floor(index / width)})` : `at [${index}]`;
  if (!plain && (typeof value !== "object" || !value)) return `${where} was given ${value}`;
  for (const part of columns) {
    const given = plain ? value : (value as Plain)[part.name];
    const problem = (plain || given !== undefined) && problemWith(part, given);
    if (problem) return `${where}${plain ? "" : `.${part.name}`} ${problem}`;
  }
  return undefined;
}

function problemWithCollection(column: Column, value: unknown): string | undefined {
  const { width, max } = column;
  const rows = width ? rowsOf(value) : [];
  if (width && (rows.length !== max / width || rows.some((row) => row.length !== width))) {
    return `was given something other than a grid of ${width} by ${max / width}`;
  }
  const given = width ? rows.flat() : value;
  if (!Array.isArray(given)) return `was given ${value}, which is not an array`;
  if (given.length > max) return `was given ${given.length} items, but holds at most ${max}`;
  return Array.from(given, (item, index) => problemWithItem(column, index, item)).find(Boolean);
}

function problemWith(column: Column, value: unknown): string | undefined {
  const { type, min, max, step, options } = column;
  if (column.items) return problemWithCollection(column, value);
  if (type === "flag" || type === "text") return undefined;
  if (type === "choice") {
    return options.includes(value as string)
      ? undefined
      : `was given "${value}", which is not one of ${options.join(", ")}`;
  }
  if (!Number.isFinite(value)) return `was given ${value}`;
  // A declared end may lie between two steps, so less than a step beyond the last is no mistake.
  const steps = (value as number) / step;
  if (type === "angle" || (steps > min - 1 && steps < max + 1)) return undefined;
  return `was given ${value}, outside its range of ${min * step} to ${max * step}`;
}
