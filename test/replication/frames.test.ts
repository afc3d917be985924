import fc from "fast-check";
import { expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { audit } from "../../src/testing/audit.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { arenaMatch } from "../bench/matches/arena.ts";
import { traffic } from "../bench/traffic.ts";
import { duel, tap } from "../support/duel.ts";

const axis = fc.integer({ min: -1, max: 1 });
const act = fc.record({
  who: fc.nat(7),
  thenMs: fc.nat(250),
  what: fc.constantFrom(
    "join",
    "leave",
    "drop",
    "pick",
    "rename",
    "hide",
    "restart",
    "press",
    "press",
    "press",
    "press",
  ),
  input: fc.record({
    x: axis,
    y: axis,
    fire: fc.boolean(),
    aim: fc.double({ min: -4, max: 4, noNaN: true }),
  }),
});

test("through any joins, leaves and inputs, each client's decoded state equals the server's", () => {
  let compared = 0;
  fc.assert(
    fc.property(
      fc.nat(),
      fc.nat(3),
      fc.array(act, { minLength: 20, maxLength: 60 }),
      (seed, bots, acts) => {
        const room = new VirtualRoom(arena, { seed, bots, settings: { seats: 4 } });
        const counts = [];
        const join = () =>
          counts.push(audit(room.dial({ fps: 0 }), () => room.server.room.match.sim));
        join();
        for (const { who, what, input, thenMs } of acts) {
          const { client } = room.players[who % room.players.length];
          const acts = {
            join,
            leave: () => client.leave(),
            drop: () => client.connection.drop(),
            pick: () => client.command("pick", { character: input.fire ? "heavy" : "scout" }),
            rename: () => client.rename(`Zoë ${input.x}`),
            hide: () => client.setHidden(input.fire),
            restart: () => room.server.restart(),
            press: () => client.setInput(input),
          };
          acts[what]();
          room.run(thenMs);
        }
        for (const { client } of room.players) expect(client.mismatches).toBe(0);
        compared += counts.reduce((sum, count) => sum + count(), 0);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
  expect(compared).toBeGreaterThan(20_000);
});

test("a held key and a bullet in flight cost nothing but the heartbeat", () => {
  const { room, a, place } = duel({ roundTripMs: 50 });
  place(a, 100, 100);
  tap(room, a, { fire: true }, { y: 1 });
  room.run(500);
  const { bytesDown, messagesDown } = traffic(room, 5);
  expect(room.world.all("bullet")).toHaveLength(1);
  expect(messagesDown).toBeLessThanOrEqual(2);
  expect(bytesDown).toBeLessThanOrEqual(14);
});

test.each([
  ["a shared field", (row) => (row.handle.x += 5)],
  ["an owner's field", (row) => row.handle.ammo++],
  ["who owns what", (row) => Object.assign(row.sim.globals, { owner: 1 })],
])(
  "a client that is wrong about %s notices within a second or so, and is sent it again",
  (_, spoil) => {
    const { room, a } = duel({ roundTripMs: 50 });
    spoil(a.client.play.confirmed.avatarOf(a.seatId));
    room.run(1300);
    expect(a.client.mismatches).toBe(1);
    const { x, ammo } = room.avatarOf(a);
    expect(a.scene.you).toMatchObject({ x, ammo });
  },
);

test("the reference match costs at most 700 B/s down and 10 messages a second up", () => {
  const { bytesDown, messagesUp } = traffic(arenaMatch({ roundTripMs: 100, fps: 0 }), 20);
  expect(bytesDown).toBeGreaterThan(100);
  expect(bytesDown).toBeLessThanOrEqual(700);
  expect(messagesUp).toBeLessThanOrEqual(10);
});
