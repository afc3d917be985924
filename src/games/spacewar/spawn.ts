import {
  angleTo,
  cos,
  distance,
  type Initial,
  PI,
  type Point,
  type Seat,
  sin,
  type World,
} from "../../sim/index.ts";
import type { SpaceWar } from "./fields.ts";
import { centreOf, planetNear, pullOf } from "./space.ts";

const SPAWN_TRIES = 8;
/** A prime, so that seats which are waiting settle in different ticks. */
const SETTLE_EVERY_TICKS = 61;
const SETTLE_TRIES = 32;
/** A match starts in a band around the centre: from and to, as shares of the level's size. */
const START_BAND = [0.13, 0.24] as const;
const EDGE_MARGIN_UNITS = 200;
const LOWEST_ORBIT_RADII = 3;

/** Looks for a clear spot a few times a tick. There may be none, so now and then the best will do. */
export function spawn(
  seat: Seat<SpaceWar>,
  world: World<SpaceWar>,
): Initial<SpaceWar, "ship"> | undefined {
  if (seat.outAt !== 0 || world.tick < seat.respawnAt) return undefined;
  const spot = findSpot((world.tick + seat.id) % SETTLE_EVERY_TICKS === 0, world);
  const { model } = seat;
  return (
    spot && { ...spot, ...course(spot, world), model, shield: world.config.ships[model].shield }
  );
}

function findSpot(settle: boolean, world: World<SpaceWar>): Point | undefined {
  for (let tries = 0; tries < SPAWN_TRIES; tries++) {
    const spot = anySpot(world, world.level.endless);
    if (roomAt(spot, world) === Infinity) return spot;
  }
  if (!settle) return undefined;
  // Anywhere at all, since planets may cover the whole band in which a match starts.
  const spots = Array.from({ length: SETTLE_TRIES }, () => anySpot(world, true));
  return spots.reduce((best, spot) => (roomAt(spot, world) > roomAt(best, world) ? spot : best));
}

/** Infinity if a spot is clear, below 0 if a planet is too near, and otherwise how near a ship is. */
function roomAt(spot: Point, world: World<SpaceWar>): number {
  const { config, level } = world;
  const orbit = Math.min(...level.planets.map((planet) => distance(spot, planet) / planet.radius));
  if (orbit < LOWEST_ORBIT_RADII) return orbit - LOWEST_ORBIT_RADII;
  const ship = world.nearest("ship", spot, config.spawnClearanceUnits);
  return ship ? distance(spot, ship) : Infinity;
}

function anySpot({ level, random }: World<SpaceWar>, anywhere: boolean): Point {
  if (anywhere) {
    const far = level.size - EDGE_MARGIN_UNITS;
    return { x: random.int(EDGE_MARGIN_UNITS, far), y: random.int(EDGE_MARGIN_UNITS, far) };
  }
  const bearing = random.between(-PI, PI);
  const out = random.between(...START_BAND) * level.size;
  return { x: level.size / 2 + cos(bearing) * out, y: level.size / 2 + sin(bearing) * out };
}

/** At rest or, near a planet, in a circular orbit, so that a player who does nothing does not fall. */
function course(spot: Point, world: World<SpaceWar>): Initial<SpaceWar, "ship"> {
  const planet = planetNear(spot, world.level);
  if (!planet) return { heading: angleTo(spot, centreOf(world.level)) };
  const out = distance(spot, planet);
  const speed = Math.sqrt(pullOf(planet, out, world) * out);
  const heading = angleTo(planet, spot) + PI / 2;
  return { heading, vx: cos(heading) * speed, vy: sin(heading) * speed };
}
