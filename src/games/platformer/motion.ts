// One tick of one runner. It reads only the runner, the level and the tick, so clients run it for
// everyone, and a bot runs it on a copy of itself to see where a jump would land.

import { approach, clamp, length, type Point } from "../../sim/index.ts";
import { LONG_IN_AIR, type Runner } from "./fields.ts";
import type { Level } from "./level.ts";
import { cellOf, type Gate, TILE_PX } from "./map.ts";
import {
  fits,
  floorBetween,
  HALF_HEIGHT,
  HALF_WIDTH,
  meets,
  obstacle,
  passesNear,
  placeOf,
} from "./terrain.ts";

export const SAW_RADIUS_PX = 13;
/** A jump that misses a ledge, or clips a ceiling's corner, by this little is helped past it. */
const FORGIVEN_PX = 6;
/** Spikes and lava fill only the lower part of their tile, and a graze does not count. */
const HAZARD_INSET_PX = 14;
const HAZARD_REACH_PX = 4;
/** How many times stronger gravity is once a rising jump is let go. */
const RELEASE_GRAVITY = 3;
const HARD_LANDING_PX_PER_TICK = 4;

export type Happening =
  "jumped" | "landed" | "sprung" | "hurt" | "respawned" | "checkpoint" | "finished";
type Tell = (happening: Happening) => void;

export function isStunned(me: Runner, { physics }: Level): boolean {
  return me.dazeTicks > physics.immuneTicks;
}

export function standingAt(gate: Gate): Point {
  return { x: gate.x, y: gate.y - HALF_HEIGHT };
}

export function launch(me: Runner, speed: number, leaping = false): void {
  me.vy = -speed;
  me.airTicks = LONG_IN_AIR;
  me.leaping = leaping;
}

export function advance(me: Runner, level: Level, tick: number, tell: Tell): void {
  if (me.dazeTicks > 0) me.dazeTicks--;
  const pressed = me.jump && !me.jumpHeld;
  me.jumpHeld = me.jump;
  if (me.respawnTicks > 0) {
    if (--me.respawnTicks > 0) return;
    Object.assign(me, standingAt(level.posts[me.post] ?? level.posts[0]));
    tell("respawned");
    return;
  }
  me.bufferTicks = pressed ? level.physics.bufferTicks + 1 : Math.max(0, me.bufferTicks - 1);
  const ride = me.airTicks === 0 ? rideOf(me, level, tick) : undefined;
  steer(me, level, tell);
  const dx = me.vx + (ride?.x ?? 0);
  const feetBefore = me.y + HALF_HEIGHT;
  moveAcross(me, level, dx);
  // On the ground, feet follow a floor that drops away as steeply as any slope or platform can.
  const cling = me.airTicks === 0 ? Math.abs(dx) + Math.max(0, ride?.y ?? 0) : 0;
  moveDown(me, level, tick, cling, feetBefore, tell);
  if (isHurt(me, level, tick)) {
    Object.assign(me, { vx: 0, vy: 0, airTicks: 0, bufferTicks: 0, leaping: false });
    me.respawnTicks = level.physics.respawnTicks;
    tell("hurt");
  } else if (!me.finished) passGates(me, level, tell);
}

function steer(me: Runner, level: Level, tell: Tell): void {
  const { physics } = level;
  const free = !me.finished && !isStunned(me, level);
  const grip = me.airTicks === 0 ? physics.groundGrip : physics.airGrip;
  me.vx = approach(me.vx, free ? me.run * physics.speed : 0, grip);
  if (free && me.bufferTicks > 0 && me.airTicks <= physics.graceTicks) {
    me.bufferTicks = 0;
    launch(me, physics.jumpSpeed, true);
    tell("jumped");
  }
  if (me.vy >= 0) me.leaping = false;
  const pull = me.leaping && !me.jump ? RELEASE_GRAVITY * physics.gravity : physics.gravity;
  me.vy = Math.min(me.vy + pull, physics.fallSpeed);
}

/** How far the platform underfoot, if there is one, moves in this tick. */
function rideOf(me: Runner, { platforms, physics }: Level, tick: number): Point | undefined {
  for (const platform of platforms) {
    if (!passesNear(platform, me.x, me.y)) continue;
    const was = placeOf(platform, physics.platformSpeed, tick - 1);
    if (was.y !== me.y + HALF_HEIGHT || !isOver(me.x, was.x, platform.width)) continue;
    const now = placeOf(platform, physics.platformSpeed, tick);
    return { x: now.x - was.x, y: now.y - was.y };
  }
  return undefined;
}

function isOver(x: number, left: number, width: number): boolean {
  return x + HALF_WIDTH > left && x - HALF_WIDTH < left + width;
}

function moveAcross(me: Runner, level: Level, dx: number): void {
  if (dx === 0) return;
  const { y } = me;
  const x = me.x + dx;
  const onTop = Math.min(y, obstacle(level, x, y) - HALF_HEIGHT);
  if (onTop === y || (y - onTop <= Math.max(Math.abs(dx), FORGIVEN_PX) && fits(level, x, onTop))) {
    me.x = x;
    me.y = onTop;
    return;
  }
  const flush =
    dx > 0
      ? cellOf(x + HALF_WIDTH) * TILE_PX - HALF_WIDTH
      : Math.ceil((x - HALF_WIDTH) / TILE_PX) * TILE_PX + HALF_WIDTH;
  if ((flush - me.x) * dx > 0 && fits(level, flush, y)) me.x = flush;
  me.vx = 0;
}

function moveDown(
  me: Runner,
  level: Level,
  tick: number,
  cling: number,
  feetBefore: number,
  tell: Tell,
): void {
  const { x, vy } = me;
  const feet = me.y + HALF_HEIGHT;
  const reach = feet + vy + cling;
  const floor = Math.min(
    floorBetween(level, x, feet, reach),
    platformBetween(level, tick, x, Math.min(feet, feetBefore), reach),
  );
  if (floor === Infinity) {
    me.airTicks = Math.min(me.airTicks + 1, LONG_IN_AIR);
    if (vy < 0) rise(me, level);
    else me.y += vy;
    return;
  }
  me.y = floor - HALF_HEIGHT;
  if (floor % TILE_PX === 0 && meets(level, "spring", x, floor, HALF_WIDTH)) {
    launch(me, level.physics.springSpeed);
    tell("sprung");
    return;
  }
  if (me.airTicks > 0 && vy >= HARD_LANDING_PX_PER_TICK) tell("landed");
  me.vy = 0;
  me.airTicks = 0;
}

/** A platform that would press a runner into a ceiling lets them through instead. */
function platformBetween(level: Level, tick: number, x: number, from: number, to: number): number {
  const { platformSpeed } = level.physics;
  let highest = Infinity;
  for (const platform of level.platforms) {
    if (!passesNear(platform, x, from)) continue;
    const now = placeOf(platform, platformSpeed, tick);
    if (now.y > to || !isOver(x, now.x, platform.width)) continue;
    const wasBelow = placeOf(platform, platformSpeed, tick - 1).y >= from;
    if (wasBelow && fits(level, x, now.y - HALF_HEIGHT)) highest = Math.min(highest, now.y);
  }
  return highest;
}

function rise(me: Runner, level: Level): void {
  const y = me.y + me.vy;
  for (let nudge = 0; nudge <= FORGIVEN_PX; nudge++) {
    const x = fits(level, me.x + nudge, y) ? me.x + nudge : me.x - nudge;
    if (!fits(level, x, y)) continue;
    me.x = x;
    me.y = y;
    return;
  }
  me.y = (cellOf(y - HALF_HEIGHT) + 1) * TILE_PX + HALF_HEIGHT;
  me.vy = 0;
}

function isHurt({ x, y }: Runner, level: Level, tick: number): boolean {
  if (y >= level.rows * TILE_PX) return true;
  const depth = y + HALF_HEIGHT - HAZARD_INSET_PX;
  if (meets(level, "spikes", x, depth, HAZARD_REACH_PX)) return true;
  if (meets(level, "lava", x, depth, HAZARD_REACH_PX)) return true;
  for (const saw of level.saws) {
    if (!passesNear(saw, x, y)) continue;
    const corner = placeOf(saw, level.physics.sawSpeed, tick);
    const dx = corner.x + TILE_PX / 2 - x;
    const dy = corner.y + TILE_PX / 2 - y;
    const gap = length(
      dx - clamp(dx, -HAZARD_REACH_PX, HAZARD_REACH_PX),
      dy - clamp(dy, HAZARD_REACH_PX - HALF_HEIGHT, HALF_HEIGHT - HAZARD_REACH_PX),
    );
    if (gap < SAW_RADIUS_PX) return true;
  }
  return false;
}

function passes(gate: Gate, x: number, y: number): boolean {
  return Math.abs(x - gate.x) <= TILE_PX / 2 && y > gate.top && y < gate.y;
}

function passGates(me: Runner, { posts, flag }: Level, tell: Tell): void {
  const { x, y } = me;
  for (let post = 1; post < posts.length; post++) {
    if (post === me.post || !passes(posts[post], x, y)) continue;
    me.post = post;
    tell("checkpoint");
    break;
  }
  if (!passes(flag, x, y)) return;
  me.finished = true;
  tell("finished");
}
