// Two small games, for the parts of the page that no bundled game uses.

import { angle, axis, defineGame, fixed, flag, int, tick } from "../../../src/sim/index.ts";

const TURN_MS = 90_000;

export const nim = defineGame({
  id: "nim",
  name: "Nim",
  room: { seats: 2, match: { countdownMs: 1500 } },
  fields: {
    globals: { stones: int(0, 21), turn: int(0, 1), deadline: tick() },
    events: { taken: { count: int(1, 3) } },
    commands: { take: { count: int(1, 3) } },
  },
  start(world) {
    const { globals, tick, round } = world;
    globals.stones = round === 1 ? 7 : 1;
    globals.deadline = tick + world.ticks(TURN_MS);
  },
  commands: {
    take(seat, { count }, world) {
      const { globals } = world;
      if (seat !== world.seats[globals.turn]) world.refuse("It is not your turn.");
      globals.stones = Math.max(0, globals.stones - count);
      globals.turn = 1 - globals.turn;
      world.emit("taken", null, { count });
      if (globals.stones > 0) return;
      seat.score++;
      if (world.round === 1) world.nextRound();
      else world.finish();
    },
  },
});

const place = { x: fixed(0, 400, 1), y: fixed(0, 300, 1) };

export const darts = defineGame({
  id: "darts",
  name: "Darts",
  room: { seats: 8 },
  fields: {
    avatar: "thrower",
    input: { ...place, down: flag(), walk: axis(), aim: angle(), fire: flag() },
    globals: { peals: int(0, 99), rung: int(0, 99) },
    kinds: { thrower: { ...place, held: flag(), aim: angle() }, dart: place },
    events: { peal: { count: int(0, 99) } },
    commands: { ring: { peals: int(0, 99) } },
  },
  spawn: () => ({ x: 100, y: 150 }),
  control(me, input, world) {
    me.x += input.walk;
    me.aim = input.aim;
    if (input.down && !me.held) world.add("dart", { x: input.x, y: input.y });
    me.held = input.down;
  },
  rules(world) {
    const { globals } = world;
    if (globals.rung < globals.peals && world.tick % 2 === 0)
      world.emit("peal", null, { count: ++globals.rung });
  },
  commands: {
    ring(_seat, { peals }, world) {
      if (world.globals.peals > 0) world.refuse("It has been rung.");
      world.globals.peals = peals;
    },
  },
});

export const leaning = { ...darts, id: "leaning", name: "Leaning", levels: () => ({ a: 1, b: 2 }) };
