import {
  type Avatar,
  angleTo,
  cos,
  distance,
  freeShare,
  type Input,
  PI,
  type Point,
  sin,
  type Wits,
  type World,
} from "../../sim/index.ts";
import { sizeOf } from "./characters.ts";
import type { Arena } from "./fields.ts";
import { RAY } from "./weapons.ts";

const DUEL_RANGE_PX = 220;
const PICKUP_RANGE_PX = 260;
const FEELER_PX = 70;
const CIRCLE_MS = 1500;
const TRIGGER_CHANCE = { easy: 0.4, normal: 0.7, hard: 1 };

/** Fetches a weapon if one is near, and otherwise closes on the nearest rival and circles them. */
export function bot(me: Avatar<Arena>, world: World<Arena>, wits: Wits): Partial<Input<Arena>> {
  const { level, random } = world;
  const rival = world.nearest("character", me, level.width + level.height, (other) => other !== me);
  const pickup = world.nearest(
    "pickup",
    me,
    PICKUP_RANGE_PX,
    ({ readyAt }) => readyAt <= world.tick,
  );
  const inSight =
    rival !== undefined && freeShare(me, RAY, rival.x - me.x, rival.y - me.y, level.solids) === 1;
  // Keeps one hand for a while, so that it gets round a wall and does not dither at it.
  const hand = (Math.floor(world.tick / world.ticks(CIRCLE_MS)) + (me.id % 7)) % 2 === 0 ? 1 : -1;

  let heading = random.between(-PI, PI);
  if (pickup && me.ammo === 0) heading = angleTo(me, pickup);
  else if (rival) {
    const close = inSight && distance(me, rival) < DUEL_RANGE_PX;
    heading = angleTo(me, rival) + (close ? hand * random.between(PI / 2, PI * 0.7) : 0);
  }
  const walk = steer(me, heading, hand, world);
  if (!inSight || !random.chance(TRIGGER_CHANCE[wits.skill])) return walk;
  return { ...walk, fire: true, aim: angleTo(me, lead(me, rival, world)) + wits.aimError };
}

/** The nearest of the eight directions that has no wall just ahead. */
function steer(me: Avatar<Arena>, heading: number, hand: number, world: World<Arena>): Point {
  for (let eighth = 0; eighth < 8; eighth++) {
    const angle = (Math.round(heading / (PI / 4)) + hand * eighth) * (PI / 4);
    const [x, y] = [Math.round(cos(angle)), Math.round(sin(angle))];
    const free = freeShare(me, sizeOf(me, world), x * FEELER_PX, y * FEELER_PX, world.level.solids);
    if (free > 0.5) return { x, y };
  }
  return { x: 0, y: 0 };
}

function lead(me: Avatar<Arena>, rival: Avatar<Arena>, world: World<Arena>): Point {
  const { instant, speedPxPerSecond } = world.config.weapons[me.weapon];
  const ticks = instant ? 0 : distance(me, rival) / (speedPxPerSecond * world.dt);
  return { x: rival.x + rival.vx * ticks, y: rival.y + rival.vy * ticks };
}
