import { distance, type Point } from "../../sim/maths/exact.ts";
import type { Row } from "../../sim/state/row.ts";
import type { Timeline } from "../predict/timeline.ts";

function positionAt(timeline: Timeline, seatId: number, time: number): Point | undefined {
  const tick = Math.floor(time);
  const from = timeline.at(tick).avatarOf(seatId);
  const to = timeline.at(tick + 1).avatarOf(seatId);
  if (!from || from.id !== to?.id) return from;
  const share = time - tick;
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/**
 * Another's shot from close by arrives while still drawn at an earlier `time` than your avatar,
 * so it would seem to hit where you were. This shifts it by as far as you have moved since (not at
 * all at the muzzle, fully as it arrives), so that it is seen to hit or miss as it really does.
 */
export function steerToAvatar(
  shot: Row,
  muzzle: Point,
  time: number,
  present: number,
  timeline: Timeline,
  seatId: number,
): void {
  const { x, y } = shot.kind;
  const then = positionAt(timeline, seatId, time);
  const now = positionAt(timeline, seatId, present);
  if (!x || !y || !then || !now) return;
  const travelled = distance(muzzle, shot) / Math.max(1, distance(muzzle, then));
  // Complete by three quarters of the way, since bodies meet before their centres do.
  const share = Math.min(1, travelled / 0.75);
  shot.steps[x.index] += ((now.x - then.x) * share) / x.step;
  shot.steps[y.index] += ((now.y - then.y) * share) / y.step;
}
