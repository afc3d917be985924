import fc from "fast-check";
import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { duel, OPEN } from "../support/duel.ts";
import { hello, rawSocket } from "../support/raw.ts";

function seated(config = {}) {
  const room = new VirtualRoom(arena, {
    level: "open",
    config: { levels: { open: OPEN }, ...config },
  });
  const raw = rawSocket(room);
  raw.send(hello());
  room.until(() => raw.welcome());
  const me = Object.assign(room.world.seat(raw.welcome().seat).avatar, { x: 100, y: 2000 });
  return { room, raw, me };
}

test("sending inputs faster, or stamped with any tick, never moves or fires faster", () => {
  const stamp = fc.oneof(fc.integer({ min: -100, max: 100 }), fc.integer({ min: 0, max: 2 ** 24 }));
  const burst = fc.array(fc.tuple(stamp, fc.boolean()), { maxLength: 4 });
  let furthest = 0;
  fc.assert(
    fc.property(fc.array(burst, { minLength: 40, maxLength: 40 }), (bursts) => {
      const { room, raw, me } = seated();
      const start = room.world.tick;
      for (const messages of bursts) {
        for (const [offset, fire] of messages)
          raw.input({ x: 1, fire }, { tick: Math.max(0, room.world.tick + offset) });
        room.run(50);
      }
      const ticks = room.world.tick - start;
      expect(raw.closed).toBeUndefined();
      expect(ticks).toBeLessThanOrEqual(121);
      expect(me.x - 100).toBeLessThanOrEqual(4 * ticks);
      expect(room.world.all("bullet").length).toBeLessThanOrEqual(Math.ceil(ticks / 12));
      furthest = Math.max(furthest, me.x - 100);
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(furthest).toBeGreaterThan(400);
});

test("an input waits for the tick that it is stamped with", () => {
  const { room, raw, me } = seated();
  const tick = room.world.tick + 20;
  raw.input({ x: 1 }, { tick });
  room.until(() => room.world.tick >= tick + 5);
  expect(me.x).toBe(100 + (room.world.tick - tick) * 4);
});

test("a late tap is not swallowed by its own release", () => {
  const { room, raw } = seated();
  room.run(1000);
  raw.input({ fire: true }, { tick: room.world.tick - 30 });
  raw.input({ fire: false }, { tick: room.world.tick - 29 });
  room.run(1000);
  expect(room.world.all("bullet")).toHaveLength(1);
});

test("an input stamped far ahead holds up those behind it for at most 1.5 s", () => {
  const { room, raw, me } = seated();
  raw.input({}, { tick: room.world.tick + 6000 });
  raw.input({ x: 1 });
  room.run(1700);
  expect(me.x).toBeGreaterThan(100);
});

test("a backlog of inputs is cut to its newest 64", () => {
  const { room, raw, me } = seated();
  for (let i = 0; i < 500; i++) raw.input({});
  raw.input({ x: 1 });
  room.run(1200);
  expect(me.x).toBeGreaterThan(100);
});

test("an input that was meant for an earlier welcome is ignored", () => {
  const { room, raw, me } = seated();
  raw.welcome().epoch ^= 1;
  raw.input({ x: 1 });
  room.run(200);
  expect([me.x, raw.closed]).toEqual([100, undefined]);
});

test("a client that says it draws the future is judged in the present", () => {
  const { room, raw } = seated();
  raw.input({ x: 1 }, { drawnTick: room.world.tick + 50 });
  room.run(100);
  const [{ stream }] = room.server.room.peers.all;
  expect(stream.inputs.current).toMatchObject({ input: { x: 1 }, rewindTicks: 0 });
});

/** The shooter answers its welcome after `answerMs`, and then reports `claimMs` of delay throughout. */
function railAtOldPlace({ claimMs, answerMs, usualMs = claimMs, seenMs, resync, respawn }) {
  const { room, raw, me } = seated({ respawnMs: 0, characters: { ranger: { weapon: "rail" } } });
  const claim = (tick, ms = claimMs) => ({
    tick,
    drawnTick: tick - ms * 0.06,
    seenTick: tick - Math.round((seenMs ?? claimMs) * 0.06),
  });
  const report = () => raw.input({}, claim(room.world.tick, usualMs));
  let stop = () => {};
  room.clock.after(answerMs, () => {
    report();
    stop = room.clock.every(170, report);
  });
  const victim = room.join();
  Object.assign(room.avatarOf(victim), { x: 500, y: 1000 });
  victim.press({ y: 1 });
  room.run(1500);
  if (resync) {
    const { epoch } = raw.welcome();
    stop();
    raw.send(JSON.stringify({ type: "resync" }));
    room.until(() => raw.welcome().epoch !== epoch);
    room.run(answerMs);
  }
  if (respawn) {
    const { x, y } = room.avatarOf(victim);
    room.world.remove(room.avatarOf(victim));
    room.until(() => room.seatOf(victim).avatar);
    Object.assign(room.avatarOf(victim), { x, y });
  }
  const tick = room.world.tick + 1;
  const then = { x: 500, y: room.avatarOf(victim).y + 4 - 0.24 * claimMs };
  const aim = Math.atan2(then.y - me.y, then.x - me.x);
  raw.input({ fire: true, aim }, claim(tick));
  room.run(100);
  return me.owner.score === 1;
}

test.each([
  ["as far as the round trip that the room timed", { claimMs: 400, answerMs: 300 }, true],
  ["by a client's margins on a fast route", { claimMs: 150, answerMs: 0 }, true],
  ["no further for a client that only claims a delay", { claimMs: 400, answerMs: 0 }, false],
  ["no further for a client that keeps silent at first", { claimMs: 400, answerMs: 1200 }, false],
  [
    "no further for one that held back its first answer, and then answers at once",
    { claimMs: 400, answerMs: 300, seenMs: 0 },
    false,
  ],
  ["no further than its usual delay", { claimMs: 400, answerMs: 300, usualMs: 100 }, false],
  ["no less than its usual delay", { claimMs: 100, answerMs: 300, usualMs: 400 }, false],
  ["by a screen's frame more than usual", { claimMs: 400, answerMs: 300, usualMs: 365 }, true],
  [
    "no further for one that asks to be timed afresh",
    { claimMs: 400, answerMs: 300, usualMs: 100, resync: true },
    false,
  ],
  ["no further than 500 ms", { claimMs: 800, answerMs: 800 }, false],
  ["never through a respawn", { claimMs: 400, answerMs: 300, respawn: true }, false],
])("a shot is rewound %s", (_, shot, hits) => {
  expect(railAtOldPlace(shot)).toBe(hits);
});

test("a route that becomes slower is timed again, once, and a jittery one is left alone", () => {
  const { room, a, b } = duel({ roundTripMs: 20 });
  const welcomes = [0, 0];
  for (const [i, player] of [a, b].entries()) {
    player.onMessage = (data) => (welcomes[i] += String(data).includes('"welcome"'));
  }
  let x = 1;
  room.clock.every(300, () => {
    x = -x;
    for (const player of [a, b]) player.press({ x });
  });
  a.lag.roundTripMs = 350;
  b.lag.jitterMs = 60;
  room.run(20_000);
  expect(welcomes).toEqual([1, 0]);
  const { stream } = [...room.server.room.peers.all].find(({ seatId }) => seatId === a.seatId);
  expect(stream.inputs.current.rewindTicks).toBeGreaterThan(room.world.ticks(350));
});
