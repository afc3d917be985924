// There is one ball. It is either an entity, rolling free, or the `hasBall` of whoever holds it.

import {
  type Avatar,
  approach,
  type Controls,
  clamp,
  cos,
  distance,
  type KindRules,
  PI,
  type Point,
  type Surroundings,
  sin,
} from "../../sim/index.ts";
import type { Config } from "./config.ts";
import type { Soccer } from "./fields.ts";
import { NET_DEPTH_PX, netAt } from "./pitch.ts";

type Player = Avatar<Soccer>;
type Holder = Pick<Player, "x" | "y" | "angle" | "radius">;

/** Long enough for a kick to get clear of its kicker. */
const FOLLOW_THROUGH_MS = 150;
/** The share of its speed that a ball keeps off the netting. */
const NET_REBOUND = 0.1;

function betweenPosts(y: number, { pitch, ball }: Config): boolean {
  return Math.abs(y - pitch.height / 2) <= pitch.goalWidth / 2 - ball.radiusPx;
}

function inFront({ x, y, angle, radius }: Holder, { ball }: Config): Point {
  const reach = radius + ball.radiusPx;
  return { x: x + cos(angle) * reach, y: y + sin(angle) * reach };
}

/** Where a held ball is: at its holder's front, and no further than the boards or the goal line. */
export function heldAt(holder: Holder, config: Config): Point {
  const { pitch, ball } = config;
  const { x, y } = inFront(holder, config);
  const margin = betweenPosts(y, config) ? 0 : ball.radiusPx;
  return {
    x: clamp(x, margin, pitch.width - margin),
    y: clamp(y, ball.radiusPx, pitch.height - ball.radiusPx),
  };
}

/** Whether a holder is walking the ball into a goal. */
export function isOverLine(holder: Holder, config: Config): boolean {
  const front = inFront(holder, config);
  return betweenPosts(front.y, config) && netAt(front, config.pitch) !== undefined;
}

/** Lets go of the ball, at `speed` px a tick. */
export function release(me: Player, angle: number, speed: number, world: Controls<Soccer>): void {
  me.hasBall = false;
  me.graceUntil = world.tick + world.ticks(FOLLOW_THROUGH_MS);
  world.add("ball", { ...heldAt(me, world.config), angle, speed });
}

export function kick(me: Player, world: Controls<Soccer>): void {
  const { scatterDegrees, kickPxPerSecond } = world.config.ball;
  const stray = (world.random.between(-0.5, 0.5) * scatterDegrees * PI) / 180;
  release(me, me.angle + stray, kickPxPerSecond * world.dt, world);
  world.emit("kick", me);
}

/** An opponent who reaches the ball takes it. */
export function tackle(thief: Player, holder: Player, world: Surroundings<Soccer>): void {
  const { config, tick } = world;
  if (thief.team === holder.team || tick < Math.max(thief.graceUntil, holder.graceUntil)) return;
  const held = heldAt(holder, config);
  // Nobody can get in front of one who faces the boards, so there any challenge will do.
  const pinned = distance(held, inFront(holder, config)) > 0 && !isOverLine(holder, config);
  if (!pinned && distance(thief, held) >= thief.radius + config.ball.radiusPx) return;
  holder.hasBall = false;
  thief.hasBall = true;
  holder.graceUntil = thief.graceUntil = tick + world.ticks(config.ball.stealGraceMs);
  world.emit("steal", thief);
}

export const ball: KindRules<Soccer, "ball"> = {
  foreseen: true,
  radius: (_, { config }) => config.ball.radiusPx,

  move(me, world) {
    if (me.speed === 0) return;
    const { config, dt } = world;
    const { width, height, goalWidth } = config.pitch;
    const { radiusPx, rebound, frictionPxPerSecondSquared } = config.ball;
    const net = netAt(me, config.pitch);
    const inMouth = me.x < radiusPx || me.x > width - radiusPx;

    const wantedY = me.y + sin(me.angle) * me.speed;
    const halfSpan = (inMouth ? goalWidth : height) / 2 - radiusPx;
    const y = clamp(wantedY, height / 2 - halfSpan, height / 2 + halfSpan);

    const wantedX = me.x + cos(me.angle) * me.speed;
    const left = radiusPx - (inMouth || betweenPosts(y, config) ? NET_DEPTH_PX : 0);
    // What has gone in stays in.
    const x = clamp(wantedX, net === "blue" ? width + 1 : left, net === "red" ? -1 : width - left);

    me.x = x;
    me.y = y;
    if (!net && netAt(me, config.pitch)) world.emit("netted", me);
    me.speed = approach(me.speed, 0, frictionPxPerSecondSquared * dt * dt);
    if (x === wantedX && y === wantedY) return;
    if (x !== wantedX) me.angle = PI - me.angle;
    if (y !== wantedY) me.angle = -me.angle;
    me.speed *= net ? NET_REBOUND : rebound;
    if (!net) world.emit("bounce", me);
  },

  touch: {
    player(me, taker, world) {
      const { tick, phase, globals, config } = world;
      const dead = phase !== "playing" || tick < globals.kickOffAt || netAt(me, config.pitch);
      if (dead || tick < taker.graceUntil) return;
      taker.hasBall = true;
      world.remove(me);
      world.emit("trap", taker);
    },
  },
};
