// Written as an outside author would, with the package's public exports alone.

import { axis, clamp, defineGame, fixed, int } from "edgecade";
import { contract, testRoom } from "edgecade/testing";
import { expect, test } from "vitest";

const PADDLE = { w: 10, h: 80 };
const place = { x: fixed(0, 800), y: fixed(0, 400) };

const pong = defineGame({
  id: "pong",
  name: "Pong",
  room: { seats: 2 },
  fields: {
    avatar: "paddle",
    input: { y: axis() },
    kinds: {
      paddle: { ...place, dy: axis() },
      ball: { ...place, vx: int(-8, 8), vy: fixed(-8, 8) },
    },
    events: { bounce: {} },
  },
  kinds: {
    paddle: {
      box: PADDLE,
      move(paddle) {
        paddle.y = clamp(paddle.y + paddle.dy * 5, 40, 360);
      },
    },
    ball: {
      box: { w: 10, h: 10 },
      move(ball) {
        ball.x = clamp(ball.x + ball.vx, 0, 800);
        ball.y = clamp(ball.y + ball.vy, 0, 400);
        if (ball.y === 0 || ball.y === 400) ball.vy = -ball.vy;
      },
      touch: {
        paddle(ball, paddle, world) {
          if (ball.vx > 0 !== paddle.x > 400) return;
          ball.vx = -ball.vx;
          ball.vy = (ball.y - paddle.y) / 10;
          world.emit("bounce", ball);
        },
      },
    },
  },
  start: (world) => void world.add("ball", { x: 400, y: 200, vx: -6 }),
  spawn: (_, world) => ({ x: world.all("paddle").some(({ x }) => x < 400) ? 770 : 30, y: 200 }),
  control(me, input) {
    me.dy = input.y;
  },
  rules(world) {
    const [ball] = world.all("ball");
    if (ball.x > 0 && ball.x < 800) return;
    for (const { x, owner } of world.all("paddle")) if (Math.abs(x - ball.x) > 400) owner.score++;
    Object.assign(ball, { x: 400, y: 200, vx: -ball.vx, vy: world.random.between(-2, 2) });
  },
});

for (const { title, run } of contract(pong)) test(title, run);

test("at 200 ms the ball is drawn bouncing off your moving paddle before the server has seen it", () => {
  const room = testRoom(pong);
  const player = room.join({ roundTripMs: 200, jitterMs: 30 });
  room.run(2000);
  const [ball] = room.world.all("ball");
  Object.assign(ball, { x: 600, y: 330, vx: -6, vy: 0 });
  room.run(400);

  const path = [];
  let serverWhenBounced = null;
  player.events.length = 0;
  player.onScene = (scene) => {
    const [{ x, vx }] = scene.all("ball");
    path.push(x);
    if (vx > 0) serverWhenBounced ??= ball.vx;
    // At the last moment, so that the server cannot have known that the paddle would be there.
    player.press({ y: x < 170 && vx < 0 ? 1 : 0 });
  };
  room.until(() => ball.vx > 0 && ball.x > 200);

  expect(serverWhenBounced).toBe(-6);
  expect(Math.min(...path)).toBeGreaterThan(30);
  const steps = path.slice(1).map((x, i) => x - path[i]);
  expect(Math.max(...steps.map(Math.abs))).toBeLessThan(6.5);
  expect(steps.filter((step, i) => i > 0 && step > 0 !== steps[i - 1] > 0)).toHaveLength(1);
  expect(player.events.map(({ name }) => name)).toEqual(["bounce"]);
  expect(player.corrections).toEqual([]);
});
