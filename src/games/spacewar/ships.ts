import {
  type Avatar,
  cos,
  distance,
  type KindRules,
  length,
  type Mover,
  PI,
  type Seat,
  type Surroundings,
  sin,
  type World,
} from "../../sim/index.ts";
import { type SpaceWar, TICK_RATE } from "./fields.ts";
import { centreOf, fly, safeRadius } from "./space.ts";
import { strike } from "./weapons.ts";

type Ship = Mover<SpaceWar, "ship">;

/** The share of its speed with which a ship comes back from the edge. */
const REBOUND = 0.6;
/** Whoever knocks a ship into a planet gets the credit, if it crashes this soon. */
const CREDIT_MS = 4000;

function move(me: Ship, world: Surroundings<SpaceWar>): void {
  if (world.phase === "countdown") return;
  const { dt, config, level } = world;
  const { turnDegreesPerSecond, acceleration, topSpeed, radius } = config.ships[me.model];
  if (me.turn !== 0) me.heading += (me.turn * turnDegreesPerSecond * dt * PI) / 180;
  const gain = me.thrust ? acceleration * dt * dt : 0;
  if (gain === 0) push(me, 0, 0, topSpeed * dt);
  else push(me, cos(me.heading) * gain, sin(me.heading) * gain, topSpeed * dt);
  if (fly(me, radius, level.fastest.ship, world)) {
    if (me.shield > 0) world.emit("hit", me);
    me.shield = me.vx = me.vy = 0;
  }
  const { x, y, vx, vy } = me;
  if (isLeaving(x, vx, radius, level.size)) me.vx *= -REBOUND;
  if (isLeaving(y, vy, radius, level.size)) me.vy *= -REBOUND;
  const safe = safeRadius(world);
  if (safe !== Infinity && distance(me, centreOf(level)) >= safe) drain(me, world);
}

/** Changes a ship's velocity, up to its top speed. */
function push(me: Ship, dx: number, dy: number, topSpeed: number): void {
  const vx = me.vx + dx;
  const vy = me.vy + dy;
  const excess = Math.max(1, length(vx, vy) / topSpeed);
  me.vx = vx / excess;
  me.vy = vy / excess;
}

function isLeaving(place: number, speed: number, radius: number, size: number): boolean {
  return speed < 0 ? place <= radius : place >= size - radius;
}

/** In whole points, spread over the ticks of a second. */
function drain(me: Ship, { tick, config }: Surroundings<SpaceWar>): void {
  const { drainPerSecond } = config.closing;
  const by = (ticks: number): number => Math.floor((ticks * drainPerSecond) / TICK_RATE);
  me.shield = Math.max(0, me.shield - (by(tick) - by(tick - 1)));
}

export const ship: KindRules<SpaceWar, "ship"> = {
  move,
  radius: (me, { config }) => config.ships[me.model].radius,
  touch: { shot: strike },
};

/** Knocks are applied here, on the server, so that a hit which a client only expected moves nothing. */
export function sufferHits(world: World<SpaceWar>): void {
  for (const me of world.all("ship")) {
    if (me.shield === 0) {
      explode(me, world);
    } else if (me.hitAt === world.tick) {
      push(me, me.knockX, me.knockY, world.config.ships[me.model].topSpeed * world.dt);
      me.knockX = me.knockY = 0;
    }
  }
}

function explode(me: Avatar<SpaceWar>, world: World<SpaceWar>): void {
  const { owner } = me;
  const by = world.tick - me.hitAt <= world.ticks(CREDIT_MS) ? world.seat(me.hitBy) : undefined;
  if (by && by !== owner) by.score += 1;
  world.emit("exploded", me, { by: by?.id ?? 0 });
  world.remove(me);
  if (!owner) return;
  if (world.level.endless)
    owner.respawnAt = world.tick + world.ticks(world.config.galaxy.respawnMs);
  else owner.outAt = world.tick;
}

/** The longer a seat's ship stayed in the match, the greater. */
export function lasted({ outAt }: Seat<SpaceWar>): number {
  return outAt === 0 ? Number.MAX_SAFE_INTEGER : outAt;
}
