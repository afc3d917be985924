import { expect, test } from "vitest";
import { axis, defineGame, fixed, flag, tick } from "../../src/sim/index.ts";
import { testRoom } from "../../src/testing/index.ts";

const mines = (sharp) =>
  defineGame({
    id: "mines",
    name: "Mines",
    room: { seats: 2 },
    fields: {
      avatar: "sapper",
      input: { x: axis(), lay: flag() },
      kinds: {
        sapper: { x: fixed(0, 900), y: fixed(0, 9), dx: axis() },
        mine: { x: fixed(0, 900), y: fixed(0, 9), blowsAt: tick() },
      },
      events: { bang: {} },
    },
    kinds: {
      sapper: { sharp, move: (me) => void Object.assign(me, { x: me.x + me.dx * 3 }) },
      mine: {
        placed: true,
        move: (mine, world) => world.tick === mine.blowsAt && world.emit("bang", mine),
      },
    },
    spawn: () => ({ x: 100 }),
    control(me, input, world) {
      me.dx = input.x;
      if (input.lay && world.all("mine").length === 0)
        world.add("mine", { x: 100, blowsAt: world.tick + 90 });
    },
  });

test.for([false, true])("what is placed is drawn in its place and on time (sharp: %s)", (sharp) => {
  const room = testRoom(mines(sharp));
  const players = [room.join({ roundTripMs: 200 }), room.join({ roundTripMs: 200 })];
  room.run(1000);
  const [places, lateTicks] = [new Set(), []];
  for (const player of players) {
    player.onScene = (scene) => {
      for (const { x } of scene.all("mine")) places.add(x);
      for (const { subject } of scene.events) lateTicks.push(scene.tick - subject.blowsAt);
    };
  }
  players[0].press({ x: 1, lay: true });
  room.run(2500);
  expect([...places]).toEqual([100]);
  expect(lateTicks).toHaveLength(2);
  expect(Math.max(...lateTicks)).toBeLessThan(2);
});
