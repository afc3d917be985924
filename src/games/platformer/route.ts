// How far each foothold is from the flag, by a rough model of what a jump can reach. Bots steer
// by it, and it ranks those who are still running, whichever way the level winds.

import { clamp, distance, type Point } from "../../sim/index.ts";
import { type Course, cellOf, TILE_PX, tileAt } from "./map.ts";
import type { Physics } from "./physics.ts";

/** The share of a perfect jump's length that is counted on. */
const MARGIN = 0.88;
/** Added for each jump, so that of two equal ways the one on foot wins. */
const JUMP_COST_PX = 12;
const HEIGHT_COST = 0.5;
/** Added to the straight distance where no way on is known, so that any known way is better. */
const LOST_PX = 1_000_000;
const PIT_PX = 12 * TILE_PX;
const ASIDE_PX = [0, -2, 2, -4, 4].map((tiles) => tiles * TILE_PX);

type Link = (from: number, to: number, costPx: number) => void;

export class Route {
  readonly #course: Course;
  readonly #physics: Physics;
  /** By cell. Worked out on first use, because most levels are loaded only to be listed. */
  #distances: Float64Array | undefined;

  constructor(course: Course, physics: Physics) {
    this.#course = course;
    this.#physics = physics;
  }

  /** In px, for a runner who stands at that point. */
  remaining({ x, y }: Point): number {
    const { columns, flag } = this.#course;
    const distances = this.#survey();
    const [column, row] = [cellOf(x), cellOf(y)];
    let least = LOST_PX + Math.abs(flag.x - x) + Math.abs(flag.y - y);
    for (let c = Math.max(0, column - 1); c <= Math.min(columns - 1, column + 1); c++) {
      const across = Math.abs((c + 0.5) * TILE_PX - x);
      // On a slope the box is held up by a neighbouring tile, so its own foothold is a row lower.
      const below = tileAt(this.#course, c, row + 1).type === "slope" ? row + 1 : row;
      least = Math.min(least, (distances[below * columns + c] ?? Infinity) + across);
    }
    return least;
  }

  /** From 0 at the start to 1 at the flag. In the air it goes by the ground below, or near by. */
  progress({ x, y }: Point): number {
    const { posts, rows, flag } = this.#course;
    const [start] = posts;
    const whole = this.remaining({ x: start.x, y: start.y - TILE_PX / 2 });
    // A runner who has fallen into a pit is as far on as its rim.
    for (const from of whole < LOST_PX ? [y, y - PIT_PX] : []) {
      for (const aside of ASIDE_PX) {
        for (let down = from; down < rows * TILE_PX; down += TILE_PX) {
          const left = this.remaining({ x: x + aside, y: down });
          if (left < LOST_PX) return clamp(1 - left / whole, 0, 1);
          if (from === y && tileAt(this.#course, cellOf(x + aside), cellOf(down)).solid) break;
        }
      }
    }
    return clamp(1 - distance({ x, y }, flag) / distance(start, flag), 0, 1);
  }

  #survey(): Float64Array {
    this.#distances ??= survey(this.#course, this.#physics);
    return this.#distances;
  }
}

function survey(course: Course, physics: Physics): Float64Array {
  const { columns, flag } = course;
  const arrivals = new Map<number, { from: number; costPx: number }[]>();
  const link: Link = (from, to, costPx) => {
    if (!arrivals.has(to)) arrivals.set(to, []);
    arrivals.get(to)?.push({ from, costPx });
  };
  const footholds = findFootholds(course, link);
  for (const cell of footholds) linkLeaps(course, physics, footholds, cell, link);

  const distances = new Float64Array(course.tiles.length).fill(Infinity);
  const goal = (cellOf(flag.y) - 1) * columns + cellOf(flag.x);
  distances[goal] = 0;
  // A set is walked in order of insertion, so this is a queue that holds no cell twice.
  const pending = new Set([goal]);
  for (const cell of pending) {
    pending.delete(cell);
    for (const { from, costPx } of arrivals.get(cell) ?? []) {
      if (distances[cell] + costPx >= distances[from]) continue;
      distances[from] = distances[cell] + costPx;
      pending.add(from);
    }
  }
  return distances;
}

function isOpen(course: Course, column: number, row: number): boolean {
  const { type } = tileAt(course, column, row);
  return row < course.rows && (type === "air" || type === "ledge" || type === "slope");
}

/** The cells that can be stood in, counting every place that a platform passes. */
function findFootholds(course: Course, link: Link): Set<number> {
  const { columns, rows } = course;
  const footholds = new Set<number>();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (!isOpen(course, column, row)) continue;
      const { type } = tileAt(course, column, row + 1);
      const held = type === "solid" || type === "spring" || type === "ledge";
      if (held || tileAt(course, column, row).type === "slope")
        footholds.add(row * columns + column);
    }
  }
  for (const { x, y, width, dx, dy } of course.platforms) {
    const [top, bottom] = [cellOf(y + Math.min(0, dy)) - 1, cellOf(y + Math.max(0, dy)) - 1];
    for (let c = cellOf(x + Math.min(0, dx)); c < cellOf(x + width + Math.max(0, dx)); c++) {
      for (let row = top; row <= bottom; row++) {
        const cell = row * columns + c;
        footholds.add(cell);
        if (row < bottom) link(cell, cell + columns, TILE_PX);
        if (row > top) link(cell, cell - columns, TILE_PX);
      }
    }
  }
  return footholds;
}

/** Models a leap as straight up, across, and straight down; walking is a leap of no height. */
function linkLeaps(
  course: Course,
  { jumpSpeed, springSpeed, gravity, speed }: Physics,
  footholds: ReadonlySet<number>,
  from: number,
  link: Link,
): void {
  const { columns } = course;
  const [column, row] = [from % columns, Math.floor(from / columns)];
  const sprung = tileAt(course, column, row + 1).type === "spring";
  const launch = sprung ? springSpeed : jumpSpeed;
  const highest = (launch * (launch - gravity)) / (2 * gravity);
  const fallTicks = (px: number): number => Math.sqrt((2 * px) / gravity);

  for (let up = 0; up * TILE_PX <= highest; up++) {
    if (up > 0 && (!isOpen(course, column, row - up) || tileAt(course, column, row - up).solid))
      break;
    const peak = Math.min(highest, (up + 0.5) * TILE_PX);
    for (const side of [-1, 1]) {
      for (let across = 0; isOpen(course, column + side * across, row - up); across++) {
        const c = column + side * across;
        let r = row - up;
        while (isOpen(course, c, r) && !footholds.has(r * columns + c)) r++;
        const reach = (dropPx: number): number =>
          Math.max(TILE_PX, MARGIN * speed * (fallTicks(peak) + fallTicks(peak + dropPx)));
        if (across * TILE_PX > reach((course.rows - row) * TILE_PX)) break;
        if (!isOpen(course, c, r) || across * TILE_PX > reach((r - row) * TILE_PX)) continue;
        const costPx = (across + HEIGHT_COST * Math.abs(r - row)) * TILE_PX;
        link(from, r * columns + c, costPx + (up > 0 || across > 1 ? JUMP_COST_PX : 0));
      }
    }
  }
}
