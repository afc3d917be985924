import { expect, test } from "vitest";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { defineGame, fixed, flag, int } from "../../src/sim/index.ts";
import { audit } from "../../src/testing/audit.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

/** Marbles count every tick that they spend touching. */
const marbles = (rules, room = {}) =>
  defineGame({
    id: "marbles",
    name: "Marbles",
    room: { seats: 2, ...room },
    fields: {
      avatar: "hand",
      input: { drop: flag() },
      kinds: { hand: {}, marble: { x: fixed(0, 99), y: fixed(0, 99), touches: int(0, 99_999) } },
    },
    kinds: {
      marble: {
        radius: 5,
        touch: {
          marble(a, b) {
            a.touches++;
            b.touches++;
          },
        },
        ...rules,
      },
    },
    spawn: () => ({}),
    control() {},
  });

function bytesWhileTouching(foreseen) {
  const room = new VirtualRoom(marbles({ foreseen }));
  const { client } = room.join({ fps: 0 });
  const [{ id }] = [0, 1].map(() => room.world.add("marble", {}));
  room.run(2000);
  const before = client.connection.down.bytes;
  room.run(2000);
  expect(client.play.confirmed.get(id).handle.touches).toBeGreaterThan(170);
  return client.connection.down.bytes - before;
}

test("a foreseen touch costs no more than the heartbeat", () => {
  expect(bytesWhileTouching(true)).toBeLessThan(40);
  expect(bytesWhileTouching(false)).toBeGreaterThan(400);
});

test.each([60, 30, 10])(
  "at %i frames a second, what touches before a frame has told of it counts once a tick everywhere",
  (frameRate) => {
    const room = new VirtualRoom(marbles({ foreseen: true }, { frameRate }));
    const compared = audit(room.join({ fps: 0 }), () => room.server.room.match.sim);
    const first = room.world.add("marble", {});
    const bornAt = [];
    for (let i = 0; i < 12; i++) {
      room.world.add("marble", {});
      bornAt.push(room.world.tick);
      room.run(117);
    }
    expect(first.touches).toBe(bornAt.reduce((sum, tick) => sum + room.world.tick - tick, 0));
    expect(compared()).toBeGreaterThan(50);
  },
);

test.each([
  [{ visible: () => true }, {}],
  [{}, { interest: { halfWidth: 10, halfHeight: 10 } }],
])("a kind that can be hidden cannot be foreseen (%#)", (rules, room) => {
  expect(() => new Ruleset(marbles({ foreseen: true, ...rules }, room))).toThrow(
    "marble cannot be foreseen",
  );
});

test("a body that a foreseen touch has grown meets others at its new size, in a room of any size", () => {
  const place = { x: fixed(0, 10_000), y: fixed(0, 1000) };
  const game = defineGame({
    id: "blobs",
    name: "Blobs",
    room: { seats: 1 },
    fields: {
      avatar: "hand",
      input: {},
      kinds: { hand: {}, blob: { ...place, size: int(1, 100) }, food: place, mine: place },
    },
    kinds: {
      blob: {
        foreseen: true,
        move() {},
        radius: ({ size }) => size,
        touch: {
          food: (blob) => Object.assign(blob, { size: 100 }),
          mine: (blob, _, world) => world.remove(blob),
        },
      },
      food: { foreseen: true, radius: 1 },
      mine: { radius: 1 },
    },
    spawn: () => ({}),
    control() {},
  });
  for (const count of [2, 30]) {
    const room = new VirtualRoom(game);
    room.join({ fps: 0 });
    for (let i = 0; i < count; i++) {
      room.world.add("blob", { x: 300 * i });
      room.world.add("mine", { x: 300 * i + 50 });
    }
    const food = room.world.add("food", { y: 900 });
    room.run(200);
    food.y = 0;
    room.server.room.match.step();
    expect(room.world.all("blob").length).toBe(count - 1);
  }
});
