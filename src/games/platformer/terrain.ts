// What a runner's box meets. The box is tested against each tile's true shape, so on a slope it
// rests on its uphill corner, and a seam between two tiles is not there to be snagged on.

import { cos, type Point, TAU } from "../../sim/index.ts";
import { cellOf, type Grid, type Shuttle, TILE_PX, type Tile, tileAt } from "./map.ts";

export const HALF_WIDTH = 10;
export const HALF_HEIGHT = 14;
/** Every position and speed is a multiple of this, so they can be compared exactly. */
export const STEP_PX = 1 / 16;

export function onGrid(px: number): number {
  return Math.round(px / STEP_PX) * STEP_PX;
}

/** How far down a tile's surface is, `along` px from its left side. */
export function depthAt({ left, right }: Tile, along: number): number {
  return left + ((right - left) * Math.min(Math.max(along, 0), TILE_PX)) / TILE_PX;
}

/** The highest point of a tile's surface that lies under a box centred on x. */
function surface(tile: Tile, column: number, row: number, x: number): number {
  if (tile.type !== "slope") return row * TILE_PX;
  const corner = tile.right < tile.left ? x + HALF_WIDTH : x - HALF_WIDTH;
  return row * TILE_PX + onGrid(depthAt(tile, corner - column * TILE_PX));
}

/** The highest surface of whatever a box there would be inside, or Infinity if it is clear. */
export function obstacle(grid: Grid, x: number, y: number): number {
  const feet = y + HALF_HEIGHT;
  let highest = Infinity;
  for (let column = cellOf(x - HALF_WIDTH); column * TILE_PX < x + HALF_WIDTH; column++) {
    for (let row = cellOf(y - HALF_HEIGHT); row * TILE_PX < feet; row++) {
      const tile = tileAt(grid, column, row);
      if (tile.solid) highest = Math.min(highest, surface(tile, column, row, x));
    }
  }
  return highest < feet ? highest : Infinity;
}

export function fits(grid: Grid, x: number, y: number): boolean {
  return obstacle(grid, x, y) === Infinity;
}

/** The first surface that feet meet on their way down from `from` to `to`, or Infinity. */
export function floorBetween(grid: Grid, x: number, from: number, to: number): number {
  let highest = Infinity;
  for (let column = cellOf(x - HALF_WIDTH); column * TILE_PX < x + HALF_WIDTH; column++) {
    for (let row = cellOf(from - STEP_PX); row * TILE_PX <= to; row++) {
      const tile = tileAt(grid, column, row);
      if (!tile.solid && tile.type !== "ledge") continue;
      const top = surface(tile, column, row, x);
      if (top >= from && top <= to) highest = Math.min(highest, top);
    }
  }
  return highest;
}

/** Whether a tile of that type lies at height y, within `reach` to either side of x. */
export function meets(
  grid: Grid,
  type: Tile["type"],
  x: number,
  y: number,
  reach: number,
): boolean {
  const row = cellOf(y);
  return (
    tileAt(grid, cellOf(x - reach), row).type === type ||
    tileAt(grid, cellOf(x + reach - STEP_PX), row).type === type
  );
}

/** Where a platform or a saw is. It depends on the tick alone, so it is never sent. */
export function placeOf({ x, y, dx, dy }: Shuttle, speed: number, tick: number): Point {
  const period = Math.max(1, Math.round((2 * Math.abs(dx + dy)) / speed));
  const share = (1 - cos((TAU * (tick % period)) / period)) / 2;
  return { x: x + onGrid(dx * share), y: y + onGrid(dy * share) };
}

/** A cheap test, to spare `placeOf` for all that are far away. */
export function passesNear({ x, y, width, dx, dy }: Shuttle, atX: number, atY: number): boolean {
  const near = 2 * TILE_PX;
  return (
    Math.abs(atX - x - (width + dx) / 2) < (width + Math.abs(dx)) / 2 + near &&
    Math.abs(atY - y - dy / 2) < Math.abs(dy) / 2 + near
  );
}
