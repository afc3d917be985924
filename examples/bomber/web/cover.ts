import { INK } from "edgecade/draw";
import { drawBomb, drawBomber, drawFlames } from "./figures.ts";

/** The lobby's picture of the game. */
export function cover(ctx: CanvasRenderingContext2D, width: number, height: number): void {
  const scale = Math.max(width / 7, height / 3.5);
  ctx.translate(width / 2, height / 2);
  ctx.scale(scale, scale);
  for (let y = -2; y <= 2; y++) {
    for (let x = -4; x <= 4; x++) {
      ctx.fillStyle = (x + y) % 2 ? "#388553" : "#3f8f5b";
      ctx.fillRect(x - 0.5, y - 0.5, 1.02, 1.02);
      if (x % 2 === 0 || y % 2 === 0) continue;
      for (const [colour, h] of [
        ["#525b8c", 0.92],
        ["#8c96c6", 0.7],
      ] as const) {
        ctx.fillStyle = colour;
        ctx.beginPath();
        ctx.roundRect(x - 0.46, y - 0.46, 0.92, h, 0.1);
        ctx.fill();
      }
    }
  }
  const cells = [
    { x: 1, y: 0 },
    { x: -1, y: 0 },
    { x: 0, y: 1 },
    { x: 0, y: -1 },
  ];
  drawFlames(ctx, [{ centre: { x: 0, y: 0 }, cells, age: 0.4 }]);
  drawBomb(ctx, { x: 2, y: 1 }, "#4cc9f0", 0.3, true);
  drawBomber(
    ctx,
    { x: -2.2, y: 0 },
    { colour: INK.you, facing: { x: -1, y: 0 }, stride: 1, hop: 0 },
  );
  drawBomber(
    ctx,
    { x: 2.3, y: 0 },
    { colour: "#4cc9f0", facing: { x: 0, y: 1 }, stride: 0, hop: 0 },
  );
}
