// A bot gets out of danger, lays a bomb if it is worth it and can be escaped, or else walks towards
// the best of the prizes, crates and rivals. It thinks again at the centre of each cell.

import type { Avatar, Controls, Input, Point, Wits } from "edgecade";
import { cellsPerTick, hasBomb } from "./bombers.ts";
import type { Bomber } from "./fields.ts";
import {
  beside,
  blastOf,
  type Charge,
  cellOf,
  covers,
  FLAME_TICKS,
  FUSE_TICKS,
  ring,
  tileAt,
  WAYS,
} from "./maze.ts";

/** How often it stops to think for a moment, when it is safe. */
const DITHER = { easy: 0.4, normal: 0.15, hard: 0 };
/** How long it takes to notice a rival's bomb. */
const NOTICE_TICKS = { easy: 85, normal: 55, hard: 0 };
/** Allowed either side of a flame, for not starting from the centre of a cell. */
const MARGIN_TICKS = 8;

/** All that a bot goes by, which is no more than a player sees. */
type Sight = Pick<Controls<Bomber>, "tick" | "globals" | "all" | "random">;

/** A cell that can be reached, with the first step of the way there. */
interface Route extends Point {
  readonly steps: number;
  readonly first?: Point;
}

/** Whether a cell is deadly at any time between two ticks. */
type Danger = (cell: Point, from: number, to: number) => boolean;

export function bot(me: Avatar<Bomber>, world: Sight, wits: Wits): Partial<Input<Bomber>> {
  const { tick, random } = world;
  const here = cellOf(me);
  const noticedBy = tick + FUSE_TICKS - NOTICE_TICKS[wits.skill];
  const bombs = world
    .all("bomb")
    .filter((it) => it.owner?.id === me.owner?.id || it.blowsAt <= noticedBy);
  const danger = dangerFrom(bombs, world);
  const follow = (route: Route | undefined): Partial<Input<Bomber>> => {
    if (!route?.first) return {};
    const next = beside(here, route.first);
    const cells = Math.abs(next.x - me.x) + Math.abs(next.y - me.y);
    wits.holdTicks = Math.floor(cells / cellsPerTick(me));
    return route.first;
  };

  if (danger(here, tick, Infinity)) {
    // With no way out yet, it looks again soon: a flame may clear.
    wits.holdTicks = 3;
    return follow(refuge(me, danger, world));
  }
  if (random.chance(DITHER[wits.skill])) return {};

  const rivals = world
    .all("bomber")
    .filter((it) => it.id !== me.id)
    .map(cellOf);
  const chargeAt = (cell: Point): Charge => ({
    ...cell,
    reach: me.reach,
    blowsAt: tick + FUSE_TICKS,
  });
  // Spare bombs are kept for rivals. Spent on crates, each would drive it further back.
  const digging = bombs.some(({ owner }) => owner?.id === me.owner?.id);
  const harm = (cell: Point): number => {
    const blast = blastOf(world.globals.maze, chargeAt(cell));
    const crates = blast.filter(
      (it) => world.globals.maze.get(it.x, it.y).becomes === "crate" && !danger(it, tick, Infinity),
    );
    return (digging ? 0 : crates.length) + 3 * rivals.filter((it) => covers(blast, it)).length;
  };
  const canEscape = (cell: Point): boolean =>
    refuge({ ...cell, boots: me.boots }, dangerFrom([...bombs, chargeAt(cell)], world), world) !==
    undefined;
  const armed = hasBomb(me, world);
  const prizes = world.all("prize");
  const appeal = (route: Route): number => {
    const gaps = rivals.map(({ x, y }) => Math.abs(x - route.x) + Math.abs(y - route.y));
    const shelter = world.globals.closed ? 3 * ring(route) : 0;
    // Closing on a rival outweighs the walk, so with nothing better to do it hunts.
    return (covers(prizes, route) ? 15 : 0) + shelter - Math.min(30, ...gaps) - 0.5 * route.steps;
  };

  const plans = routes(here, world, (cell) => !danger(cell, tick, Infinity)).flatMap((route) => {
    const visit = { route, drop: false, worth: appeal(route) };
    const damage = armed ? harm(route) : 0;
    return damage ? [visit, { route, drop: true, worth: visit.worth + 5 + damage }] : [visit];
  });
  // An escape is dear to look for, so only the best plans are tried.
  const best = plans
    .sort((a, b) => b.worth - a.worth)
    .find((it) => !it.drop || canEscape(it.route));
  const inRange = rivals.some((it) => covers(blastOf(world.globals.maze, chargeAt(here)), it));
  if ((best?.drop && !best.route.first) || (armed && inRange && canEscape(here))) {
    wits.holdTicks = 1;
    return { drop: true };
  }
  return follow(best?.route);
}

function dangerFrom(bombs: readonly Charge[], { globals: { maze } }: Sight): Danger {
  const blasts = bombs.map((bomb) => ({ at: bomb.blowsAt, cells: blastOf(maze, bomb) }));
  return (cell, from, to) =>
    tileAt(maze, cell, to) === "wall" ||
    blasts.some(({ at, cells }) => at <= to && from <= at + FLAME_TICKS && covers(cells, cell));
}

/** The nearest cell that nothing threatens, by a way that is clear of flames as it is walked. */
function refuge(me: Point & { boots: number }, danger: Danger, world: Sight): Route | undefined {
  const stepTicks = 1 / cellsPerTick(me);
  const enters = (steps: number): number => world.tick + (steps - 0.5) * stepTicks;
  return routes(
    cellOf(me),
    world,
    (cell, steps) => !danger(cell, enters(steps) - MARGIN_TICKS, enters(steps + 1) + MARGIN_TICKS),
  ).find((route) => route.first && !danger(route, enters(route.steps), Infinity));
}

/** All that can be walked to, the nearest first. */
function routes(
  start: Point,
  world: Sight,
  allowed: (cell: Point, steps: number) => boolean,
): Route[] {
  const { maze } = world.globals;
  const key = ({ x, y }: Point): number => y * maze.width + x;
  const seen = new Set([start, ...world.all("bomb")].map(key));
  const found: Route[] = [{ ...start, steps: 0 }];
  for (const from of found) {
    for (const way of WAYS) {
      const cell = beside(from, way);
      const steps = from.steps + 1;
      if (seen.has(key(cell)) || tileAt(maze, cell, world.tick) !== "floor") continue;
      if (!allowed(cell, steps)) continue;
      seen.add(key(cell));
      found.push({ ...cell, steps, first: from.first ?? way });
    }
  }
  return found;
}
