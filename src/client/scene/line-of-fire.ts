// Where a shot is heading, and what is in its way.

import { distance, length, type Point } from "../../sim/maths/exact.ts";
import { reach } from "../../sim/state/contacts.ts";
import type { Row } from "../../sim/state/row.ts";
import { movedAlone } from "../../sim/state/step.ts";
import type { Timeline } from "../predict/timeline.ts";

/** A target is taken to be able to sidestep at this share of a shot's speed. */
const SIDESTEP = 0.5;

/** With their centres this far apart, not even the corners of two bodies touch. */
export function clearance(a: Row, b: Row): number {
  return 1.5 * (reach(a) + reach(b));
}

/** The soonest that a shot could reach a body: never, if that is behind it or too far aside to get in its way. */
export function ticksToMeet(shot: Point, velocity: Point, body: Point, clear: number): number {
  const speed = length(velocity.x, velocity.y);
  const [dx, dy] = [body.x - shot.x, body.y - shot.y];
  const along = (dx * velocity.x + dy * velocity.y) / speed;
  const aside = Math.abs(dx * velocity.y - dy * velocity.x) / speed;
  if (along < -clear || aside > clear + SIDESTEP * Math.max(0, along)) return Infinity;
  return Math.max(0, length(dx, dy) - clear) / speed;
}

/** In units a tick. Nothing for what is not moving then. */
export function velocityAt(timeline: Timeline, id: number, time: number): Point | undefined {
  const tick = Math.floor(time);
  const from = timeline.at(tick).get(id);
  const to = from && (timeline.at(tick + 1).get(id) ?? movedAlone(from));
  return to && distance(from, to) > 0 ? { x: to.x - from.x, y: to.y - from.y } : undefined;
}

export function placeAt(timeline: Timeline, id: number, time: number): Point | undefined {
  const tick = Math.floor(time);
  const from = timeline.at(tick).get(id);
  const { x, y } = velocityAt(timeline, id, time) ?? { x: 0, y: 0 };
  return from && { x: from.x + x * (time - tick), y: from.y + y * (time - tick) };
}
