// A match's result, as one viewer is told it. Values are those of a kind's shared fields, in order.

import type { Cells } from "../sim/define/cells.ts";
import { get, type Layout, put } from "../sim/define/layout.ts";

type Values = readonly unknown[];

export type StandingLine = readonly [
  seat: number,
  place: number,
  values: Values,
  avatar?: readonly [id: number, values: Values],
];

/** Comes once on each socket, before the first frame of the results. */
export interface ResultMessage {
  type: "result";
  id: string;
  placedBy: "rules" | "score";
  globals: Values;
  /** How many seats the whole result has. */
  count: number;
  /** The viewer's own among them, or 0. */
  own: number;
  /** The best first. With an area of interest, only some. */
  standings: readonly StandingLine[];
}

export function toValues(layout: Layout, cells: Cells): Values {
  return layout.shared.map((column) => get(cells, column));
}

export function fromValues(layout: Layout, values: Values): Cells {
  const cells = layout.blank();
  for (const [i, column] of layout.shared.entries()) put(cells, column, values[i]);
  return cells;
}
