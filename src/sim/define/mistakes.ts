// A field quietly clamps what it is given, so that a slip in a game never stops a match. That also
// hides the slip, so in development and in tests a ruleset has `onMistake`, and is told of each.

import type { Column, Layout, Plain } from "./layout.ts";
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
  const problem = sim.ruleset.valueChecks?.problemWith(column, value);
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
  const problem = sim.ruleset.valueChecks?.problemWithItem(column, index, value);
  if (problem) reportMistake(sim, layout, column.name, problem);
}

export function checkValues(sim: Setting, layout: Layout, values: Plain): void {
  if (!sim.ruleset.valueChecks) return;
  for (const column of layout.columns) {
    if (values[column.name] !== undefined) checkValue(sim, layout, column, values[column.name]);
  }
}
