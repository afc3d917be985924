import { describe, expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { playArena } from "../bench/matches/arena.ts";
import { duel, railHitRate, tap } from "../support/duel.ts";

const BAD = { roundTripMs: 200, jitterMs: 30 };
const FRAME_PX = 240 / 60;

describe("at 200 ms round trip with 30 ms of jitter each way", () => {
  test.each([30, 60, 144])("input shows on the next drawn frame at %i frames a second", (fps) => {
    const { room, a, place } = duel({ ...BAD, fps });
    const random = Random.seeded(fps);
    const nextFrame = () => {
      const { scene } = a;
      while (a.scene === scene) room.run(0.25);
    };
    place(a, 2000, 2000);
    for (let trial = 0; trial < 12; trial++) {
      room.run(random.between(600, 700));
      const { x } = a.scene.you;
      const bullets = a.scene.all("bullet").length;
      a.press({ x: 1, fire: true });
      nextFrame();
      expect(a.scene.you.x).toBeGreaterThan(x);
      expect(a.scene.all("bullet").length).toBe(bullets + 1);
      a.press({});
    }
  });

  test.each([1, 2, 3, 4])("a lone player is never corrected (seed %i)", (seed) => {
    const room = new VirtualRoom(arena, { seed });
    const player = room.join(BAD);
    playArena(room.clock, (input) => player.press(input), Random.seeded(seed));
    room.run(30_000);
    expect(player.client.connection.up.messages).toBeGreaterThan(250);
    expect(player.corrections).toEqual([]);
  });

  test("others move with no jump or backward step", () => {
    const { room, a, b, place, rivalOf } = duel(BAD);
    const random = Random.seeded(3);
    place(b, 100, 2000);
    place(a, 100, 100);
    room.run(1000);
    const path = [];
    a.onScene = () => path.push({ x: rivalOf(a).x, y: rivalOf(a).y });
    for (let turn = 0; turn < 60; turn++) {
      // Stops, starts and swerves, but never goes left.
      b.press({ x: random.int(0, 1), y: random.int(-1, 1) });
      room.run(random.between(80, 400));
    }
    const steps = path.slice(1).map((to, i) => ({ x: to.x - path[i].x, y: to.y - path[i].y }));
    expect(path.at(-1).x).toBeGreaterThan(800);
    expect(Math.min(...steps.map(({ x }) => x))).toBeGreaterThanOrEqual(0);
    expect(Math.max(...steps.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(FRAME_PX * 1.15);
  });

  test("rail shots aimed at a moving target as drawn hit it, and mostly miss without rewind", () => {
    expect(railHitRate(BAD, { shots: 60 })).toBeGreaterThanOrEqual(0.95);
    expect(railHitRate(BAD, { shots: 30, rewind: false })).toBeLessThan(0.4);
  });

  test.each([0, 9, -15])(
    "walking into a standing player, %i px off centre, neither overlaps nor pulls back",
    (off) => {
      const { room, a, b, place, rivalOf } = duel(BAD);
      place(a, 1000, 1000 + off);
      place(b, 1101, 1000);
      room.run(1000);
      a.corrections.length = 0;
      const xs = [];
      a.onScene = (scene) => xs.push(scene.you.x);
      a.press({ x: 1 });
      room.run(1500);
      expect(xs.at(-1)).toBe(1101 - 16);
      expect(xs).toEqual(xs.toSorted((p, q) => p - q));
      expect(rivalOf(a)).toMatchObject({ x: 1101, y: 1000 });
      expect(a.corrections).toEqual([]);
    },
  );

  test.each([1, 2, 3])("everything settles within a second of a 500 ms stall (seed %i)", (seed) => {
    const { room, a, b, place, rivalOf } = duel(BAD, { seed });
    place(a, 1000, 1000);
    place(b, 3000, 3000);
    for (const [i, player] of [a, b].entries()) {
      playArena(
        room.clock,
        (input) => player.press({ ...input, fire: false }),
        Random.seeded(seed, i),
      );
    }
    const truth = new Map();
    const { match } = room.server.room;
    const step = match.step.bind(match);
    match.step = (steering) => {
      step(steering);
      const [mine, theirs] = [a, b]
        .map((player) => room.avatarOf(player))
        .map(({ x, y }) => ({ x, y }));
      truth.set(room.world.tick, { mine, theirs });
    };
    room.run(3000);
    const lead = () => a.client.play.clocks.present - a.client.play.clocks.past;
    const [leadBefore, corrected] = [lead(), a.corrections.length];
    a.stall(500);
    room.run(1500);
    expect(a.corrections.length).toBeGreaterThan(corrected);

    a.corrections.length = 0;
    const drawn = [];
    a.onScene = (scene) => {
      for (const [who, body] of [
        ["mine", scene.you],
        ["theirs", rivalOf(a)],
      ]) {
        drawn.push({ who, time: scene.tickOf(body), x: body.x, y: body.y });
      }
    };
    room.run(2000);
    a.onScene = undefined;
    room.run(500);
    for (const { who, time, x, y } of drawn) {
      const [from, to] = [0, 1].map((i) => truth.get(Math.floor(time) + i)[who]);
      const share = time % 1;
      const error = Math.hypot(
        from.x + (to.x - from.x) * share - x,
        from.y + (to.y - from.y) * share - y,
      );
      // A key pressed between frames counts from the start of its tick, and that part of a step fades in.
      expect(error).toBeLessThan(who === "mine" ? 2 * FRAME_PX : 0.01);
    }
    expect(a.corrections).toEqual([]);
    expect(lead()).toBeLessThan(leadBefore + 8);
    expect(a.client.status.state).toBe("playing");
  });

  test("a hit plays once for the shooter and once for the victim, though both replay it", () => {
    const { room, a, b, place } = duel(BAD);
    place(a, 1000, 1000);
    place(b, 1400, 1000);
    room.run(1000);
    b.press({ fire: true, aim: Math.PI / 2 });
    a.press({ fire: true, aim: 0 });
    room.run(2000);
    a.press({});
    room.run(2000);
    expect(room.seatOf(a).score).toBeGreaterThan(8);
    for (const { events } of [a, b]) {
      expect(events.filter(({ name }) => name === "hit")).toHaveLength(room.seatOf(a).score);
    }
  });

  test("a shot starts at its shooter as drawn, on both screens", () => {
    const { room, a, b, place, rivalOf } = duel(BAD);
    place(a, 1000, 1000);
    a.press({ y: 1 });
    room.run(1000);
    const gaps = new Map();
    for (const [player, shooter] of [
      [a, () => a.scene.you],
      [b, () => rivalOf(b)],
    ]) {
      player.onScene = (scene) => {
        const [bullet] = scene.all("bullet");
        if (bullet && !gaps.has(player))
          gaps.set(player, Math.hypot(bullet.x - shooter().x, bullet.y - shooter().y));
      };
    }
    tap(room, a, { fire: true }, { y: 1 });
    room.run(1000);
    expect(gaps.size).toBe(2);
    expect(Math.max(...gaps.values())).toBeLessThan(16);
  });
});

test("the clock follows a lasting change of route, in both directions", () => {
  const { room, a } = duel({ roundTripMs: 40 });
  playArena(room.clock, (input) => a.press({ ...input, fire: false }), Random.seeded(1));
  for (const roundTripMs of [340, 40]) {
    a.lag.roundTripMs = roundTripMs;
    room.run(4000);
    const { clocks } = a.client.play;
    expect(Math.abs(clocks.roundTripMs - roundTripMs)).toBeLessThan(15);
    expect(clocks.marginMs).toBeGreaterThan(0);
    expect(clocks.marginMs).toBeLessThan(60);
  }
});

test("aim is sent only with shots, and held fire stays within ten messages a second", () => {
  const { room, a } = duel({ roundTripMs: 50 });
  const sentWhile = (fire) => {
    const before = a.client.connection.up.messages;
    const stop = room.clock.every(4, () => a.press({ fire, aim: room.clock.now() / 300 }));
    room.run(5000);
    stop();
    return (a.client.connection.up.messages - before) / 5;
  };
  expect(sentWhile(false)).toBeLessThanOrEqual(1);
  expect(sentWhile(true)).toBeGreaterThan(4);
  expect(sentWhile(true)).toBeLessThanOrEqual(5.2);
});

test("an avatar that has been corrected comes to be drawn exactly where it is", () => {
  const { room, a, place } = duel(BAD);
  place(a, 0, 2000);
  room.run(1000);
  const { x } = room.avatarOf(a);
  place(a, x, 2030);
  room.run(1200);
  expect(a.corrections.at(-1)).toBe(30);
  expect(a.scene.you.y).toBe(2030);
});
