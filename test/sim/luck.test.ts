import { expect, test } from "vitest";
import { defineGame, fixed, flag, int } from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

const dice = defineGame({
  id: "dice",
  name: "Dice",
  room: { seats: 1 },
  fields: {
    avatar: "die",
    input: { roll: flag() },
    kinds: { die: { x: fixed(0, 1000), y: fixed(0, 1), rolls: int(0, 9999), wins: int(0, 9999) } },
  },
  spawn: () => ({}),
  control(me, input, { random }) {
    if (!input.roll || me.rolls === 600) return;
    me.rolls++;
    me.x = random.int(0, 1000);
    if (random.chance(0.1)) me.wins++;
  },
});

function rollAfter(waitMs) {
  const room = new VirtualRoom(dice);
  const player = room.join({ roundTripMs: 100 });
  room.run(waitMs);
  player.press({ roll: true });
  room.run(11_000);
  const { x, rolls, wins } = room.avatarOf(player);
  return { x, rolls, wins, corrections: player.corrections };
}

test("a chance in `control` comes up as often as it says, is predicted, and cannot be timed", () => {
  const luck = rollAfter(1000);
  expect(luck).toMatchObject({ rolls: 600, corrections: [] });
  expect(Math.abs(luck.wins - 60)).toBeLessThan(25);
  expect(rollAfter(1700)).toEqual(luck);
});
