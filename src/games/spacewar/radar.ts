// The radar is a text in the globals: row after row of cells, each one character that counts ships.

import type { World } from "../../sim/index.ts";
import type { SpaceWar } from "./fields.ts";

/** By count. A fuller cell shows as the last. */
const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

export function sweepRadar(world: World<SpaceWar>): void {
  const { cells, everyMs } = world.config.radar;
  if (world.globals.radar !== "" && world.tick % world.ticks(everyMs) !== 0) return;
  const cellOf = (place: number): number =>
    Math.min(Math.floor((place * cells) / world.level.size), cells - 1);
  const counts = new Array<number>(cells * cells).fill(0);
  for (const { x, y } of world.all("ship")) counts[cellOf(y) * cells + cellOf(x)]++;
  world.globals.radar = counts.map((count) => DIGITS[Math.min(count, DIGITS.length - 1)]).join("");
}

export function radarCounts(radar: string): number[] {
  return Array.from(radar, (cell) => DIGITS.indexOf(cell));
}
