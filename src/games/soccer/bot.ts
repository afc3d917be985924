// The nearest of a team's bots goes for the ball and the rest hold their positions, which slide
// with the play. With the ball, a bot shoots if it can, passes if it must, and otherwise runs.

import {
  type Avatar,
  angleTo,
  clamp,
  cos,
  distance,
  type Input,
  PI,
  type Point,
  sin,
  turnBetween,
  type Wits,
  type World,
} from "../../sim/index.ts";
import { heldAt } from "./ball.ts";
import type { Soccer } from "./fields.ts";
import { centreOf, forwardFor, goalOf, rivalsOf } from "./pitch.ts";
import { type Position, positionOf } from "./teams.ts";

type Player = Avatar<Soccer>;
type Wish = Partial<Input<Soccer>>;

/** How rested a bot must be, from 0 to 1, before it will sprint. An easy one never is. */
const SPRINTS_ABOVE = { easy: 1, normal: 0.6, hard: 0.15 };
/** As shares of how far a kick rolls. */
const SHOT_RANGE = 0.5;
const PASS_RANGE = 0.7;
const SHORTEST_PASS_PX = 90;
const PRESSURE_PX = 120;
const LANE_PX = 42;
const KEEPER_RANGE_PX = 130;
const CLOSE_ENOUGH_PX = 14;
const FINEST_AIM_RADIANS = 0.05;

export function bot(me: Player, world: World<Soccer>, wits: Wits): Wish {
  if (!me.owner || world.globals.lineUpAt !== 0) return {};
  const position = positionOf(me.owner, world);
  if (me.hasBall) return attack(me, position, world, wits);

  const holder = world.all("player").find(({ hasBall }) => hasBall);
  const ball = meetingPoint(me, holder, world);
  const ours = holder?.team === me.team;
  if (!ours && isChaser(me, position, ball, world)) {
    return { ...runTo(me, ball, world, wits), sprint: hasWind(me, world, wits) };
  }
  const post = postFor(me, position, ball, ours, world);
  return distance(me, post) < CLOSE_ENOUGH_PX ? {} : runTo(me, post, world, wits);
}

/** Roughly where the ball will be by the time that `me` gets to it. */
function meetingPoint(me: Player, holder: Player | undefined, world: World<Soccer>): Point {
  const { pitch, player } = world.config;
  const [loose] = world.all("ball");
  const now = holder ? heldAt(holder, world.config) : loose;
  const vx = holder ? holder.vx : cos(loose.angle) * loose.speed;
  const vy = holder ? holder.vy : sin(loose.angle) * loose.speed;
  const ticks = Math.min(distance(me, now) / player.speedPxPerSecond / 2, 0.5) / world.dt;
  return {
    x: clamp(now.x + vx * ticks, 0, pitch.width),
    y: clamp(now.y + vy * ticks, 0, pitch.height),
  };
}

/** Humans are left out of the reckoning, as one may be standing idle next to the ball. */
function isChaser(me: Player, position: Position, ball: Point, world: World<Soccer>): boolean {
  const inBox = distance(ball, goalOf(me.team, world.config.pitch)) < KEEPER_RANGE_PX;
  if (position.role === "keeper") return inBox;
  return !matesOf(me, world).some(
    ({ owner, x, y }) =>
      (owner?.bot || owner?.away) &&
      distance({ x, y }, ball) < distance(me, ball) &&
      positionOf(owner, world).role !== "keeper",
  );
}

function postFor(
  me: Player,
  position: Position,
  ball: Point,
  attacking: boolean,
  { config: { pitch } }: World<Soccer>,
): Point {
  const centre = centreOf(pitch);
  if (position.role === "keeper") {
    const reach = pitch.goalWidth / 3;
    return { x: position.x, y: centre.y + clamp((ball.y - centre.y) / 3, -reach, reach) };
  }
  const push = forwardFor(me.team) * pitch.width * (attacking ? 0.27 : 0.03);
  return {
    x: clamp(position.x + push + (ball.x - centre.x) / 2, 0.1 * pitch.width, 0.9 * pitch.width),
    y: position.y + (ball.y - centre.y) * (attacking ? 0.1 : 0.35),
  };
}

function attack(me: Player, position: Position, world: World<Soccer>, wits: Wits): Wish {
  const { pitch, ball } = world.config;
  const roll = (ball.kickPxPerSecond * ball.kickPxPerSecond) / 2 / ball.frictionPxPerSecondSquared;
  const goal = goalOf(rivalsOf(me.team), pitch);
  const rivals = world.all("player").filter(({ team }) => team !== me.team);
  const room = (to: Point): number => Math.min(...rivals.map((rival) => offLane(rival, me, to)));

  if (distance(me, goal) < Math.min(roll * SHOT_RANGE, pitch.width / 3)) {
    const [high, low] = [-1, 1].map((side) => ({
      x: goal.x,
      y: goal.y + side * (pitch.goalWidth / 2 - 2.5 * ball.radiusPx),
    }));
    return kickAt(me, room(high) > room(low) ? high : low, world, wits);
  }

  const marker = rivals.find(
    (rival) => distance(me, rival) < PRESSURE_PX && distance(rival, goal) < distance(me, goal),
  );
  if (marker || position.role === "keeper") {
    const [receiver] = matesOf(me, world)
      .filter((mate) => {
        const range = distance(me, mate);
        const onward = distance(mate, goal) < distance(me, goal) + PRESSURE_PX;
        const inRange = range > SHORTEST_PASS_PX && range < roll * PASS_RANGE;
        return onward && inRange && room(mate) > LANE_PX;
      })
      .sort((a, b) => distance(a, goal) - distance(b, goal));
    if (receiver) return kickAt(me, receiver, world, wits);
    const wing = { x: centreOf(pitch).x, y: me.y < goal.y ? 0 : pitch.height };
    if (position.role === "keeper") return kickAt(me, wing, world, wits);
  }

  const heading = angleTo(me, goal);
  const swerve = marker ? (turnBetween(heading, angleTo(me, marker)) > 0 ? -1 : 1) : 0;
  return { ...towards(heading + (swerve * PI) / 3), sprint: hasWind(me, world, wits) };
}

/** How far `point` is from the path between two others. */
function offLane(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = clamp(along, 0, 1);
  return distance(point, { x: from.x + dx * share, y: from.y + dy * share });
}

/** Turns until it is as well lined up as its aim allows, and then kicks. */
function kickAt(me: Player, target: Point, world: World<Soccer>, wits: Wits): Wish {
  const heading = angleTo(me, target);
  const off = turnBetween(me.angle, heading + wits.aimError);
  const radiansPerTick = (world.config.player.turnDegreesPerSecond * PI * world.dt) / 180;
  if (Math.abs(off) < Math.max(FINEST_AIM_RADIANS, Math.abs(wits.aimError), radiansPerTick)) {
    return { kick: true };
  }
  wits.holdTicks = Math.min(wits.holdTicks, Math.ceil(Math.abs(off) / radiansPerTick));
  return { ...towards(heading), turn: Math.sign(off) };
}

function runTo(me: Player, target: Point, world: World<Soccer>, wits: Wits): Wish {
  // Held for no longer than the way takes, or it would run to and fro across the spot.
  const ticks = distance(me, target) / (world.config.player.speedPxPerSecond * world.dt);
  wits.holdTicks = Math.min(wits.holdTicks, Math.ceil(Math.max(ticks, wits.holdTicks / 2)));
  return towards(angleTo(me, target));
}

/** The nearest of the eight directions. */
function towards(heading: number): Wish {
  const angle = Math.round(heading / (PI / 4)) * (PI / 4);
  return { compass: true, x: Math.round(cos(angle)), y: Math.round(sin(angle)) };
}

function hasWind(me: Player, { config: { player } }: World<Soccer>, { skill }: Wits): boolean {
  const rested =
    (me.radius - player.spentRadiusPx) / (player.restedRadiusPx - player.spentRadiusPx);
  return rested > SPRINTS_ABOVE[skill];
}

function matesOf(me: Player, world: World<Soccer>): Player[] {
  return world.all("player").filter((other) => other !== me && other.team === me.team);
}
