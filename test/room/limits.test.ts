import { describe, expect, test } from "vitest";
import * as limits from "../../src/room/limits.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { faulty } from "../support/faulty.ts";
import { drift } from "../support/lobby-games.ts";
import { hello, rawSocket } from "../support/raw.ts";

const { HELLO_MS, MAX_SPECTATORS } = limits;
const most = ({ burst, everyMs }, ms) => burst + ms / everyMs;
let guests = 0;

function guest(room, more) {
  const raw = rawSocket(room);
  raw.send(hello({ key: `${guests++}`.padStart(16, "g"), ...more }));
  return raw;
}

const crowd = (room, count, more) => Array.from({ length: count }, () => guest(room, more));

test("text is measured in bytes", () => {
  const raw = guest(new VirtualRoom(drift));
  raw.send(JSON.stringify({ type: "say", text: "東".repeat(700) }));
  expect(raw.closed).toEqual({ code: 4001, reason: "A message may be at most 2048 bytes." });
});

test.each([
  ["125 inputs", (raw) => raw.input({})],
  ["50 requests", (raw) => raw.send('{"type":"follow","seat":0}')],
])("a socket that keeps sending more than %s a second is closed", (rate, send) => {
  const room = new VirtualRoom(drift);
  const raw = guest(room);
  room.run(100);
  room.clock.every(2, () => send(raw));
  room.run(2000);
  expect(raw.closed).toEqual({ code: 4001, reason: `A socket may send at most ${rate} a second.` });
});

test("a player who changes keys on every tick, through stalls, is within the limits", () => {
  const room = new VirtualRoom(drift);
  const ann = room.join({ fps: 0 });
  let presses = 0;
  room.clock.every(1000 / 60, () => ann.press({ x: presses++ % 2 }));
  room.clock.every(5000, () => ann.stall(1400));
  const { play } = ann.client;
  room.run(60_000);
  expect([ann.client.status.state, ann.client.play === play]).toEqual(["playing", true]);
});

describe("a socket that never says hello", () => {
  test.each(["sleeping", "running"])("is closed by a %s room", (how) => {
    const room = new VirtualRoom(drift);
    if (how === "running") room.join({ fps: 0 });
    const raw = rawSocket(room);
    room.run(HELLO_MS - 100);
    expect(raw.closed).toBeUndefined();
    room.run(200);
    expect(raw.closed.reason).toBe("No hello came within 10 s.");
    if (how === "sleeping")
      expect([room.server.hasTimer, room.server.alarmWrites]).toEqual([false, 0]);
  });

  test("makes way for a newer one when there are too many", () => {
    const room = new VirtualRoom(drift);
    for (let i = 0; i < 1000; i++) rawSocket(room);
    expect(room.server.room.peers.size).toBe(6 + MAX_SPECTATORS);
    expect(room.join({ fps: 0 }).seatId).not.toBe(0);
  });
});

describe("a room's places", () => {
  test("are its seats and 250 more, after which it is full to all but its own members", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ fps: 0 });
    const guests = crowd(room, 5 + MAX_SPECTATORS);
    const late = room.dial({ fps: 0 });
    ann.client.connection.drop();
    room.run(500);
    expect(guests.filter(({ closed }) => closed)).toEqual([]);
    expect(late.client.status).toMatchObject({ state: "ended", why: "full" });
    expect(ann.client.status.state).toBe("playing");
  });

  test("cannot all be taken by people who only watch", () => {
    const room = new VirtualRoom(drift);
    crowd(room, MAX_SPECTATORS, { watch: true });
    expect(guest(room, { watch: true }).closed.code).toBe(4007);
    const ann = room.join({ fps: 0 });
    ann.client.setWatching(true);
    room.run(100);
    expect(ann.refusals).toEqual(["This room already has 250 people watching."]);
    expect(ann.seatId).not.toBe(0);
  });

  test("that are held with no seat give way to newcomers, and held seats do not", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ key: "ann", fps: 0 });
    ann.client.close();
    room.clock.every(100, () => guest(room, { hidden: true }).close(1006, ""));
    room.run(50_000);
    expect(room.server.room.members.size).toBe(6 + MAX_SPECTATORS);
    expect(room.join({ key: "ann", fps: 0 }).seatId).toBe(ann.seatId);
  });

  test("that dead sockets hold in a sleeping room give way too", () => {
    const room = new VirtualRoom(drift);
    crowd(room, MAX_SPECTATORS, { watch: true });
    room.run(limits.QUIET_MS);
    expect(guest(room, { watch: true }).closed).toBeUndefined();
  });
});

describe.each(["sleeping", "running"])("in a %s room, a minute's flood", (how) => {
  const MS = 60_000;

  function flood(everyMs, start) {
    const room = new VirtualRoom(drift);
    if (how === "running") room.join({ fps: 0 });
    let passes = 0;
    const { seating } = room.server.room;
    const settle = seating.settle.bind(seating);
    seating.settle = (now) => {
      passes++;
      settle(now);
    };
    const step = start(room);
    let count = 0;
    const stop = room.clock.every(everyMs, () => step(count++));
    room.run(MS);
    stop();
    room.run(2100);
    const { saves, alarmWrites } = room.server;
    expect(saves.length).toBeLessThanOrEqual(most(limits.EXTRA_CHECKPOINTS, MS) + MS / 2000 + 4);
    expect(alarmWrites).toBeLessThanOrEqual(3 * most(limits.WAKES, MS + 2100));
    expect(saves.at(-1).checkpoint.members.map(({ name }) => name)).toEqual(
      room.server.room.members.all.map(({ name }) => name),
    );
    return { room, passes };
  }

  test.each([
    ["resyncs", () => ({ type: "resync" }), true],
    ["renames", (i) => ({ type: "rename", name: `N${i}` }), true],
    ["hiding and showing", (i) => ({ type: "hidden", hidden: i % 2 === 0 }), false],
    ["sitting and standing", (i) => ({ type: "watch", watch: i % 2 === 0 }), false],
  ])("of %s costs a bounded number of checkpoints and full states", (_, message, watch) => {
    let raw = null;
    flood(100, (room) => {
      raw = guest(room, { watch });
      return (i) => raw.send(JSON.stringify(message(i)));
    });
    const welcomes = raw.messages.filter(({ type }) => type === "welcome").length;
    expect(raw.closed).toBeUndefined();
    expect(welcomes).toBeGreaterThan(0);
    expect(welcomes).toBeLessThanOrEqual(most(limits.FULL_STATES, MS + 2100));
  });

  test("of redials gets one member no more full states", () => {
    const sockets = [];
    flood(50, (room) => () => sockets.push(guest(room, { key: "k".repeat(16), watch: true })));
    const welcomed = sockets.filter((raw) => raw.welcome());
    expect(welcomed.length).toBeLessThanOrEqual(most(limits.FULL_STATES, MS + 2100));
    expect(welcomed.at(-1)).toBe(sockets.at(-1));
  });

  test("of newcomers is slowed, and dealt with in batches", () => {
    let admitted = 0;
    const { passes } = flood(10, (room) => () => {
      const raw = guest(room, { watch: true });
      if (!raw.closed) admitted++;
      raw.send('{"type":"leave"}');
    });
    expect(admitted).toBeLessThanOrEqual(2 * (6 + MAX_SPECTATORS) + MS / limits.NEWCOMER_EVERY_MS);
    expect(passes).toBeLessThanOrEqual(
      how === "running" ? admitted + 1 : most(limits.SLEEPING_PASSES, MS + 2100),
    );
  });
});

test("a succession of hosts cannot write more than one could", () => {
  const room = new VirtualRoom(drift);
  room.clock.every(100, () => {
    const host = guest(room);
    for (let i = 0; i < 10; i++) host.send('{"type":"bots","bots":1}');
    host.send('{"type":"leave"}');
  });
  room.run(20_000);
  const confirmed = room.server.saves.filter((save) => save.confirmed).length;
  expect(confirmed).toBeGreaterThan(limits.ORDERS.burst);
  expect(confirmed).toBeLessThanOrEqual(most(limits.ORDERS, 20_000));
});

test("a game that makes entities without end is stopped at the limit, and starts afresh", () => {
  const { game, trouble } = faulty();
  const room = new VirtualRoom(game);
  room.server.survivesErrors = true;
  const ann = room.join({ fps: 0 });
  trouble.litter = 4000;
  room.until(() => room.server.logs.some(({ outcome }) => outcome === "new-match"));
  trouble.litter = 0;
  room.run(500);
  expect(room.server.logs[0].error.message).toContain(`at most ${limits.MAX_ENTITIES} entities`);
  expect(room.avatarOf(ann)).toBeDefined();
});
