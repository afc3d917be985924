// A small game with every sort of field, and some secrets. The sample replay is of this game as it
// first was, so change it only by way of `changes`.

import {
  angle,
  axis,
  choice,
  defineGame,
  fixed,
  flag,
  grid,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
  text,
  tick,
} from "../../src/sim/index.ts";

export const SECRET = "swordfish";

export const FIELDS = {
  avatar: "runner",
  input: { run: axis() },
  globals: {
    floor: grid({ paint: choice(["bare", "red", "blue"]), by: ref() }, 8, 4),
    log: list({ who: text(20), at: tick() }, 3),
    word: serverOnly(text(20)),
  },
  seat: { motto: text(20), hand: ownerOnly(list(text(20), 2)) },
  kinds: {
    runner: {
      x: fixed(0, 800),
      y: fixed(0, 400),
      facing: angle(),
      tired: flag(),
      shoes: choice(["flat", "spiked"]),
      pin: ownerOnly(text(20)),
    },
    baton: { x: fixed(0, 800), y: fixed(0, 400), label: text(20) },
    spy: { x: fixed(0, 800), y: fixed(0, 400), label: text(20) },
  },
  events: {
    lap: { number: int(0, 99), note: ownerOnly(text(20)) },
    dropped: {},
    whisper: { word: text(20) },
    plot: { word: text(20) },
    lurk: { word: text(20) },
  },
};

export function relay({ speed = 2, laps = 4, ...changes } = {}) {
  return defineGame({
    id: "relay",
    name: "Relay",
    levels: () => ({ track: { length: 800, flags: [{ x: 100 }, { x: 700 }] } }),
    room: { seats: 4, match: { minPlayers: 1, countdownMs: 0 } },
    fields: FIELDS,
    audiences: { whisper: "owner", plot: "server" },
    kinds: {
      runner: {
        move(me) {
          me.x += speed;
          me.facing += 0.1;
        },
      },
      baton: {
        move(it, world) {
          it.y += 10;
          if (it.y < 205) return;
          world.emit("dropped", it);
          world.remove(it);
        },
      },
      spy: { visible: (_, viewer) => viewer !== undefined },
    },
    start(world) {
      world.globals.word = SECRET;
      world.add("spy", { x: 5, y: 5, label: SECRET });
    },
    join(seat) {
      Object.assign(seat, { motto: "名 \ud83d go", hand: [SECRET] });
    },
    spawn: (seat, world) => ({ y: 100 * world.seats.indexOf(seat), pin: SECRET, shoes: "spiked" }),
    control() {},
    rules(world) {
      const [me] = world.all("runner");
      if (!me || me.x < 700) return;
      const { globals, tick } = world;
      const number = ++me.owner.score;
      Object.assign(me, { x: 0, tired: !me.tired });
      globals.floor.set(number % 8, 1, { paint: "blue", by: me.owner.id });
      globals.log = [...globals.log.slice(-2), { who: me.owner.name, at: tick }];
      world.add("baton", { x: 700, label: `lap ${number}` });
      world.emit("lap", me, { number, note: SECRET });
      world.emit("whisper", me, { word: SECRET });
      world.emit("plot", null, { word: SECRET });
      world.emit("lurk", world.all("spy")[0], { word: SECRET });
      if (number >= laps) world.finish();
    },
    ...changes,
  });
}
