import { describe, expect, test } from "vitest";
import { axis, defineGame, fixed, flag, tick } from "../../src/sim/index.ts";
import { testRoom } from "../../src/testing/index.ts";
import { bulletHonesty, duel, tap } from "../support/duel.ts";
import { brawl, honesty, line, MOVES, shootAt } from "../support/shots.ts";

function expectAtLeast(least, { share, of }, fewest = 15) {
  expect(of).toBeGreaterThanOrEqual(fewest);
  expect(share).toBeGreaterThanOrEqual(least);
}

describe("bullets drawn hitting score, and those drawn missing you miss", () => {
  test.each([100, 200])("against one who crosses the line of fire, at %i ms", (ms) => {
    const { drawnHits, drawnMisses, hitsThatScore, missesThatMiss } = bulletHonesty(line(ms), {
      shots: 50,
      seed: ms,
    });
    expectAtLeast(0.95, { share: hitsThatScore, of: drawnHits });
    expectAtLeast(0.95, { share: missesThatMiss, of: drawnMisses });
  });

  test.each([
    [100, 100],
    [200, 200],
    [200, 20],
    [20, 200],
  ])("close up against every way of dodging, from %i ms at %i ms", (shooter, target) => {
    const lines = { shooter: line(shooter), target: line(target), shots: 18 };
    const seen = honesty(
      MOVES.flatMap((moves, i) => shootAt(moves, { ...lines, seed: shooter + 2 * target + i })),
    );
    expectAtLeast(0.95, seen.hitsThatScore);
    expectAtLeast(0.95, seen.missesThatMiss);
    // Both would be easy to meet by never drawing a hit, or by drawing nothing else.
    expectAtLeast(0.9, seen.scoresDrawnHitting);
    expectAtLeast(0.85, seen.hitsOnYouThatScore);
  });

  test("among walls and bots, where most hits between two others are true as well", () => {
    const seen = honesty(brawl([line(200), line(200)], { seed: 5, seconds: 40 }));
    expectAtLeast(0.95, seen.hitsThatScore);
    expectAtLeast(0.95, seen.missesThatMiss);
    expectAtLeast(0.7, seen.hitsOnOthersThatScore);
  });
});

/** Where a player is shown one bullet, in each scene, which is fired to the right from (1000, 2000). */
function pathOfBullet(lines, target, watcher) {
  const { room, a, b, place } = duel(lines);
  place(a, 1000, 2000);
  place(b, ...target);
  room.run(1000);
  const path = [];
  [a, b][watcher].onScene = (scene) =>
    path.push(...scene.all("bullet").map(({ x, y }) => ({ x, y })));
  tap(room, a, { fire: true });
  room.run(1500);
  return path;
}

test.each([40, 80, 160, 400])(
  "your bullet flies straight, in every scene, to one who stands %i px away",
  (range) => {
    const path = pathOfBullet(line(200), [1000 + range, 2000], 0);
    const steps = path.slice(1).map(({ x }, i) => x - path[i].x);
    expect(Math.max(...path.map(({ y }) => Math.abs(y - 2000)))).toBeLessThan(0.01);
    expect(Math.min(...steps)).toBeGreaterThan(0);
    expect(Math.max(...steps)).toBeLessThan(9);
    expect(path[0].x).toBeLessThan(1009);
    expect(path.at(-1).x).toBeGreaterThan(1000 + range - 12);
  },
);

test("your bullet is not slowed by one who stands beside you", () => {
  const [beside, alone] = [2030, 3000].map((y) => pathOfBullet(line(200), [1000, y], 0));
  expect(beside).toEqual(alone);
});

test("one at 20 ms sees a bullet coming for as long, whatever its shooter's line", () => {
  const [fast, slow] = [20, 200].map((ms) => pathOfBullet([line(ms), line(20)], [1300, 2000], 1));
  expect(fast.length).toBeGreaterThan(25);
  expect(Math.abs(slow.length - fast.length)).toBeLessThanOrEqual(2);
});

test("a rail shot held back by a stall is not judged by the old picture", () => {
  const { room, a, b, place, rivalOf } = duel(line(200), {
    config: { characters: { ranger: { weapon: "rail" } } },
  });
  const scores = [0, 300].map((stallMs) => {
    place(a, 1700, 2000);
    place(b, 2000, 1700);
    b.press({ y: 1 });
    room.run(1500);
    const [me, rival, { score }] = [a.scene.you, rivalOf(a), room.seatOf(a)];
    if (stallMs) a.stall(stallMs);
    tap(room, a, { fire: true, aim: Math.atan2(rival.y - me.y, rival.x - me.x) });
    room.run(1000);
    return room.seatOf(a).score - score;
  });
  expect(scores).toEqual([1, 0]);
});

/** Archers are carried forward as usual, and only what they shoot at is sharp. */
const hunt = defineGame({
  id: "hunt",
  name: "Hunt",
  room: { seats: 2 },
  fields: {
    avatar: "archer",
    input: { loose: flag() },
    kinds: {
      archer: { x: fixed(0, 900), y: fixed(0, 900), readyAt: tick() },
      arrow: { x: fixed(0, 900), y: fixed(0, 900) },
      hare: { x: fixed(0, 900), y: fixed(0, 900), dy: axis() },
    },
    events: { caught: {} },
  },
  kinds: {
    arrow: {
      radius: 2,
      move(me, world) {
        me.x += 10;
        if (me.x > 400) world.remove(me);
      },
      touch: {
        hare(me, hare, world) {
          world.emit("caught", hare);
          world.remove(me);
        },
      },
    },
    hare: {
      sharp: true,
      radius: 10,
      move: (me) => void Object.assign(me, { y: me.y + me.dy * 2 }),
    },
  },
  start: (world) => void world.add("hare", { x: 200, y: 400 }),
  spawn: () => ({ x: 100, y: 400 }),
  control(me, input, world) {
    if (!input.loose || world.tick < me.readyAt) return;
    me.readyAt = world.tick + 31;
    world.add("arrow", { x: me.x, y: me.y });
  },
  rules(world) {
    for (const hare of world.all("hare")) {
      if (world.tick % 8 > 0) continue;
      hare.dy = Math.abs(hare.y - 400) > 20 ? Math.sign(400 - hare.y) : world.random.int(-1, 1);
    }
  },
});

test.each([1, 2, 3])("any game's shots are drawn touching just what they hit (seed %i)", (seed) => {
  const room = testRoom(hunt, { seed });
  const player = room.join(line(200));
  room.run(1000);
  const [touched, caught] = [new Map(), []];
  player.onScene = (scene) => {
    const [hare] = scene.all("hare");
    for (const { id, x, y } of scene.all("arrow"))
      if (Math.hypot(x - hare.x, y - hare.y) < 12) touched.set(id, scene.tick);
    caught.push(...scene.events.map(() => scene.tick));
  };
  player.press({ loose: true });
  room.run(15_000);
  player.press({});
  room.run(1500);
  const shown = caught.filter((at) => [...touched.values()].some((it) => Math.abs(it - at) < 4));
  expect(shown).toHaveLength(touched.size);
  expectAtLeast(0.8, { share: shown.length / caught.length, of: caught.length }, 5);
});
