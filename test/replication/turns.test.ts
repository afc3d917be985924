import { expect, test } from "vitest";
import { defineGame, fixed, int } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { audit } from "../../src/testing/audit.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const place = { x: fixed(0, 500), y: fixed(0, 500) };

/** Something changes, comes, goes and happens in every tick. */
const restless = defineGame({
  id: "restless",
  name: "Restless",
  room: { seats: 3, tickRate: 30 },
  fields: {
    avatar: "dot",
    input: {},
    kinds: { dot: place, spark: place },
    events: { beat: { at: int(0, 99_999) } },
  },
  spawn: () => ({}),
  control() {},
  rules(world) {
    const { random } = world;
    const sparks = world.all("spark");
    world.add("spark", { x: random.int(0, 500) }, random.pick(world.seats));
    if (sparks.length > 9) world.remove(random.pick(sparks));
    for (const spark of sparks) if (random.chance(0.3)) spark.y = random.int(0, 500);
    world.emit("beat", null, { at: world.tick });
  },
});

function crowdOf(room, viewers) {
  while (room.players.length < viewers) room.dial({ fps: 0, watch: true });
  for (const extra of room.players.splice(viewers)) extra.client.leave();
}

test("in a crowd every tick sends a share of the frames, and none sends them all", () => {
  const room = new VirtualRoom(restless);
  room.join({ fps: 0 });
  crowdOf(room, 150);
  room.run(500);
  const framesAt = new Map();
  for (const player of room.players) {
    player.onMessage = () =>
      framesAt.set(room.world.tick, 1 + (framesAt.get(room.world.tick) ?? 0));
  }
  room.run(1000);
  expect([...framesAt.values()]).toEqual(new Array(30).fill(50));
});

test("whatever their turn, and as the rate changes, viewers hold the truth and hear each event once", () => {
  const room = new VirtualRoom(restless);
  const { sim } = room.server.room.match;
  const players = [1, 2, 3].map(() => room.join({ fps: 10 }));
  const audits = players.map((player) => audit(player, () => sim));
  const random = Random.seeded(1);
  const rates = [150, 80, 150, 3, 80, 3].map((viewers) => {
    crowdOf(room, viewers);
    room.run(random.between(500, 700));
    return sim.frameTicks;
  });
  expect(rates).toEqual([3, 2, 3, 1, 2, 1]);
  for (const compared of audits) expect(compared()).toBeGreaterThan(500);
  for (const { events } of players) {
    const beats = events.map(({ values }) => values.at);
    expect(beats.length).toBeGreaterThan(90);
    expect(beats).toEqual(beats.map((_, i) => beats[0] + i));
  }
});

test("a crowded room that is behind keeps its ticks, and sends one share for each time that it wakes", () => {
  const room = new VirtualRoom(restless, { alarmMs: 0 });
  const { sim } = room.server.room.match;
  const player = room.join({ fps: 10 });
  const compared = audit(player, () => sim);
  crowdOf(room, 150);
  room.run(500);
  room.server.alarmFate = 70;
  room.run(500);
  const { down } = player.client.connection;
  const [tick, messages, rows] = [sim.tick, down.messages, compared()];
  room.run(3000);
  expect([sim.tick - tick, down.messages - messages]).toEqual([90, 10]);
  expect(compared()).toBeGreaterThan(rows);
});
