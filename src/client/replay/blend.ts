// Where entities are drawn between two frames of a replay. At a frame they are exactly as recorded.

import { wrapAngle } from "../../sim/define/layout.ts";
import type { Row } from "../../sim/state/row.ts";
import type { Sim } from "../../sim/state/sim.ts";
import { SNAP_DISTANCE } from "../../sim/state/step.ts";

export interface Between {
  readonly before: Sim | undefined;
  readonly from: Sim;
  readonly to: Sim | undefined;
  /** From 0 at `from` to 1 at `to`. */
  readonly share: number;
}

export function blend({ before, from, to, share }: Between): Row[] {
  const rows = from.ruleset.entityKinds.flatMap((kind) => from.table(kind).rows);
  if (!to || share === 0) return rows;
  return rows.flatMap((row) => {
    const same = (other: Row | undefined): other is Row => other?.kind === row.kind;
    const earlier = [before?.get(row.id)].find(same);
    // An event keeps its subject as it was then, which may be the last that was seen of it.
    const last = to.events?.findLast(({ subject }) => subject.id === row.id)?.subject;
    const later = [to.get(row.id), last].find(same);
    if (later) return isJump(earlier, row, later) ? row : towards(row, later, share);
    // It went at some unknown tick between the two. Until halfway it goes on as it was going.
    if (share >= 0.5) return [];
    return earlier && !isJump(undefined, earlier, row) ? towards(row, earlier, -share) : row;
  });
}

/** Several ticks lie between frames, so a long way is no jump for what was already that fast. */
function isJump(earlier: Row | undefined, from: Row, to: Row): boolean {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const surprise = earlier
    ? Math.hypot(dx - (from.x - earlier.x), dy - (from.y - earlier.y))
    : Infinity;
  return Math.min(Math.hypot(dx, dy), surprise) > (from.kind.rules.snapDistance ?? SNAP_DISTANCE);
}

function towards(row: Row, other: Row, share: number): Row {
  const drawn = row.copyInto(row.sim);
  for (const column of row.kind.smooth) {
    const change = other.steps[column.index] - row.steps[column.index];
    const shortest = column.type === "angle" ? wrapAngle(column, change) : change;
    drawn.steps[column.index] += shortest * share;
  }
  return drawn;
}
