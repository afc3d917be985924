import { expect, test } from "vitest";
import { axis, defineGame, fixed, flag, int, ownerOnly } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const BAD = { roundTripMs: 200, jitterMs: 30 };

/** With `fickle`, what `control` does depends on the tick and on the world, so that it is often foretold wrongly. */
function game({ foreseen = true, fickle = false } = {}) {
  return defineGame({
    id: "pacers",
    name: "Pacers",
    room: { seats: 100 },
    fields: {
      avatar: "pacer",
      input: { way: axis(), wave: flag() },
      kinds: {
        pacer: {
          x: fixed(-9000, 9000),
          way: axis(),
          wave: flag(),
          mood: int(0, 3),
          waves: ownerOnly(int(0, 255)),
        },
      },
    },
    kinds: {
      pacer: {
        foreseen,
        move(me) {
          me.x += me.way;
        },
      },
    },
    spawn: () => ({}),
    control(me, { way, wave }, world) {
      me.way = fickle && world.tick % 3 === 0 ? 0 : way;
      if (wave && !me.wave) me.waves = (me.waves + 1) % 256;
      me.wave = fickle ? wave !== (world.tick % 5 === 0) : wave;
      if (fickle && wave) me.mood = world.all("pacer").length % 4;
    },
    rules(world) {
      for (const pacer of world.all("pacer"))
        if (fickle && world.random.chance(0.01)) world.remove(pacer);
    },
  });
}

/** How long another's key takes to reach a prediction, on average, and the bytes that it all took. */
function news(options) {
  const room = new VirtualRoom(game(options));
  const [ann, bob] = [room.join(BAD), room.join(BAD)];
  room.run(3000);
  const [bytes, { id }] = [bob.bytes.down, room.avatarOf(ann)];
  let waitedMs = 0;
  for (let press = 0; press < 20; press++) {
    const [way, start] = [press % 2 ? 1 : -1, room.clock.now()];
    ann.press({ way });
    room.until(() => bob.scene.all("pacer").find((it) => it.id === id).way === way);
    waitedMs += room.clock.now() - start;
    room.run(57);
  }
  return { ms: waitedMs / 20, bytes: bob.bytes.down - bytes };
}

test("others hear of a key while it waits in the room, and are not told it twice", () => {
  const [foretold, late] = [news(), news({ foreseen: false })];
  expect(foretold.ms).toBeLessThan(late.ms - 35);
  expect(foretold.bytes).toBeLessThan(late.bytes * 1.1);
});

test.each([
  [1, 0],
  [2, 0],
  [3, 68],
])(
  "what was foretold wrongly, or before a viewer came, is put right (seed %i, %i more viewers)",
  (seed, crowd) => {
    const room = new VirtualRoom(game({ fickle: true }), { seed });
    const random = Random.seeded(seed);
    for (let i = 0; i < crowd; i++) room.dial({ fps: 0 });
    const truth = new Map();
    let compared = 0;
    const { match } = room.server.room;
    const step = match.step.bind(match);
    match.step = (inputs) => {
      step(inputs);
      truth.set(match.sim.tick, new Map(room.world.all("pacer").map((it) => [it.id, shared(it)])));
    };
    const shared = ({ x, way, wave, mood }) => `${x} ${way} ${wave} ${mood}`;
    for (let i = 0; i < 6; i++) {
      const player = room.join({ ...BAD, fps: 0 });
      room.clock.every(random.between(30, 90), () =>
        player.press({ way: random.int(-1, 1), wave: random.chance(0.5) }),
      );
      player.onMessage = () => {
        const sim = player.client.play?.confirmed;
        for (const pacer of sim?.world.all("pacer") ?? []) {
          const real = truth.get(sim.tick)?.get(pacer.id);
          if (real && ++compared && shared(pacer) !== real) expect(shared(pacer)).toBe(real);
        }
      };
      room.run(random.between(100, 400));
    }
    room.players.at(-1).stall(600);
    room.run(crowd ? 1500 : 4000);
    expect(compared).toBeGreaterThan(1000);
    expect(room.players.filter(({ client }) => client.mismatches > 0)).toEqual([]);
  },
);
