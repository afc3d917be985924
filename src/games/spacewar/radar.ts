// The radar is a text in the globals: row after row of cells, each one character that counts ships.

import type { World } from "../../sim/index.ts";
import type { SpaceWar } from "./fields.ts";

/** "0", and up to the last character that takes one byte. */
const ZERO = 48;
const MOST = 78;

export function sweepRadar(world: World<SpaceWar>): void {
  const { cells, everyMs } = world.config.radar;
  if (world.globals.radar !== "" && world.tick % world.ticks(everyMs) !== 0) return;
  const cellOf = (place: number): number =>
    Math.min(Math.floor((place * cells) / world.level.size), cells - 1);
  const counts = new Array<number>(cells * cells).fill(0);
  for (const { x, y } of world.all("ship")) counts[cellOf(y) * cells + cellOf(x)]++;
  world.globals.radar = String.fromCharCode(...counts.map((count) => ZERO + Math.min(count, MOST)));
}

export function radarCounts(radar: string): number[] {
  return Array.from(radar, (cell) => cell.charCodeAt(0) - ZERO);
}
