import fc from "fast-check";
import { expect, test } from "vitest";
import { sizeOf } from "../../../src/games/arena/characters.ts";
import { arena } from "../../../src/games/arena/index.ts";
import { ownerConfig } from "../../../src/room/options.ts";
import { Ruleset } from "../../../src/sim/define/ruleset.ts";
import { distance, overlaps } from "../../../src/sim/index.ts";
import { mash, startedMatch } from "../../../src/testing/scripted.ts";

function game({ humans = 2, bots = 0, config = {}, level = "classic", seed = 1 } = {}) {
  const ruleset = new Ruleset(arena, ownerConfig(arena, config, "config"), level);
  const match = startedMatch(ruleset, seed, humans, bots);
  const { world } = match.sim;
  /** Runs that many ticks with an input for each seat in turn. */
  const run = (ticks, ...inputs) => {
    const steering = inputs.map((input, i) => [
      world.seats[i].id,
      { input: { ...ruleset.restingInput, ...input }, rewindTicks: 0 },
    ]);
    for (let i = 0; i < ticks; i++) match.step(new Map(steering));
  };
  const place = (...spots) =>
    spots.map(([x, y], i) => Object.assign(world.seats[i].avatar, { x, y }));
  return { match, world, run, place, scores: () => world.seats.map(({ score }) => score) };
}

test("is endless, for up to 16, with the classic walls and one more level", () => {
  const { match, world } = game();
  expect([match.ruleset.seats, match.ruleset.match, world.phase]).toEqual([
    16,
    undefined,
    "playing",
  ]);
  expect(world.level.walls.map(Object.values)).toEqual([
    [600, 100, 2, 400],
    [100, 600, 400, 2],
    [200, 200, 350, 2],
  ]);
  expect(Object.keys(world.config.levels)).toHaveLength(2);
});

test.each([
  [1, 0],
  [1, 1],
])(
  "a character heading (%i, %i) covers 240 px in a second, then glides briefly to a stop",
  (x, y) => {
    const { run, place } = game({ humans: 1 });
    const [me] = place([50, 250]);
    run(61, { x, y });
    expect(distance(me, { x: 50, y: 250 })).toBeCloseTo(240, -0.7);
    const released = { x: me.x, y: me.y };
    run(9, {});
    expect([me.vx, me.vy]).toEqual([0, 0]);
    expect(distance(me, released)).toBeGreaterThan(8);
    expect(distance(me, released)).toBeLessThan(20);
  },
);

test("a character slides along a wall", () => {
  const { run, place } = game({ humans: 1 });
  const [me] = place([580, 250]);
  run(40, { x: 1, y: 1 });
  expect(me.x).toBe(592);
  expect(me.y).toBeGreaterThan(355);
});

test("characters walking head on stop where they meet", () => {
  const { run, place } = game();
  const [a, b] = place([100, 700], [201, 700]);
  run(60, { x: 1 }, { x: -1 });
  expect([a.x, b.x]).toEqual([142.5, 158.5]);
});

test("a bullet flies at 480 px/s through its owner, and a hit is +1 and -1, once", () => {
  const { world, run, place, scores } = game();
  place([100, 700], [400, 700]);
  run(1, { fire: true });
  run(10, {});
  expect([world.all("bullet")[0].x, scores()]).toEqual([180, [0, 0]]);
  run(60, {});
  expect([world.all("bullet").length, scores()]).toEqual([0, [1, -1]]);
});

test("one bullet into two characters side by side hits only one", () => {
  const { run, place, scores } = game({ humans: 3 });
  place([100, 700], [300, 692], [300, 708]);
  run(1, { fire: true });
  run(60, {});
  expect(scores().toSorted((a, b) => a - b)).toEqual([-1, 0, 1]);
});

test("holding fire keeps firing, at the weapon's rate", () => {
  const { world, run, place } = game({ humans: 1 });
  place([20, 760]);
  run(60, { fire: true });
  expect(world.all("bullet")).toHaveLength(5);
});

test.each([480, 6000])(
  "a bullet at %i px/s dies on a thin wall, and hits whoever stands before it",
  (speedPxPerSecond) => {
    for (const [x, expected] of [
      [610, [0, 0]],
      [590, [1, -1]],
    ]) {
      const { world, run, place, scores } = game({
        config: { weapons: { gun: { speedPxPerSecond } } },
      });
      place([430, 300], [x, 300]);
      run(1, { fire: true });
      run(40, {});
      expect([world.all("bullet").length, scores()]).toEqual([0, expected]);
    }
  },
);

test("the spread pick-up fires a fan until its ammunition is gone, and comes back later", () => {
  const { world, run, place } = game({ humans: 1 });
  const [me] = place([100, 100]);
  run(1, { fire: true });
  expect([me.weapon, me.ammo, new Set(world.all("bullet").map(({ angle }) => angle)).size]).toEqual(
    ["spread", 11, 3],
  );
  run(27 * 11, { fire: true });
  expect(me.weapon).toBe("gun");
  run(600 - 27 * 11, {});
  expect(me.weapon).toBe("spread");
});

test("the rail hits the first character in its way at once, and none behind a wall", () => {
  const { run, place, scores } = game({ humans: 3 });
  place([370, 400], [560, 400], [500, 400]);
  run(1, { fire: true });
  expect(scores()).toEqual([1, 0, -1]);
  place([370, 400], [700, 400], [500, 500]);
  run(100, { fire: true });
  expect(scores()).toEqual([1, 0, -1]);
});

test("a picked character brings its speed, size and gun from the next spawn", () => {
  const { match, world, run, place } = game({ humans: 1 });
  const seat = match.sim.seats[0].id;
  match.apply({ type: "command", seat, name: "pick", values: { character: "heavy" } });
  run(59, {});
  expect(world.seats[0].avatar).toBeUndefined();
  run(2, {});
  const [me] = place([400, 760]);
  run(2, { x: 1 });
  expect([me.weapon, sizeOf(me, world).w, Math.round(me.vx * 60)]).toEqual(["spread", 22, 190]);
});

test("a spawn is clear of walls, characters and bullets, and waits while nowhere is", () => {
  const { world, run } = game({ humans: 1 });
  const [seat] = world.seats;
  world.remove(seat.avatar);
  for (let x = 0; x <= 800; x += 50)
    for (let y = 0; y <= 800; y += 50) world.add("bullet", { x, y });
  run(1);
  expect(seat.avatar).toBeUndefined();
  for (let ticks = 0; !seat.avatar && ticks < 200; ticks++) run(1);
  expect(world.near("bullet", seat.avatar, 80)).toEqual([]);

  const crowd = game({ humans: 16, level: "courtyard" }).world;
  for (const me of crowd.all("character")) {
    expect(crowd.near("character", me, 80).map(({ id }) => id)).toEqual([me.id]);
    expect(crowd.level.solids.some((wall) => overlaps(me, sizeOf(me, crowd), wall))).toBe(false);
  }
});

test("no inputs put a character inside a wall", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom("classic", "courtyard"), (seed, level) => {
      const { match, world } = game({ humans: 16, level, seed });
      mash(match, seed, 400, () => {
        const stuck = world
          .all("character")
          .find((me) => world.level.solids.some((wall) => overlaps(me, sizeOf(me, world), wall)));
        if (stuck) throw new Error(`In a wall at tick ${world.tick}: ${JSON.stringify(stuck)}`);
      });
      expect(world.all("character")).toHaveLength(16);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test.each(["classic", "courtyard"])(
  "on %s, bots find and hit a player, and hard ones more than easy ones",
  (level) => {
    const [easy, hard] = ["easy", "hard"].map((skill) => {
      let hits = 0;
      for (let seed = 0; seed < 4; seed++) {
        const { match, run, scores } = game({ humans: 1, bots: 1, level, seed });
        match.apply({ type: "choose", public: false, skill });
        run(60 * 30);
        hits -= scores()[0];
      }
      return hits;
    });
    expect(easy).toBeGreaterThan(8);
    expect(hard).toBeGreaterThan(1.5 * easy);
  },
);

test("a bullet passes within a pixel of a point that is aimed at from 300 px", () => {
  const open = { name: "Open", width: 1600, height: 1600, walls: [], pickups: [] };
  const { match, world, run, place } = game({
    humans: 1,
    config: { levels: { open } },
    level: "open",
  });
  const { input } = match.ruleset;
  const misses = Array.from({ length: 200 }, (_, i) => {
    const aim = -3.14 + 0.0314 * i;
    place([800, 800]);
    run(1, input.unpack(input.pack({ fire: true, aim })));
    const bullet = world.all("bullet").at(-1);
    run(38, {});
    return Math.abs((bullet.x - 800) * Math.sin(aim) - (bullet.y - 800) * Math.cos(aim));
  });
  expect(distance(world.all("bullet").at(-1), { x: 800, y: 800 })).toBeGreaterThan(300);
  expect(Math.max(...misses)).toBeLessThan(1);
});
