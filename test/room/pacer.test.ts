import { describe, expect, test, vi } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { LEASE_GRACE_MS, Pacer } from "../../src/room/time/pacer.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

function running(options) {
  const room = new VirtualRoom(arena, options);
  const player = room.join({ fps: 0 });
  const ticksIn = (ms) => {
    const { tick } = room.world;
    room.run(ms);
    return room.world.tick - tick;
  };
  return { room, player, ticksIn };
}

describe.each([2000, 0])("with ALARM_MS at %i", (alarmMs) => {
  test("the room ticks 60 times a second and checkpoints every 2 s", () => {
    const { room, ticksIn } = running({ alarmMs });
    room.run(1000);
    const [alarms, saves] = [room.server.alarms, room.server.saves.length];
    expect(Math.abs(ticksIn(20_000) - 1200)).toBeLessThanOrEqual(1);
    expect(Math.abs(room.server.alarms - alarms - (alarmMs ? 10 : 1200))).toBeLessThanOrEqual(1);
    expect(Math.abs(room.server.saves.length - saves - 10)).toBeLessThanOrEqual(1);
    expect(room.server.hasTimer).toBe(alarmMs > 0);
  });

  test("when the last human has gone the room saves, has no timer, and stands still, bots or not", () => {
    const { room, player, ticksIn } = running({ alarmMs, bots: 3 });
    room.run(1500);
    player.client.close();
    expect(room.server.hasTimer).toBe(false);
    const { alarms } = room.server;
    expect(ticksIn(600_000)).toBe(0);
    expect(room.server.alarms).toBe(alarms);
    expect(room.server.saves.at(-1).checkpoint.tick).toBe(room.world.tick);
  });
});

test("a room that sends every other tick wakes its timer only for those", () => {
  const { ticksIn } = running();
  const calls = vi.spyOn(Pacer.prototype, "plan");
  expect(ticksIn(10_000)).toBeCloseTo(600, -1);
  expect(calls.mock.calls.filter(([cause]) => cause === "tick").length).toBeCloseTo(300, -1);
});

test.each([1, 3, 10])("at %i frames a second the room still ticks 60 times", (frameRate) => {
  const room = new VirtualRoom({ ...arena, room: { seats: 2, frameRate } });
  room.join({ fps: 0 });
  const { tick } = room.world;
  room.run(10_000);
  expect(room.world.tick - tick).toBeCloseTo(600, -1);
});

test("nothing but the alarm starts the tick", () => {
  const room = new VirtualRoom(arena);
  room.server.alarmFate = "lost";
  room.dial();
  room.run(30_000);
  expect([room.world.tick, room.server.hasTimer]).toEqual([0, false]);
});

test("with the alarm chain cut, the timer outlasts a minute and then ends with its lease", () => {
  const { room, ticksIn } = running();
  room.server.alarmFate = "lost";
  expect(ticksIn(62_000)).toBeGreaterThanOrEqual(62 * 60 - 1);
  room.run(LEASE_GRACE_MS + 4000 - 62_000);
  expect(room.server.hasTimer).toBe(false);
  expect(ticksIn(10_000)).toBe(0);
});

test("a message sets an overdue alarm again", () => {
  const { room } = running();
  room.server.alarmFate = "lost";
  room.run(5000);
  room.server.alarmFate = 0;
  const { alarms } = room.server;
  room.until(() => room.server.alarms > alarms, 2000);
});

test("however many messages find the timer overdue, it is put back in the queue only once", () => {
  let now = 0;
  const after = vi.fn(() => () => {});
  const pacer = new Pacer({ now: () => now, after, alarm: {}, alarmMs: 2000 }, () => {});
  for (now of [0, 5, 10, 11, 50]) pacer.plan("event", { wanted: false, dueAt: 10 });
  expect(after.mock.calls.map(([ms]) => ms)).toEqual([10, 0]);
});
