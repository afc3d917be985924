// The maze, as the rules, the bots and the drawing all read it.
//
// A cell holds what it was, what it becomes, and when. Every change is written half a second or more
// before it takes effect, so it has reached each player by then and their steps are predicted.

import type { Point, Surroundings } from "edgecade";
import map from "../dist/maps/garden.ts";
import type { Bomber, TILES } from "./fields.ts";

export type Tile = (typeof TILES)[number];
export type Maze = Surroundings<Bomber>["globals"]["maze"];

export interface Charge extends Point {
  readonly reach: number;
  readonly blowsAt: number;
}

export const TICK_RATE = 60;
export const FUSE_TICKS = 144;
export const FLAME_TICKS = 33;
/** When the walls start to close in, and how long each is seen to fall. */
export const HURRY_TICKS = 60 * TICK_RATE;
export const FALL_TICKS = 60;

export const WAYS: readonly Point[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

export const STARTS: readonly Point[] = map.objects
  .filter((it) => it.class === "start")
  .map(({ centre }) => ({
    x: Math.floor(centre.x / map.tileWidth),
    y: Math.floor(centre.y / map.tileHeight),
  }));

export function savedTile(x: number, y: number): Tile {
  return map.layers.blocks.get(x, y)?.class ?? "floor";
}

/** Every cell that is not a wall, from the outside inwards. */
export const SPIRAL: readonly Point[] = Array.from({ length: map.width * map.height }, (_, i) => ({
  x: i % map.width,
  y: Math.floor(i / map.width),
}))
  .filter(({ x, y }) => savedTile(x, y) !== "wall")
  .sort((a, b) => ring(a) - ring(b) || clockwise(a) - clockwise(b));

/** How many cells in from the edge. */
export function ring({ x, y }: Point): number {
  return Math.min(x, y, map.width - 1 - x, map.height - 1 - y);
}

/** Rises all the way round a ring: along its top and right, and then its bottom and left. */
function clockwise(cell: Point): number {
  const { x, y } = cell;
  const outward = y === ring(cell) || x === map.width - 1 - ring(cell);
  return outward ? x + y : 2 * (map.width + map.height) - x - y;
}

export function cellOf({ x, y }: Point): Point {
  return { x: Math.round(x), y: Math.round(y) };
}

export function beside(cell: Point, way: Point, steps = 1): Point {
  return { x: cell.x + way.x * steps, y: cell.y + way.y * steps };
}

export function covers(cells: readonly Point[], { x, y }: Point): boolean {
  return cells.some((cell) => cell.x === x && cell.y === y);
}

export function tileAt(maze: Maze, { x, y }: Point, tick: number): Tile {
  if (!maze.has(x, y)) return "wall";
  const { was, becomes, at } = maze.get(x, y);
  return tick < at ? was : becomes;
}

/** The cells that a bomb sets alight. Each arm ends before a wall, or on a crate. */
export function blastOf(maze: Maze, bomb: Charge): Point[] {
  const cells = [cellOf(bomb)];
  for (const way of WAYS) {
    for (let steps = 1; steps <= bomb.reach; steps++) {
      const cell = beside(bomb, way, steps);
      const tile = tileAt(maze, cell, bomb.blowsAt);
      if (tile !== "wall") cells.push(cell);
      if (tile !== "floor") break;
    }
  }
  return cells;
}
