// The plain version differs only in this import.
import { join } from "./predicted/client.ts";

const { room, predict, frame } = await join(import.meta.env.VITE_SERVER);
const canvas = Object.assign(document.createElement("canvas"), { width: 832, height: 632 });
const ctx = document.body.appendChild(canvas).getContext("2d") as CanvasRenderingContext2D;
const held = new Set<string>();
addEventListener("keydown", ({ code }) => held.add(code));
addEventListener("keyup", ({ code }) => held.delete(code));
const key = (...codes: string[]) => Number(codes.some((code) => held.has(code)));

function disc(x: number, y: number, radius: number, colour: string) {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x + 16, y + 16, radius, 0, 2 * Math.PI);
  ctx.fill();
}

requestAnimationFrame(function draw(now) {
  requestAnimationFrame(draw);
  const x = key("KeyD", "ArrowRight") - key("KeyA", "ArrowLeft");
  frame(now, { x, y: key("KeyS", "ArrowDown") - key("KeyW", "ArrowUp") });
  ctx.fillStyle = "#171b33";
  ctx.fillRect(0, 0, 832, 632);
  for (const coin of room.state.coins) disc(coin.x, coin.y, 8, "white");
  for (const [id, runner] of room.state.runners) {
    const colour = id === room.sessionId ? "gold" : "tomato";
    disc(predict.value(runner, "x"), predict.value(runner, "y"), 16, colour);
  }
});
