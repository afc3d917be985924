import { expect, test } from "vitest";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { choice, defineGame, fixed, int, serverOnly } from "../../src/sim/index.ts";
import { mash, startedMatch } from "../../src/testing/scripted.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

function faulty({ move = () => {}, rules = () => {}, spawn = () => ({ secret: 3 }) }) {
  const crab = {
    x: fixed(0, 100),
    y: fixed(0, 100),
    mood: choice(["calm", "cross"]),
    secret: serverOnly(int(0, 9)),
  };
  return defineGame({
    id: "beach",
    name: "Beach",
    room: { seats: 2 },
    fields: { avatar: "crab", input: {}, globals: { tide: int(0, 3) }, kinds: { crab } },
    kinds: { crab: { move } },
    spawn,
    control() {},
    rules,
  });
}

const atTick5 = (change) => (world) => world.tick === 5 && change(world.all("crab")[0], world);
const DIFFERS = "beach: crab.x came out differently when `move` was run twice";
let calls = 0;

test.each([
  [
    { rules: atTick5((crab) => Object.assign(crab, { y: 0 / 0 })) },
    "beach: crab.y was given NaN, at tick 5.",
  ],
  [
    { rules: atTick5((crab) => Object.assign(crab, { x: 250 })) },
    "beach: crab.x was given 250, outside its range of 0 to 100, at tick 5.",
  ],
  [
    { rules: atTick5((crab) => Object.assign(crab, { mood: "sad" })) },
    'beach: crab.mood was given "sad", which is not one of calm, cross, at tick 5.',
  ],
  [
    { rules: atTick5((_, { globals }) => globals.tide--) },
    "beach: globals.tide was given -1, outside its range of 0 to 3, at tick 5.",
  ],
  [
    { spawn: () => ({ x: -4 }) },
    "beach: crab.x was given -4, outside its range of 0 to 100, at tick 1.",
  ],
  [{ move: (crab) => Object.assign(crab, { x: Math.random() * 100 }) }, DIFFERS],
  [{ move: (crab) => Object.assign(crab, { x: calls++ % 100 }) }, DIFFERS],
  [{ move: (crab) => Object.assign(crab, { x: crab.secret }) }, DIFFERS],
])("an author's mistake is named with its game, kind, field and tick: %#", (hooks, message) => {
  const room = new VirtualRoom(faulty(hooks));
  expect(() => {
    room.join();
    room.run(500);
  }).toThrow(message);
});

test("outside development the value is clamped and the match goes on", () => {
  const match = startedMatch(
    new Ruleset(faulty({ rules: atTick5((crab) => Object.assign(crab, { x: 250, y: 0 / 0 })) })),
    1,
    1,
    0,
  );
  mash(match, 1, 10);
  expect(match.sim.world.all("crab")[0]).toMatchObject({ x: 100, y: 0 });
});
