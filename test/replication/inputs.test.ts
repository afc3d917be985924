import fc from "fast-check";
import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { OPEN } from "../support/duel.ts";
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

function railAtOldPlace({ claimMs, seenMs, respawn = false }) {
  const { room, raw, me } = seated({ respawnMs: 0, characters: { ranger: { weapon: "rail" } } });
  const victim = room.join();
  Object.assign(room.avatarOf(victim), { x: 500, y: 1000 });
  victim.press({ y: 1 });
  room.run(1500);
  if (respawn) {
    const { x, y } = room.avatarOf(victim);
    room.world.remove(room.avatarOf(victim));
    room.until(() => room.seatOf(victim).avatar);
    Object.assign(room.avatarOf(victim), { x, y });
  }
  const tick = room.world.tick + 1;
  const then = { x: 500, y: room.avatarOf(victim).y + 4 - 0.24 * claimMs };
  const aim = Math.atan2(then.y - me.y, then.x - me.x);
  raw.input(
    { fire: true, aim },
    { tick, drawnTick: tick - claimMs * 0.06, seenTick: tick - Math.round(seenMs * 0.06) },
  );
  room.run(100);
  return me.owner.score === 1;
}

test.each([
  ["as far as the measured delay supports", { claimMs: 400, seenMs: 300 }, true],
  ["no further than the measured delay supports", { claimMs: 400, seenMs: 20 }, false],
  ["no further than 500 ms", { claimMs: 800, seenMs: 800 }, false],
  ["never through a respawn", { claimMs: 400, seenMs: 300, respawn: true }, false],
])("a shot is rewound %s", (_, shot, hits) => {
  expect(railAtOldPlace(shot)).toBe(hits);
});
