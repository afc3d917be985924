import { expect, test } from "vitest";
import { placeOf } from "../../../src/games/platformer/terrain.ts";
import { FLAT, heightOf, track } from "./track.ts";

const [RIGHT, LEFT, JUMP] = [{ run: 1 }, { run: -1 }, { jump: true }];
const TOP_SPEED = 270 / 60;

test("a runner speeds up to 270 px/s, and slows to a dead stop", () => {
  const { hold } = track(FLAT);
  const speeds = hold(12, RIGHT).map(({ vx }) => vx);
  expect(speeds[1]).toBeGreaterThan(0);
  expect(speeds[4]).toBe(TOP_SPEED / 2);
  expect(speeds.slice(8)).toEqual(Array(4).fill(TOP_SPEED));
  const slowing = hold(10, {}).map(({ vx }) => vx);
  expect([slowing[4], slowing[9]]).toEqual([TOP_SPEED / 2, 0]);
});

test("a jump is higher the longer it is held, up to its configured height", () => {
  const [tap, half, full] = [1, 8, 40].map((ticks) => {
    const { me, hold } = track(FLAT);
    const { y } = me;
    return heightOf([...hold(ticks, JUMP), ...hold(60, {})], y);
  });
  expect(tap).toBeLessThan(48);
  expect(half).toBeGreaterThan(tap + 20);
  expect(half).toBeLessThan(full - 15);
  expect(full).toBeCloseTo(108, -0.5);
});

test("holding jump jumps once, and there is no second jump in the air", () => {
  const { me, hold } = track(FLAT);
  const { y } = me;
  expect(heightOf(hold(120, JUMP).slice(50), y)).toBe(0);
  hold(1, {});
  expect(heightOf([...hold(20, JUMP), ...hold(1, {}), ...hold(40, JUMP)], y)).toBeLessThan(110);
});

test.each([
  [5, true],
  [6, false],
])("a press %i ticks after leaving a ledge jumps: %s", (ticks, jumps) => {
  const { me, hold, until } = track([" S", "###", "###", "###        F", "############"]);
  until(() => me.airTicks > 0, RIGHT);
  hold(ticks - 1, RIGHT);
  hold(2, JUMP);
  expect(me.vy < 0).toBe(jumps);
});

test.each([
  [6, true],
  [8, false],
])("a press %i ticks before landing jumps: %s", (early, jumps) => {
  const drop = () => {
    const race = track(FLAT);
    Object.assign(race.me, { y: race.me.y - 150, airTicks: 31 });
    return race;
  };
  const trial = drop();
  const fallTicks = trial.until(() => trial.me.airTicks === 0, {}).length;
  const { me, hold } = drop();
  hold(fallTicks - early - 1, {});
  hold(early + 3, JUMP);
  expect(me.vy < 0).toBe(jumps);
});

test("walls, ceilings and the map's sides stop a runner flush", () => {
  const { me, hold } = track(["#####", "    #", " S  # F", "#######"]);
  const { y } = me;
  hold(40, RIGHT);
  expect([me.x, me.vx]).toEqual([4 * 32 - 10, 0]);
  expect(heightOf(hold(30, JUMP), y)).toBe(64 - 28);
  hold(60, LEFT);
  expect(me.x).toBe(10);
});

test.each([
  ["45°", ["       /##\\", "      /####\\", "  S  /######\\"], 96],
  ["shallow", ["       //##\\\\", "  S  //######\\\\"], 64],
  ["mixed, peaked", ["        /\\  /\\", "  S  ///##\\/##\\\\\\"], 64],
])("%s slopes are run both ways at full speed, never leaving the ground", (_, hill, height) => {
  const { me, hold, until } = track([...hill, "#".repeat(30), " F", "###"]);
  const { y } = me;
  for (const [way, done] of [
    [RIGHT, () => me.x > 700],
    [LEFT, () => me.x < 100],
  ]) {
    hold(17, way);
    const trace = until(done, way);
    expect(heightOf(trace, y)).toBe(height);
    expect(trace.filter(({ airTicks, vx }) => airTicks > 0 || vx !== way.run * TOP_SPEED)).toEqual(
      [],
    );
    expect(me.y).toBe(y);
  }
});

test("a runner stands still on a slope, and can jump from it", () => {
  const { me, hold, until } = track(["    /#", " S /## F", "########"]);
  until(() => me.x > 100, RIGHT);
  const { x, y } = hold(10, {}).at(-1);
  expect(hold(60, {}).at(-1)).toMatchObject({ x, y, airTicks: 0 });
  expect(heightOf(hold(50, JUMP), y)).toBeGreaterThan(105);
});

test("a one-way platform is jumped through and then stood on", () => {
  const { me, hold } = track(["===", "", " S    F", "#######"]);
  const { y } = me;
  hold(90, JUMP);
  expect([me.y, me.airTicks]).toEqual([y - 96, 0]);
});

test("a spring throws a runner to its configured height, with no button held", () => {
  const { me, hold, until } = track([" S         F", "###**#######"]);
  const { y } = me;
  until(() => me.vy < 0, RIGHT);
  expect(heightOf(hold(60, {}), y)).toBeCloseTo(250, -0.7);
});

test.each([
  ["sideways", ["", "    MMM------", ""]],
  ["up and down", ["    |", "    |", "    |", "    |", "    MMM"]],
])("a platform carries a runner %s without slipping", (_, lines) => {
  const { me, world, hold } = track([...lines, " S               F", "##################"]);
  const { platforms, physics } = world.level;
  const place = () => placeOf(platforms[0], physics.platformSpeed, world.tick);
  Object.assign(me, { x: place().x + 40, y: place().y - 14 });
  const visited = new Set();
  for (let i = 0; i < 400; i++) {
    hold(1, {});
    expect([me.x - place().x, me.y - place().y, me.airTicks]).toEqual([40, -14, 0]);
    visited.add(me.x + me.y);
  }
  expect(Math.max(...visited) - Math.min(...visited)).toBeGreaterThanOrEqual(128);
});

test.each([
  ["spikes", "^^", "##"],
  ["lava", "  ", "~~"],
  ["a saw", "O ", "##"],
  ["a pit", "  ", "  "],
])("%s sends a runner back to the last checkpoint, or else the start", (_, above, below) => {
  for (const [mark, column] of [
    [" ", 1],
    ["C", 4],
  ]) {
    const { me, hold, until } = track([
      ` S  ${mark}   ${above}${above}  F`,
      `########${below}${below}###`,
    ]);
    const { y } = me;
    until(() => me.respawnTicks > 0, RIGHT);
    expect(until(() => me.respawnTicks === 0, RIGHT)).toHaveLength(36);
    expect(hold(1, {})[0]).toMatchObject({ y, airTicks: 0, finished: false });
    expect(me.x).toBeCloseTo(column * 32 + 16, -0.5);
  }
});

test("a checkpoint counts when jumped over, but not from the floor above it", () => {
  const over = track([" S C      F", "###########"]);
  over.until(() => over.me.x > 140, { ...RIGHT, ...JUMP });
  expect([over.me.post, over.me.airTicks > 0]).toEqual([1, true]);
  const above = track([" S        F", "###########", "   C", "###########"]);
  above.until(() => above.me.finished, RIGHT);
  expect(above.me.post).toBe(0);
});
