import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { soccer } from "../../src/games/soccer/index.ts";
import { spacewar } from "../../src/games/spacewar/index.ts";
import { ownerConfig } from "../../src/room/options.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { distance, overlaps } from "../../src/sim/index.ts";
import { startedMatch } from "../../src/testing/scripted.ts";

/** Where each of that many idle players first appears, within 3 s. */
function arrivals(game, level, config, humans) {
  const spots = new Map();
  const spawn = (seat, world) => {
    const spot = game.spawn(seat, world);
    if (spot && !spots.has(seat.id)) spots.set(seat.id, spot);
    return spot;
  };
  const ruleset = new Ruleset({ ...game, spawn }, ownerConfig(game, config, "config"), level);
  const match = startedMatch(ruleset, 1, humans, 0);
  while (match.sim.tick < ruleset.ticks(3000)) match.step();
  expect(spots.size).toBe(humans);
  return [...spots.values()];
}

const closest = (spots) =>
  Math.min(...spots.flatMap((a, i) => spots.slice(0, i).map((b) => distance(a, b))));

test("Arena spreads everyone out when its clearance cannot be had", () => {
  expect(closest(arrivals(arena, "classic", { spawnClearancePx: 400 }, 16))).toBeGreaterThan(100);
});

test("Arena finds the one nook in a level that is all wall", () => {
  const walls = [
    { x: 0, y: 0, w: 3980, h: 4000 },
    { x: 0, y: 0, w: 4000, h: 3980 },
  ];
  const levels = { solid: { name: "Solid", width: 4000, height: 4000, walls, pickups: [] } };
  const config = { levels, characters: { ranger: { sizePx: 20 } } };
  const [spot] = arrivals(arena, "solid", config, 1);
  expect(walls.some((wall) => overlaps(spot, { w: 20, h: 20 }, wall))).toBe(false);
});

test("SpaceWar launches every ship when its starting band is too small for them", () => {
  const config = { seats: 16, spawnClearanceUnits: 400, levels: { void: { size: 2000 } } };
  expect(closest(arrivals(spacewar, "void", config, 16))).toBeGreaterThan(200);
});

test("SpaceWar launches ships clear of a planet that covers its starting band", () => {
  const planet = { ...spacewar.config.defaults.levels.planet.planets[0], radius: 900 };
  for (const spot of arrivals(
    spacewar,
    "planet",
    { levels: { planet: { planets: [planet] } } },
    4,
  )) {
    expect(distance(spot, planet)).toBeGreaterThan(1.5 * planet.radius);
  }
});

test("Soccer brings on a player whose whole line of the pitch is taken", () => {
  const ruleset = new Ruleset(soccer);
  const { world } = startedMatch(ruleset, 1, 2, 0).sim;
  const [seat] = world.seats;
  world.remove(seat.avatar);
  const { x } = soccer.spawn(seat, world);
  for (let y = 0; y <= world.config.pitch.height; y += 20) world.add("player", { x, y });
  expect(soccer.spawn(seat, world)).toMatchObject({ x });
});
