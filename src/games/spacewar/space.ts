// What acts on everything in flight: planets, the edge, and the closing boundary.

import { clamp, length, type Phase, type Point, type Setup } from "../../sim/index.ts";
import type { Config, Level, Planet } from "./config.ts";
import { TICK_RATE } from "./fields.ts";

/** Further out the pull is under 1% of that at the surface, and is left out. */
const GRAVITY_REACH_RADII = 10;

export type Space = Setup<Config, Level>;

/** Its velocity is in units a tick. */
export interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** The pull of a planet at that distance from its centre, in units a tick, each tick. */
export function pullOf({ radius, gravity }: Planet, distance: number, { config }: Space): number {
  const atSurface = (gravity * config.gravityPercent) / (100 * TICK_RATE * TICK_RATE);
  return (atSurface * radius * radius) / (distance * distance);
}

/**
 * One tick of flight, and the planet that it ends on, if any. Velocity changes before position,
 * which keeps the energy of an orbit from drifting. No fall takes it past `fastest` along an axis.
 */
export function fly(body: Body, radius: number, fastest: number, space: Space): Planet | undefined {
  const { x, y } = body;
  let { vx, vy } = body;
  let bent = false;
  for (const planet of space.level.planets) {
    const dx = planet.x - x;
    const dy = planet.y - y;
    const reach = planet.radius * GRAVITY_REACH_RADII;
    if (dx * dx + dy * dy > reach * reach) continue;
    const distance = length(dx, dy);
    if (distance <= planet.radius + radius) return planet;
    const pull = pullOf(planet, distance, space) / distance;
    vx += dx * pull;
    vy += dy * pull;
    bent = true;
  }
  if (bent) {
    body.vx = clamp(vx, -fastest, fastest);
    body.vy = clamp(vy, -fastest, fastest);
  }
  body.x = clamp(x + vx, 0, space.level.size);
  body.y = clamp(y + vy, 0, space.level.size);
  return undefined;
}

/** The planet whose surface is nearest, among those that pull at that point. */
export function planetNear(point: Point, { planets }: Level): Planet | undefined {
  let nearest: Planet | undefined;
  let least = Infinity;
  for (const planet of planets) {
    const distance = length(planet.x - point.x, planet.y - point.y);
    if (distance > planet.radius * GRAVITY_REACH_RADII || distance - planet.radius >= least)
      continue;
    nearest = planet;
    least = distance - planet.radius;
  }
  return nearest;
}

export function centreOf({ size }: Level): Point {
  return { x: size / 2, y: size / 2 };
}

interface Moment extends Space {
  readonly phase: Phase;
  readonly phaseStart: number;
  readonly tick: number;
}

/** The radius of the closing boundary. It follows from the clock, so nobody has to be sent it. */
export function safeRadius(moment: Moment): number {
  if (moment.level.endless || moment.phase !== "playing") return Infinity;
  const { config, level, phaseStart, tick } = moment;
  const { afterSeconds, takesSeconds } = config.closing;
  const closed = ((tick - phaseStart) / TICK_RATE - afterSeconds) / takesSeconds;
  // It starts through the corners.
  return closed < 0 ? Infinity : level.size * Math.SQRT1_2 * clamp(1 - closed, 0, 1);
}
