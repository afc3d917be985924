// Decides at what time a shot is drawn. A shot is whatever an avatar spawns from `control`, unless its
// kind is `placed`. Its shooter and its target are often drawn at different times, so it starts at the
// one's time and has reached the other's before it gets there. It is then seen to hit or miss as it
// really does, and the room need not bend any rule for a player who is far away.

import { parentOf } from "../../sim/define/ids.ts";
import type { Kind } from "../../sim/define/kind.ts";
import { clamp, distance, type Point } from "../../sim/maths/exact.ts";
import type { Row } from "../../sim/state/row.ts";
import { movedAlone, SNAP_DISTANCE } from "../../sim/state/step.ts";
import type { Moment } from "../net/clocks.ts";
import type { Timeline } from "../predict/timeline.ts";
import { clearance, placeAt, ticksToMeet, velocityAt } from "./line-of-fire.ts";
import type { Smoother } from "./smoothing.ts";

/** While your shot falls back to the past, it flies at this share of its speed, or less near a target. */
const FALLING_PACE = 0.4;
/** It falls back no further than this: on a worse line, it is better seen to miss than to hang in the air. */
const FURTHEST_BACK_MS = 600;
/** Radians a tick, at which it slips round something that it may not be seen to touch yet. */
const SLIP_RATE = 0.4;
/** While another's shot catches up with the present, it gains this multiple of its speed. */
const CATCH_UP_RATE = 1.5;
/** In ticks. */
const INSTANT = 1 / 1024;

/** What a shot is drawn among. */
export interface Backdrop extends Moment {
  readonly timeline: Timeline;
  /** Your avatar, as drawn. */
  readonly you: Row | undefined;
  /** What is drawn in the past. */
  readonly sharp: readonly Row[];
}

export interface Flight {
  /** Moves on by `elapsed` ticks, and returns the tick to draw at. */
  advance(backdrop: Backdrop, elapsed: number): number;
  /** Whether to go on drawing it, though it does not exist at that tick. */
  lingers?(backdrop: Backdrop): boolean;
  /** May shift the shot, once it has been drawn at that tick. */
  steer?(backdrop: Backdrop, time: number, elapsed: number): void;
}

/** Nothing for a shot that is simply drawn in the present. `shooter` is as drawn. */
export function flightOf(
  smoother: Smoother,
  shooter: Row | undefined,
  mine: boolean,
  backdrop: Backdrop,
): Flight | undefined {
  const shot = smoother.drawn;
  const { avatar, pairings } = shot.sim.ruleset;
  if (!mine)
    return avatar.rules.sharp ? fromThePast(shot) : fromMuzzle(smoother, shooter, backdrop);
  const targets = pairings.flatMap(({ first, second }) =>
    first === shot.kind ? [second] : second === shot.kind ? [first] : [],
  );
  const late = [avatar, ...targets].some(({ rules }) => rules.sharp);
  return late ? intoThePast(shot, targets) : undefined;
}

/** A shot that ends between two scenes is drawn once more, at its end, so that it is seen to arrive. */
export function landed({ drawn, time: last }: Smoother, time: number, timeline: Timeline): number {
  const first = Math.floor(last ?? time);
  for (let tick = first; tick <= time; tick++) {
    const shot = timeline.at(tick).get(drawn.id);
    if (!shot || timeline.at(tick + 1).get(drawn.id)) continue;
    // What a touch removes has flown for one more tick. What its own `move` removes has not.
    const end = movedAlone(shot) ? tick + 1 - INSTANT : tick;
    if (time < tick + 1 || (last ?? end) < end) return Math.min(time, end);
  }
  return time;
}

/** Your shot leaves you in the present, and slowly enough to meet nothing before it is in the past. */
function intoThePast(shot: Row, targets: readonly Kind[]): Flight {
  let behind = 0;
  /** Until it is in the past: where it was last due to be drawn. */
  let place: Point | undefined;
  /** By id, which way it was last drawn from each body that it is keeping clear of. */
  const bearings = new Map<number, number>();
  const undone = (timeline: Timeline): boolean => !timeline.at(shot.sim.tick).get(shot.id);
  const furthest = shot.sim.ruleset.ticks(FURTHEST_BACK_MS);
  /** How far behind the present it is to end up. */
  let goal = 0;
  return {
    advance(backdrop, elapsed) {
      const { timeline, present, past } = backdrop;
      goal = Math.min(present - past, furthest);
      const ahead = goal - behind;
      if (ahead > 0) {
        const over = undone(timeline) && !timeline.at(Math.floor(present)).get(shot.id);
        const free = over ? 0 : freeTicks(shot, present - elapsed - behind, backdrop);
        behind += elapsed * (1 - Math.min(FALLING_PACE, 1 - ahead / (ahead + free)));
      } else behind = Infinity;
      return Math.max(past, present - Math.min(behind, furthest));
    },
    // One that hit at point-blank range was over before it was first drawn. It waits for its target.
    lingers({ timeline }) {
      if (!place || !undone(timeline)) return false;
      shift(shot, place.x - shot.x, place.y - shot.y);
      return true;
    },
    steer({ sharp }, _, elapsed) {
      place = behind < goal ? { x: shot.x, y: shot.y } : undefined;
      for (const body of place ? sharp : [])
        if (targets.includes(body.kind)) keepClear(shot, body, bearings, elapsed);
    },
  };
}

/** How long a shot can fly on before it might meet something sharp, where that is drawn or where it is going. */
function freeTicks(shot: Row, time: number, { timeline, sharp }: Backdrop): number {
  const velocity = velocityAt(timeline, shot.id, time);
  if (!velocity) return Infinity;
  const then = timeline.at(Math.floor(time));
  let free = Infinity;
  for (const drawn of sharp) {
    for (const body of [drawn, then.get(drawn.id) ?? drawn])
      free = Math.min(free, ticksToMeet(shot, velocity, body, clearance(shot, drawn)));
  }
  return free;
}

/** At arm's length, a body may walk into a shot that the room has yet to judge. The shot slips round it. */
function keepClear(shot: Row, body: Row, bearings: Map<number, number>, elapsed: number): void {
  const [gap, clear] = [distance(body, shot), clearance(shot, body)];
  if (gap > 2 * clear) return void bearings.delete(body.id);
  const wanted = Math.atan2(shot.y - body.y, shot.x - body.x);
  const last = bearings.get(body.id) ?? wanted;
  const turn = Math.atan2(Math.sin(wanted - last), Math.cos(wanted - last));
  const bearing = last + clamp(turn, -SLIP_RATE * elapsed, SLIP_RATE * elapsed);
  bearings.set(body.id, bearing);
  const radius = Math.max(gap, clear);
  shift(
    shot,
    body.x + radius * Math.cos(bearing) - shot.x,
    body.y + radius * Math.sin(bearing) - shot.y,
  );
}

/**
 * Another's shot is drawn in the past, like its shooter and everyone else whom it may hit. Once it
 * might hit you, it hurries to your time.
 */
function fromThePast(shot: Row): Flight {
  let start: Point | undefined;
  let behind = 0;
  return {
    advance({ present, past }, elapsed) {
      behind = start ? caughtUp(behind, elapsed) : present - past;
      return present - behind;
    },
    steer({ timeline, present, you }, time) {
      const then = you && time < present && placeAt(timeline, you.id, time);
      if (!then) return;
      if (start) return steerTo(you, then, shot, start);
      const velocity = velocityAt(timeline, shot.id, time);
      const clear = clearance(shot, you);
      // What lies still may yet go off, so it is not left behind.
      if (!velocity || [you, then].some((it) => ticksToMeet(shot, velocity, it, clear) < Infinity))
        start = { x: shot.x, y: shot.y };
    },
  };
}

/** Another's shot is well on its way when its frame comes, so it restarts at the shooter. */
function fromMuzzle(
  smoother: Smoother,
  drawn: Row | undefined,
  { timeline, present }: Backdrop,
): Flight | undefined {
  let born = smoother.drawn;
  while (born.sim.tick > timeline.oldest) {
    const earlier = timeline.at(born.sim.tick - 1).get(born.id);
    if (!earlier) break;
    born = earlier;
  }
  const shooter = born.sim.get(parentOf(born.id));
  const furthest = born.kind.rules.snapDistance ?? SNAP_DISTANCE;
  // A shot first seen far from its shooter was fired earlier, out of this player's sight.
  if (!shooter || !drawn || distance(shooter, born) > furthest) return undefined;
  const moved = { x: drawn.x - shooter.x, y: drawn.y - shooter.y };
  // What everyone sees bounce and cross lines must keep to its path, so it starts further along that.
  if (born.kind.rules.foreseen) born = nearestOnPath(born, moved, timeline, present);
  else smoother.displace(moved.x, moved.y);
  let behind = present - born.sim.tick;
  return {
    advance({ present }, elapsed) {
      behind = caughtUp(behind, elapsed);
      return present - behind;
    },
  };
}

/** The shot at the tick when it comes nearest to being that far from where it started. */
function nearestOnPath(born: Row, moved: Point, timeline: Timeline, present: number): Row {
  const wanted = { x: born.x + moved.x, y: born.y + moved.y };
  let best = born;
  while (best.sim.tick + 1 <= present) {
    const next = timeline.at(best.sim.tick + 1).get(born.id);
    if (!next || distance(next, wanted) >= distance(best, wanted)) break;
    best = next;
  }
  return best;
}

function caughtUp(behind: number, elapsed: number): number {
  return Math.max(0, behind - elapsed * CATCH_UP_RATE);
}

/**
 * Another's shot from close by arrives while still drawn at an earlier time than you, so it would
 * seem to hit where you were `then`. This shifts it by as far as you have moved since: not at all at
 * the start, and fully as it arrives.
 */
function steerTo(you: Row, then: Point, shot: Row, start: Point): void {
  const way = distance(start, then) - clearance(shot, you);
  const share = Math.min(1, distance(start, shot) / Math.max(1, way));
  shift(shot, (you.x - then.x) * share, (you.y - then.y) * share);
}

function shift({ kind: { x, y }, steps }: Row, dx: number, dy: number): void {
  if (!x || !y) return;
  steps[x.index] += dx / x.step;
  steps[y.index] += dy / y.step;
}
