// A result as the owner's `onFinish` is given it.

import type { Cells } from "../../sim/define/cells.ts";
import { get, type Layout, type Plain } from "../../sim/define/layout.ts";

export interface MatchResult {
  /** The same at every try, and never that of another result. */
  readonly id: string;
  /** The room's code. */
  readonly room: string;
  /** What the owner's code gave the room, if that made it. */
  readonly key?: string | undefined;
  readonly data?: Plain | undefined;
  readonly game: string;
  readonly level: string;
  /** When it was made, in ms since 1970. */
  readonly at: number;
  /** If so no match has ended: these are players who have stopped playing. */
  readonly endless: boolean;
  /** The game's shared globals. */
  readonly globals: Plain;
  /** The best first. */
  readonly standings: readonly MatchStanding[];
  /** The link to its replay, if it was recorded. */
  readonly replay?: string | undefined;
}

export interface MatchStanding {
  /** Null for a bot. */
  readonly player: string | null;
  readonly name: string;
  /** From 1. Ties and team-mates share one. */
  readonly place: number;
  /** In an endless game, only what no earlier result has counted. */
  readonly score: number;
  readonly bot: boolean;
  /** The seat's shared fields. */
  readonly fields: Plain;
  /** The same again, but for any that has one of the names above. */
  readonly [field: string]: unknown;
}

export function standingOf(
  seat: Layout,
  cells: Cells,
  player: string | null,
  place: number,
): MatchStanding {
  const fields = sharedValues(seat, cells) as Pick<MatchStanding, "name" | "score" | "bot">;
  return { ...fields, player, place, fields };
}

/** Those that are the game's: the names of the engine's own globals begin with `$`. */
export function sharedValues({ shared }: Layout, cells: Cells): Plain {
  const own = shared.filter(({ name }) => !name.startsWith("$"));
  return Object.fromEntries(own.map((column) => [column.name, get(cells, column)]));
}
