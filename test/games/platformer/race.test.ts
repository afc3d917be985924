import { expect, test } from "vitest";
import { platformer } from "../../../src/games/platformer/index.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { FLAT, heightOf, track, withMap } from "./track.ts";

const RIGHT = { run: 1 };

function dropOnHead(config) {
  const race = track(FLAT, { humans: 2, config });
  const [top, under] = race.runners;
  Object.assign(top, { x: under.x, y: under.y - 80, airTicks: 31 });
  return { ...race, top, under };
}

test("landing on a head bounces higher than a jump", () => {
  const { top, hold, until } = dropOnHead();
  until(() => top.vy < 0);
  const { y } = top;
  expect(heightOf(hold(40), y)).toBeCloseTo(150, -0.7);
});

test("the head's owner is stunned for 600 ms, and the next bounce does not renew it", () => {
  const { top, under, until } = dropOnHead();
  until(() => top.vy < 0);
  expect(until(() => under.vx !== 0, {}, RIGHT)).toHaveLength(36);
  Object.assign(top, { x: under.x, y: under.y - 30, vy: 5 });
  until(() => top.vy < 0, {}, RIGHT);
  expect(until(() => under.vx === 4.5, {}, RIGHT).length).toBeLessThan(9);
});

test("runners pass through one another side by side, and with stomping off", () => {
  const { runners, hold } = track(FLAT, { humans: 2 });
  hold(30, { run: -1 }, RIGHT);
  expect(runners[0].x).toBeLessThan(runners[1].x - 150);
  expect(runners.map(({ dazeTicks }) => dazeTicks)).toEqual([0, 0]);
  const off = dropOnHead({ stomp: { enabled: false } });
  off.hold(30);
  expect([off.top.y, off.under.dazeTicks]).toEqual([off.under.y, 0]);
});

test("the race ends when all have finished, with places, times and points", () => {
  const { world, runners, hold, until } = track(FLAT, { humans: 3 });
  hold(60, {}, {}, RIGHT);
  hold(60, RIGHT, {}, RIGHT);
  const start = world.phaseStart;
  until(() => runners[2].finished, RIGHT, RIGHT, RIGHT);
  expect([world.seats[2].timeTicks, world.phase]).toEqual([world.tick - start, "playing"]);
  until(() => runners[1].finished, RIGHT, RIGHT, RIGHT);
  expect(world.phase).toBe("results");
  expect(world.seats.map(({ place }) => place)).toEqual([2, 3, 1]);
  expect(world.seats.map(({ score }) => score)).toEqual([2, 1, 3]);
});

test("the race ends 20 s after the first human, and the rest are placed by distance", () => {
  const { world, me, hold, until } = track(FLAT, { humans: 3 });
  hold(100, {}, {}, RIGHT);
  until(() => me.finished, RIGHT);
  expect(until(() => world.phase === "results")).toHaveLength(20 * 60);
  expect(world.seats.map(({ place, timeTicks }) => [place, timeTicks > 0])).toEqual([
    [1, true],
    [3, false],
    [2, false],
  ]);
});

test("a bot's finish starts no clock, and the race ends at 4 minutes", () => {
  const { world, until } = track(FLAT, { bots: 1 });
  const start = world.phaseStart;
  until(() => world.phase === "results");
  expect(world.tick - start).toBe(4 * 60 * 60);
  expect(world.seats.map(({ place }) => place)).toEqual([2, 1]);
});

function roomOn(map, options) {
  return new VirtualRoom(platformer, { level: "test", config: withMap(map), ...options });
}

test("16 race and the 17th watches; nobody moves before the start", () => {
  const room = roomOn(FLAT);
  for (let i = 0; i < 17; i++) room.join({ fps: 0 }).press(RIGHT);
  room.run(1000);
  expect(room.world.phase).toBe("countdown");
  expect(room.world.all("runner").map(({ vx }) => vx)).toEqual(Array(16).fill(0));
  expect(room.players[16].seatId).toBe(0);
});

test("a latecomer takes a bot's seat and sets off from the start", () => {
  const room = roomOn(FLAT, { bots: 3 });
  room.join({ fps: 0 });
  room.play();
  room.run(2000);
  const late = room.join({ fps: 0 });
  room.until(() => room.seatOf(late).avatar);
  expect(room.avatarOf(late).x).toBeLessThanOrEqual(room.world.level.posts[0].x);
  expect(room.world.seats.map(({ bot }) => bot)).toEqual([false, true, true, false]);
});

test("a player who is away holds up no ending, and comes back at their checkpoint", () => {
  const { world, runners, hold, until } = track([" S   C      F", "#############"], { humans: 2 });
  const seat = world.seats[1];
  until(() => runners[1].post === 1, {}, RIGHT);
  seat.away = true;
  hold(2);
  expect(seat.avatar).toBeUndefined();
  seat.away = false;
  hold(2);
  expect(seat.avatar).toMatchObject({ x: 5 * 32 + 16, post: 1 });
  seat.away = true;
  until(() => runners[0].finished, RIGHT);
  expect(world.phase).toBe("results");
});

test("a rematch forgets times, places and checkpoints", () => {
  const room = roomOn([" S   C      F", "#############"], { bots: 1 });
  const player = room.join({ fps: 0 });
  room.play();
  player.press(RIGHT);
  room.until(() => room.world.phase === "results");
  player.press({});
  room.play();
  expect(room.seatOf(player)).toMatchObject({ timeTicks: 0, post: 0, score: 0 });
  expect(room.avatarOf(player)).toMatchObject({ post: 0, finished: false });
  expect(room.world.globals.closesAt).toBe(0);
});

test("the last race's winner starts behind the others", () => {
  const room = roomOn(["    S    F", "##########"]);
  const [ann, bob] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
  room.play();
  const annsLead = () => room.avatarOf(ann).x - room.avatarOf(bob).x;
  expect(annsLead()).toBe(14);
  for (const player of [ann, bob]) player.press(RIGHT);
  room.until(() => room.world.phase === "results");
  for (const player of [ann, bob]) player.press({});
  room.play();
  expect(annsLead()).toBe(-14);
});

test("a client sends only buttons", () => {
  const { columns } = roomOn(FLAT).ruleset.input;
  expect(columns.map(({ name, bits }) => [name, bits])).toEqual([
    ["run", 2],
    ["jump", 1],
  ]);
});
