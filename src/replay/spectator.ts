// What someone with no seat could see of a world, by following one player or another.

import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";

/** Returns a test that holds for the present tick. */
export function sightOf(sim: Sim): (row: Row) => boolean {
  const { interest, avatar } = sim.ruleset;
  const shown = (row: Row): boolean =>
    row.kind.rules.visible?.(row.handle as never, undefined, sim.world) ?? true;
  if (!interest || !avatar.positioned) return shown;
  const centres = sim
    .table(avatar)
    .rows.filter(shown)
    .map(({ x, y }) => ({ x, y }));
  const near = ({ x, y }: Row): boolean =>
    centres.some(
      (centre) =>
        Math.abs(centre.x - x) <= interest.halfWidth &&
        Math.abs(centre.y - y) <= interest.halfHeight,
    );
  // The last avatar to go is seen to go.
  return (row) => shown(row) && (!row.kind.positioned || row.kind === avatar || near(row));
}
