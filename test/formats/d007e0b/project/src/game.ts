import { axis, clamp, defineGame, fixed } from "edgecade";

const place = { x: fixed(0, 800), y: fixed(0, 600) };

export const game = defineGame({
  id: "coins",
  name: "Coins",
  room: { seats: 8 },
  fields: {
    avatar: "runner",
    input: { x: axis(), y: axis() },
    kinds: { runner: { ...place, dx: axis(), dy: axis() }, coin: place },
  },
  kinds: {
    runner: {
      move(runner) {
        runner.x = clamp(runner.x + runner.dx * 4, 0, 800);
        runner.y = clamp(runner.y + runner.dy * 4, 0, 600);
      },
    },
  },
  spawn: (_seat, { random }) => ({ x: random.int(100, 700), y: random.int(100, 500) }),
  control(me, input) {
    me.dx = input.x;
    me.dy = input.y;
  },
  rules(world) {
    for (const coin of world.all("coin")) {
      const finder = world.nearest("runner", coin, 24)?.owner;
      if (!finder) continue;
      finder.score++;
      world.remove(coin);
    }
    if (world.all("coin").length < 5) {
      world.add("coin", { x: world.random.int(20, 780), y: world.random.int(20, 580) });
    }
  },
});
