import fc from "fast-check";
import { expect, test } from "vitest";
import { LEVELS } from "../../../src/games/platformer/levels.ts";
import { tileAt } from "../../../src/games/platformer/map.ts";
import { track } from "./track.ts";

/** Half a step of rounding, on a slope whose height is not a whole number of steps. */
const SLACK_PX = 1 / 16;

// Judged by points of the body against the tiles' shapes, and not by the game's own collision code.
function isRock(level, x, y) {
  const { solid, left, right } = tileAt(level, Math.floor(x / 32), Math.floor(y / 32));
  return solid && y % 32 >= left + ((right - left) * (x % 32)) / 32;
}

function fault(level, was, { x, y, respawnTicks }) {
  if (x < 10 || x > level.columns * 32 - 10 || y < 14) return "off the map";
  if (y >= level.rows * 32 && respawnTicks === 0) return "below the map";
  for (const dx of [SLACK_PX - 10, 0, 10 - SLACK_PX]) {
    for (const dy of [SLACK_PX - 14, 0, 14 - SLACK_PX]) {
      if (isRock(level, x + dx, y + dy)) return "inside a wall";
    }
  }
  if (was.respawnTicks > 0) return undefined;
  if (isRock(level, (x + was.x) / 2, (y + was.y) / 2)) return "through a wall";
  const row = Math.ceil((was.y + 14) / 32);
  const onLedge = tileAt(level, Math.floor(x / 32), row).type === "ledge";
  return onLedge && y + 14 > row * 32 ? "through a one-way platform" : undefined;
}

const input = fc.record({ run: fc.integer({ min: -1, max: 1 }), jump: fc.boolean() });
const script = fc.array(fc.tuple(fc.integer({ min: 1, max: 30 }), input, input), {
  minLength: 20,
  maxLength: 40,
});

/** Returns how many different places were visited. */
function play({ world, runners, hold }, steps) {
  const places = new Set();
  for (const [ticks, ...inputs] of steps) {
    for (let i = 0; i < ticks; i++) {
      const before = runners.map(({ y, x, respawnTicks }) => ({ x, y, respawnTicks }));
      hold(1, ...inputs);
      for (const [n, runner] of runners.entries()) {
        const problem = fault(world.level, before[n], runner);
        if (problem) throw new Error(`${problem}: ${JSON.stringify([before[n], runner])}`);
        places.add(`${runner.x >> 5} ${runner.y >> 5}`);
      }
    }
  }
  return places.size;
}

test.each(Object.keys(LEVELS))(
  "no inputs put a runner in a wall, through a floor or off %s",
  (id) => {
    let visited = 0;
    const property = fc.property(fc.nat(), script, (post, steps) => {
      const race = track(LEVELS[id].map, { humans: 2 });
      const { posts } = race.world.level;
      const { x, y } = posts[post % posts.length];
      for (const runner of race.runners) Object.assign(runner, { x, y: y - 14 });
      visited += play(race, steps);
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
    expect(visited).toBeGreaterThan(25 * 15);
  },
);

test("nor on a jumble of tiles and platforms, at any speeds that the config allows", () => {
  const tile = fc.constantFrom(..."          ##//\\\\=*");
  const line = fc.string({ unit: tile, minLength: 12, maxLength: 12 });
  const config = fc.record({
    run: fc.record({ speedPxPerSecond: fc.constantFrom(270, 333, 420) }),
    gravityPxPerSecondSquared: fc.constantFrom(600, 1800, 2700),
    fallPxPerSecond: fc.constantFrom(780, 1200),
    springHeightPx: fc.constantFrom(250, 400),
    platformPxPerSecond: fc.constantFrom(90, 240),
  });
  let visited = 0;
  const lines = fc.array(line, { minLength: 8, maxLength: 8 });
  const property = fc.property(lines, config, script, (jumble, config, steps) => {
    const map = jumble.map((text, i) => text.slice(0, 8) + (i < 7 ? "|" : "M") + text.slice(9));
    map[3] = `MM-----${map[3].slice(7)}`;
    const [start, stand] = [
      `${map[0].slice(0, 5)}S${map[0].slice(6)}`,
      `${map[1].slice(0, 5)}=${map[1].slice(6)}`,
    ];
    const whole = [start, stand, ...map.slice(2), "####**######", "F", "#"];
    visited += play(track(whole, { humans: 2, config }), steps);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(visited).toBeGreaterThan(100 * 10);
});
