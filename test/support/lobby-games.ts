import { axis, defineGame, fixed, flag, int } from "../../src/sim/index.ts";

/** The least that is a game: dots that slide. `room` says how it is played. */
export function dots(id, room, pick = { shade: int(0, 3) }, x = axis()) {
  return defineGame({
    id,
    name: id,
    levels: () => ({ near: {}, far: {} }),
    room,
    fields: {
      input: { x },
      avatar: "dot",
      kinds: { dot: { x: fixed(-9000, 9000), y: fixed(0, 10) } },
      commands: { pick },
    },
    spawn: () => ({ x: 0, y: 0 }),
    control(me, input) {
      me.x += input.x;
    },
    commands: { pick() {} },
    bot: () => ({ x: 0 }),
  });
}

export const drift = dots("drift", { seats: 6 });
export const duel = dots("duel", { seats: 2, tickRate: 30, match: {} }, { loud: flag() });
