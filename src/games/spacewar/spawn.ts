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
/** A match starts in a band around the centre: from and to, as shares of the level's size. */
const START_BAND = [0.13, 0.24] as const;
const EDGE_MARGIN_UNITS = 200;
const LOWEST_ORBIT_RADII = 3;

/** Looks for a clear spot a few times, and otherwise leaves it to a later tick. */
export function spawn(
  seat: Seat<SpaceWar>,
  world: World<SpaceWar>,
): Initial<SpaceWar, "ship"> | undefined {
  if (seat.outAt !== 0 || world.tick < seat.respawnAt) return undefined;
  const { config, level } = world;
  for (let tries = 0; tries < SPAWN_TRIES; tries++) {
    const spot = anySpot(world);
    const blocked =
      level.planets.some((planet) => distance(spot, planet) < planet.radius * LOWEST_ORBIT_RADII) ||
      world.nearest("ship", spot, config.spawnClearanceUnits);
    if (blocked) continue;
    const { model } = seat;
    return { ...spot, ...course(spot, world), model, shield: config.ships[model].shield };
  }
  return undefined;
}

function anySpot({ level, random }: World<SpaceWar>): Point {
  if (level.endless) {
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
