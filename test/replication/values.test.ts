// The far ends of each type, through a whole room. test/wire/cells.test.ts tries the codec on the rest.

import { expect, test } from "vitest";
import { games } from "../../src/games/index.ts";
import { MAX_STEPS, MAX_TICK } from "../../src/sim/define/fields.ts";
import { defineGame, fixed, flag, list, ref, text, tick } from "../../src/sim/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { audit } from "../../src/testing/audit.ts";
import { randomValues } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const values = { word: text(4), target: ref(), at: tick(), drag: fixed(-0.3, 0.3, 0.1) };
const echo = defineGame({
  id: "echo",
  name: "Echo",
  room: { seats: 4 },
  fields: {
    avatar: "dot",
    input: { fire: flag() },
    seat: values,
    kinds: { dot: { x: fixed(0, 800), y: fixed(0, 600), readyAt: tick() } },
    commands: { say: values },
    events: { said: values },
  },
  spawn: () => ({}),
  control(me, { fire }, world) {
    if (!fire || world.tick < me.readyAt) return;
    me.readyAt = world.tick + 30;
    me.x += 10;
  },
  commands: {
    say(seat, said, world) {
      Object.assign(seat, said);
      world.emit("said", null, said);
    },
  },
});

/** A room that has been running until that tick. */
function roomAt(game, at, options) {
  const room = new VirtualRoom(game, options);
  room.server.room.match.sim.tick = at;
  room.server.room.save(true);
  room.restart();
  return room;
}

test.each([
  { word: "😀"[0], target: 2 ** 23, at: 2 ** 30, drag: 3 * 0.1 },
  { word: "\udc00\0\ufeff\ud800", target: MAX_STEPS, at: MAX_TICK, drag: -3 * 0.1 },
])("a command's values reach everyone in fields and events, and outlast a restart: %j", (said) => {
  const room = new VirtualRoom(echo);
  const [ann, bob] = [room.join(), room.join()];
  ann.command("say", said);
  room.run(3000);
  expect(bob.events).toMatchObject([{ name: "said", values: said }]);
  for (let life = 0; life < 2; life++) {
    expect(bob.scene.seats.find(({ id }) => id === ann.seatId).toJSON()).toMatchObject(said);
    expect([ann.client.mismatches, bob.client.mismatches]).toEqual([0, 0]);
    room.restart();
    room.run(3000);
  }
});

test("a command and an input carry the longest text and list that their fields allow", () => {
  const essay = text(1000);
  const path = list({ at: tick() }, 500);
  const room = new VirtualRoom(
    defineGame({
      id: "essays",
      name: "Essays",
      room: { seats: 1 },
      fields: {
        avatar: "dot",
        input: { essay },
        seat: { essay, path },
        kinds: { dot: { x: fixed(0, 9), y: fixed(0, 9), essay } },
        commands: { write: { essay, path } },
      },
      spawn: () => ({}),
      control(me, input) {
        me.essay = input.essay;
      },
      commands: { write: (seat, written) => void Object.assign(seat, written) },
    }),
  );
  const player = room.join();
  const [escaped, wide] = ["\0", "😀"].map((letter) => letter.repeat(1000));
  const stops = Array(500).fill({ at: MAX_TICK });
  player.command("write", { essay: escaped, path: stops });
  player.press({ essay: wide });
  room.run(1000);
  expect([room.seatOf(player).essay, room.avatarOf(player).essay]).toEqual([escaped, wide]);
  expect(room.seatOf(player).path).toEqual(stops);
});

const LATE_TICKS = [2 ** 30, 2 ** 31, 2 ** 32, 2 ** 40];

test.each(LATE_TICKS)(
  "timers, inputs and checkpoints work as ever while the tick passes %i",
  (late) => {
    const [early, later] = [60_000, late].map((at) => {
      const room = roomAt(echo, at - 240);
      const player = room.join({ roundTripMs: 100 });
      room.run(2000);
      player.press({ fire: true });
      room.run(4000);
      room.restart();
      room.run(2000);
      const { x, readyAt } = room.avatarOf(player);
      return { x, readyIn: readyAt - room.world.tick, mismatches: player.client.mismatches };
    });
    expect(early.x).toBeGreaterThan(80);
    expect(later).toEqual(early);
  },
);

test.each(games)("$id plays on, bots and all, while the tick passes 2^32", (game) => {
  const room = roomAt(game, 2 ** 32 - 300, { bots: 2 });
  const random = Random.seeded(1);
  const player = room.join({ fps: 10 });
  const compared = audit(player, () => room.server.room.match.sim);
  room.play();
  for (let i = 0; i < 40; i++) {
    player.press(randomValues(room.ruleset.input, random));
    room.run(250);
    if (i === 30) room.restart();
  }
  expect(room.world.tick).toBeGreaterThan(2 ** 32);
  expect(compared()).toBeGreaterThan(500);
});
