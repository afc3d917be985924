// Swept tests: they consider the whole path, so no speed passes through a thin wall.

import { clamp, type Point } from "./exact.ts";

export interface Size {
  readonly w: number;
  readonly h: number;
}

/** By its top left corner. */
export interface Rect extends Point, Size {}

/** Whether a box of `size` centred on `centre` overlaps `rect`. Sharing an edge is not overlapping. */
export function overlaps(centre: Point, size: Size, rect: Rect): boolean {
  return depth(centre.x, size.w, rect.x, rect.w) > 0 && depth(centre.y, size.h, rect.y, rect.h) > 0;
}

/** How far a span around `centre` must move to clear another, which starts at `start`. */
function depth(centre: number, span: number, start: number, otherSpan: number): number {
  return (span + otherSpan) / 2 - Math.abs(start + otherSpan / 2 - centre);
}

/**
 * The share of the path (dx, dy), from 0 to 1, that a box travels before it meets `rect`, or
 * undefined if it never does. A box of no size is a ray.
 */
export function sweep(
  from: Point,
  size: Size,
  dx: number,
  dy: number,
  rect: Rect,
): number | undefined {
  const x = rect.x + rect.w / 2 - from.x;
  const y = rect.y + rect.h / 2 - from.y;
  return sweepBoxes(x, y, dx, dy, (size.w + rect.w) / 2, (size.h + rect.h) / 2);
}

/** The share of the path that is free of all `rects`: 1 if none is in the way. */
export function freeShare(
  from: Point,
  size: Size,
  dx: number,
  dy: number,
  rects: readonly Rect[],
): number {
  let share = 1;
  for (const rect of rects) share = Math.min(share, sweep(from, size, dx, dy, rect) ?? 1);
  return share;
}

/** When a point that leaves the origin along (dx, dy) enters the box centred on (x, y). */
export function sweepBoxes(
  x: number,
  y: number,
  dx: number,
  dy: number,
  halfWidth: number,
  halfHeight: number,
): number | undefined {
  // Nearly every wall is nowhere near the path, and finding that out needs no division.
  if (Math.abs(x) >= halfWidth + Math.abs(dx) || Math.abs(y) >= halfHeight + Math.abs(dy))
    return undefined;
  const enters = Math.max(0, entry(x, dx, halfWidth), entry(y, dy, halfHeight));
  // Leaving is entering with time reversed.
  const leaves = Math.min(1, -entry(x, -dx, halfWidth), -entry(y, -dy, halfHeight));
  return enters < leaves ? enters : undefined;
}

function entry(centre: number, speed: number, half: number): number {
  if (speed === 0) return Math.abs(centre) < half ? -Infinity : Infinity;
  return (centre - Math.sign(speed) * half) / speed;
}

/** Whether a point that leaves the origin along (dx, dy) comes within `radius` of (x, y). */
export function passesWithin(
  x: number,
  y: number,
  dx: number,
  dy: number,
  radius: number,
): boolean {
  const squared = dx * dx + dy * dy;
  const share = squared === 0 ? 0 : clamp((x * dx + y * dy) / squared, 0, 1);
  const missX = x - dx * share;
  const missY = y - dy * share;
  return missX * missX + missY * missY < radius * radius;
}

/** Moves a box by (dx, dy), one axis at a time, so that it stops at walls and slides along them. */
export function slide(
  body: { x: number; y: number },
  size: Size,
  dx: number,
  dy: number,
  walls: readonly Rect[],
): void {
  let stepX = dx;
  let stepY = dy;
  if (dx !== 0) {
    for (const wall of walls) {
      const across = depth(body.y, size.h, wall.y, wall.h);
      stepX = limit(stepX, body.x, size.w, wall.x, wall.w, across);
    }
    body.x += stepX;
  }
  if (dy !== 0) {
    for (const wall of walls) {
      const across = depth(body.x, size.w, wall.x, wall.w);
      stepY = limit(stepY, body.y, size.h, wall.y, wall.h, across);
    }
    body.y += stepY;
  }
}

function limit(
  step: number,
  centre: number,
  span: number,
  wallStart: number,
  wallSpan: number,
  depthAcross: number,
): number {
  const ahead = (wallStart + wallSpan / 2 - centre) * step > 0;
  if (depthAcross <= 0 || !ahead) return step;
  const gap = -depth(centre, span, wallStart, wallSpan);
  // Rounding can leave a body a hair inside a wall. It may still run along that wall.
  if (-gap > depthAcross) return step;
  return Math.sign(step) * Math.min(Math.abs(step), Math.max(gap, 0));
}
