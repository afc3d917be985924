// Walking and laying bombs. A player's own client runs all of this, and so shows it at once.

import type { Avatar, Controls, Input, Mover, Point, Surroundings } from "edgecade";
import { approach } from "edgecade";
import type { Bomber } from "./fields.ts";
import { beside, cellOf, covers, FUSE_TICKS, tileAt } from "./maze.ts";

export function cellsPerTick({ boots }: { boots: number }): number {
  return (15 + 2 * boots) / 256;
}

export function walk(me: Mover<Bomber, "bomber">, world: Surroundings<Bomber>): void {
  if (!me.dx && !me.dy) return;
  const [along, across] = me.dx ? (["x", "y"] as const) : (["y", "x"] as const);
  const way = { x: me.dx, y: me.dy };
  const here = cellOf(me);
  const ahead = beside(here, way);
  const step = cellsPerTick(me);
  if (me.barred || tileAt(world.globals.maze, ahead, world.tick) !== "floor") {
    const short = (here[along] - me[along]) * way[along] > 0;
    if (short) me[along] = approach(me[along], here[along], step);
  } else if (me[across] !== here[across]) {
    // Lined up first, so that a turn need not be timed exactly.
    me[across] = approach(me[across], here[across], step);
  } else {
    me[along] = approach(me[along], ahead[along], step);
  }
}

export function control(me: Avatar<Bomber>, input: Input<Bomber>, world: Controls<Bomber>): void {
  const { maze, judgeAt, judged } = world.globals;
  const over = judged || (judgeAt > 0 && world.tick >= judgeAt);
  const { x, y, drop } = over ? { x: 0, y: 0, drop: false } : input;
  if (x && x !== me.heldX) me.newest = "x";
  if (y && y !== me.heldY) me.newest = "y";
  [me.heldX, me.heldY] = [x, y];

  const here = cellOf(me);
  const bombs = world.all("bomb");
  const isFree = (way: Point): boolean =>
    tileAt(maze, beside(here, way), world.tick) === "floor" && !covers(bombs, beside(here, way));
  // With two keys held, the newer is followed wherever it can be.
  const wishes = [
    { x, y: 0 },
    { x: 0, y },
  ].filter((way) => way.x || way.y);
  if (me.newest === "y") wishes.reverse();
  const way = wishes.find(isFree) ?? wishes[0] ?? { x: 0, y: 0 };
  [me.dx, me.dy] = [way.x, way.y];
  me.barred = wishes.length > 0 && covers(bombs, beside(here, way));

  if (drop && hasBomb(me, world) && !covers(bombs, here))
    world.add("bomb", { ...here, reach: me.reach, blowsAt: world.tick + FUSE_TICKS });
}

export function hasBomb(me: Avatar<Bomber>, world: Pick<Controls<Bomber>, "all">): boolean {
  return world.all("bomb").filter(({ owner }) => owner?.id === me.owner?.id).length < me.bombs;
}
