import { axis, defineGame, fixed, int } from "../../src/sim/index.ts";

/** Sliding dots, whose hooks throw while `failing` names them and `times` has not run out. */
export function faulty(room = { seats: 4 }) {
  const trouble = { failing: "", times: Infinity, litter: 0 };
  const hook = (name) => {
    if (trouble.failing === name && trouble.times-- > 0) throw new Error(`${name} failed`);
  };
  const place = { x: fixed(-9000, 9000), y: fixed(0, 10) };
  const game = defineGame({
    id: "faulty",
    name: "Faulty",
    room,
    fields: {
      input: { x: axis() },
      avatar: "dot",
      kinds: { dot: place, crumb: place },
      commands: { pick: { shade: int(0, 3) } },
    },
    kinds: { dot: { move: () => hook("move") } },
    start: () => hook("start"),
    join: () => hook("join"),
    leave: () => hook("leave"),
    spawn() {
      hook("spawn");
      return { x: 0, y: 0 };
    },
    control(me, input) {
      hook("control");
      me.x += input.x;
    },
    rules(world) {
      hook("rules");
      for (let i = 0; i < trouble.litter; i++) world.add("crumb", {});
    },
    commands: { pick: () => hook("command") },
    bot() {
      hook("bot");
      return { x: 0 };
    },
  });
  return { game, trouble };
}
