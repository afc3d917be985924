import {
  type Avatar,
  atan2,
  clamp,
  cos,
  distance,
  type KindRules,
  length,
  type Mover,
  PI,
  type Point,
  type Surroundings,
  sin,
  turnBetween,
  type World,
} from "../../sim/index.ts";
import { tackle } from "./ball.ts";
import type { Soccer } from "./fields.ts";

type Player = Avatar<Soccer>;
type Runner = Mover<Soccer, "player">;
type Around = Surroundings<Soccer>;

/** A turn gathers speed over this long, so that a tap is fine enough to aim with. */
const SPIN_UP_MS = 130;
/** Two who collide part at this speed, which opens up a scrum. */
const SHOVE_PX_PER_SECOND = 90;
/** Two collide while still this far apart, so that one pressed into a third seldom overlaps them. */
const CUSHION_PX = 4;
/** Left between two who are parted, so that rounding cannot put them back in touch. */
const GAP_PX = 1 / 4;
const MAX_UNTANGLING_PASSES = 200;

export function isSprinting(me: Runner, { config }: Pick<Around, "config">): boolean {
  return me.sprint && me.radius > config.player.spentRadiusPx;
}

function turn(me: Runner, world: Around): void {
  const fastest = (world.config.player.turnDegreesPerSecond * PI * world.dt) / 180;
  const full = world.ticks(SPIN_UP_MS);
  me.spin = clamp((me.spin * me.turn > 0 ? me.spin : 0) + me.turn, -full, full);
  if (me.turn !== 0) {
    me.angle += (fastest * me.spin) / full;
  } else if (me.compass && (me.dx !== 0 || me.dy !== 0)) {
    me.angle += clamp(turnBetween(me.angle, atan2(me.dy, me.dx)), -fastest, fastest);
  }
}

/** The velocity that a player is asking for, in px a tick. */
function wanted(me: Runner, world: Around): Point {
  if (me.dx === 0 && me.dy === 0) return { x: 0, y: 0 };
  const { speedPxPerSecond, sprintMultiplier, dribbleMultiplier } = world.config.player;
  const effort =
    (isSprinting(me, world) ? sprintMultiplier : 1) * (me.hasBall ? dribbleMultiplier : 1);
  const speed = speedPxPerSecond * effort * world.dt;
  const heading = atan2(me.dy, me.dx) + (me.compass ? 0 : me.angle + PI / 2);
  return { x: cos(heading) * speed, y: sin(heading) * speed };
}

function run(me: Runner, world: Around): void {
  if (world.phase !== "playing" || isLinedUp(world)) return;
  const { player } = world.config;
  turn(me, world);
  const { x, y } = wanted(me, world);
  const grip = (player.speedPxPerSecond * world.dt) / world.ticks(player.runUpMs);
  // Never less than a field's step, or a slow glide would round back to what it was.
  const share = Math.min(1, Math.max(grip, 1 / 32) / (length(x - me.vx, y - me.vy) || 1));
  me.vx += (x - me.vx) * share;
  me.vy += (y - me.vy) * share;
  const growth = me.sprint ? -player.drainPxPerSecond : player.recoveryPxPerSecond;
  me.radius = clamp(me.radius + growth * world.dt, player.spentRadiusPx, player.restedRadiusPx);
  shift(me, me.vx, me.vy, world);
}

/** Whether everyone is standing in place for a kick-off. */
export function isLinedUp({ tick, globals }: Pick<Around, "tick" | "globals">): boolean {
  return globals.lineUpAt === 0 && tick < globals.kickOffAt;
}

function shift(me: Runner, dx: number, dy: number, { config: { pitch } }: Around): void {
  const margin = Math.ceil(me.radius * 16) / 16;
  me.x = clamp(me.x + dx, margin, pitch.width - margin);
  me.y = clamp(me.y + dy, margin, pitch.height - margin);
}

/** Moves two players at least `spacePx` apart. Returns the direction from a to b if it had to. */
function part(a: Player, b: Player, spacePx: number, world: Around): Point | undefined {
  const apart = distance(a, b);
  const depth = a.radius + b.radius + spacePx - apart;
  if (depth <= 0) return undefined;
  const way = apart > 0 ? { x: (b.x - a.x) / apart, y: (b.y - a.y) / apart } : { x: 0.6, y: 0.8 };
  const each = (depth + GAP_PX) / 2;
  shift(a, -way.x * each, -way.y * each, world);
  shift(b, way.x * each, way.y * each, world);
  return way;
}

function collide(a: Player, b: Player, world: Around): void {
  if (world.phase !== "playing") return;
  if (a.hasBall) tackle(b, a, world);
  else if (b.hasBall) tackle(a, b, world);
  const way = part(a, b, CUSHION_PX, world);
  if (!way) return;
  const closing = (a.vx - b.vx) * way.x + (a.vy - b.vy) * way.y;
  const each = Math.max(0, closing + SHOVE_PX_PER_SECOND * world.dt) / 2;
  a.vx -= way.x * each;
  a.vy -= way.y * each;
  b.vx += way.x * each;
  b.vy += way.y * each;
}

/** Parting one pair can press either into a third, so a crowd is gone over until it is clear. */
export function untangle(world: World<Soccer>): void {
  const players = world.all("player");
  for (let pass = 0, clear = false; !clear && pass < MAX_UNTANGLING_PASSES; pass++) {
    clear = true;
    for (let i = 1; i < players.length; i++) {
      for (let j = 0; j < i; j++) if (part(players[j], players[i], 0, world)) clear = false;
    }
  }
}

export const player: KindRules<Soccer, "player"> = {
  foreseen: true,
  // A kick-off brings on new players, so no change of place is ever meant as a jump.
  snapDistance: 400,
  correctionSpeed: 300,
  // A holder reaches as far as the ball does, so that `collide` hears of challenges for it.
  radius: (me, { config }) =>
    me.radius + CUSHION_PX / 2 + (me.hasBall ? 2 * config.ball.radiusPx : 0),
  move: run,
  touch: { player: collide },
};
