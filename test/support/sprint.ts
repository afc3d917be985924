import { axis, clamp, defineGame, fixed } from "../../src/sim/index.ts";

/** The smallest game with an ending: the first to walk to 100 wins. */
export function sprint({ match = {}, ...room } = {}) {
  return defineGame({
    id: "sprint",
    name: "Sprint",
    room: { seats: 4, match, ...room },
    fields: {
      avatar: "runner",
      input: { x: axis() },
      kinds: { runner: { x: fixed(0, 100), y: fixed(0, 1), dx: axis() } },
    },
    kinds: {
      runner: {
        move(runner) {
          runner.x = clamp(runner.x + runner.dx, 0, 100);
        },
      },
    },
    spawn: (seat) => (seat.score < 0 ? undefined : {}),
    control(me, input) {
      me.dx = input.x;
    },
    rules(world) {
      const winner = world.all("runner").find(({ x }) => x === 100);
      if (!winner) return;
      winner.owner.score++;
      world.finish();
    },
    bot: () => ({ x: -1 }),
  });
}
