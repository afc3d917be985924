import {
  type Avatar,
  angleTo,
  atan2,
  clamp,
  distance,
  type Input,
  length,
  PI,
  type Point,
  turnBetween,
  type Wits,
  type World,
} from "../../sim/index.ts";
import { type SpaceWar, TICK_RATE } from "./fields.ts";
import { centreOf, planetNear, safeRadius } from "./space.ts";
import { weaponIn } from "./weapons.ts";

type Ship = Avatar<SpaceWar>;

const HUNT_RANGE_UNITS = 4000;
/** About as far as a player sees, so that nobody is sniped from off the screen. */
const FIRE_RANGE_UNITS = 650;
const MINE_RANGE_UNITS = 450;
const BOUNDARY_MARGIN_UNITS = 250;
const PLANET_MARGIN_UNITS = 130;
const LOOK_AHEAD_TICKS = 2.5 * TICK_RATE;
const ON_TARGET_RADIANS = 0.25;
const ON_COURSE_RADIANS = 0.6;
const TRIGGER_CHANCE = { easy: 0.3, normal: 0.7, hard: 1 };

/** Keeps off planets and inside the boundary first, and then hunts the nearest rival. */
export function bot(me: Ship, world: World<SpaceWar>, wits: Wits): Partial<Input<SpaceWar>> {
  const { config, level, random } = world;
  const dodge = awayFromPlanet(me, world);
  if (dodge !== undefined) return steer(me, dodge, true, world, wits);

  const centre = centreOf(level);
  const safe = Math.max(safeRadius(world) - BOUNDARY_MARGIN_UNITS, 2 * BOUNDARY_MARGIN_UNITS);
  const rival = world.nearest("ship", me, HUNT_RANGE_UNITS, (other) => other !== me);
  if (!rival || distance(me, centre) > safe) return travel(me, centre, world, wits);
  const range = distance(me, rival);
  if (range > FIRE_RANGE_UNITS) return travel(me, rival, world, wits);

  const aim = lead(me, rival, world) + wits.aimError;
  const off = Math.abs(turnBetween(me.heading, aim));
  const parting = (rival.x - me.x) * (rival.vx - me.vx) + (rival.y - me.y) * (rival.vy - me.vy) > 0;
  const eager = random.chance(TRIGGER_CHANCE[wits.skill]);
  const onTarget = eager && off < ON_TARGET_RADIANS;
  const chased = eager && off > PI / 2 && range < MINE_RANGE_UNITS;
  const { turn, thrust } = steer(me, aim, parting, world, wits);
  const secondary = weaponIn("secondary", me, config).astern ? chased : onTarget;
  return { turn, thrust, primary: onTarget, secondary };
}

/** Turns for just as long as it takes to face that way, and burns only when roughly facing it. */
function steer(
  me: Ship,
  heading: number,
  burn: boolean,
  { config, dt }: World<SpaceWar>,
  wits: Wits,
): { turn: number; thrust: boolean } {
  const off = turnBetween(me.heading, heading);
  const thrust = burn && Math.abs(off) < ON_COURSE_RADIANS;
  if (Math.abs(off) < ON_TARGET_RADIANS) return { turn: 0, thrust };
  const radiansPerTick = (config.ships[me.model].turnDegreesPerSecond * dt * PI) / 180;
  wits.holdTicks = clamp(Math.round(Math.abs(off) / radiansPerTick), 1, 2 * wits.holdTicks);
  return { turn: Math.sign(off), thrust };
}

/** Burns along the difference between the velocity that it has and one straight at the goal. */
function travel(
  me: Ship,
  goal: Point,
  world: World<SpaceWar>,
  wits: Wits,
): Partial<Input<SpaceWar>> {
  const cruise = 0.8 * world.config.ships[me.model].topSpeed * world.dt;
  const scale = cruise / (distance(me, goal) || 1);
  const dx = (goal.x - me.x) * scale - me.vx;
  const dy = (goal.y - me.y) * scale - me.vy;
  if (length(dx, dy) < cruise / 3) return steer(me, angleTo(me, goal), false, world, wits);
  return steer(me, atan2(dy, dx), true, world, wits);
}

/** The way to burn if its course passes too close to a planet: sideways, and a little outwards. */
function awayFromPlanet(me: Ship, { level }: World<SpaceWar>): number | undefined {
  const planet = planetNear(me, level);
  if (!planet) return undefined;
  const { vx, vy } = me;
  const [dx, dy] = [planet.x - me.x, planet.y - me.y];
  const ticks = clamp((dx * vx + dy * vy) / (vx * vx + vy * vy || 1), 0, LOOK_AHEAD_TICKS);
  if (length(dx - vx * ticks, dy - vy * ticks) > planet.radius * 1.5 + PLANET_MARGIN_UNITS)
    return undefined;
  return atan2(dy, dx) + (dx * vy - dy * vx < 0 ? -1 : 1) * 0.65 * PI;
}

/** Shots inherit the ship's velocity, so only the rival's motion relative to it needs leading. */
function lead(me: Ship, rival: Ship, { config, dt }: World<SpaceWar>): number {
  const ticks = distance(me, rival) / (weaponIn("primary", me, config).speed * dt || 1);
  return atan2(
    rival.y - me.y + (rival.vy - me.vy) * ticks,
    rival.x - me.x + (rival.vx - me.vx) * ticks,
  );
}
