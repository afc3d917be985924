import { disc, INK, line } from "../../kit/index.ts";

/** The lobby's picture of the game. */
export function cover(ctx: CanvasRenderingContext2D, width: number, height: number): void {
  ctx.fillStyle = "#1b2040";
  ctx.fillRect(0, 0, width, height);
  const scale = Math.max(width / 320, height / 160);
  ctx.translate(width / 2 - 160 * scale, height / 2 - 80 * scale);
  ctx.scale(scale, scale);
  ctx.fillStyle = "#252b52";
  for (let at = 0; at <= 320; at += 32) {
    ctx.fillRect(at, 0, 1, 160);
    ctx.fillRect(0, at, 320, 1);
  }
  ctx.lineCap = "round";
  line(ctx, { x: 150, y: 20 }, { x: 150, y: 62 }, 4, "#c9cef2");
  line(ctx, { x: 175, y: 128 }, { x: 290, y: 128 }, 4, "#c9cef2");
  line(ctx, { x: 40, y: 36 }, { x: 148, y: 46 }, 6, "#4cc9f066");
  line(ctx, { x: 40, y: 36 }, { x: 148, y: 46 }, 2, INK.text);
  for (const share of [0.3, 0.55, 0.8]) {
    const at = { x: 80 + 170 * share, y: 112 - 52 * share };
    line(ctx, { x: at.x - 20, y: at.y + 6 }, at, 4, `${INK.you}44`);
    disc(ctx, at, 4, INK.you);
  }
  for (let spark = 0; spark < 9; spark++) {
    const reach = 20 + (spark % 3) * 5;
    disc(
      ctx,
      { x: 250 + Math.cos(spark * 0.7) * reach, y: 60 + Math.sin(spark * 0.7) * reach },
      1.8,
      INK.danger,
    );
  }
  for (const [x, y, colour] of [
    [80, 112, INK.you],
    [250, 60, INK.danger],
    [40, 36, "#4cc9f0"],
  ] as const) {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.roundRect(x - 11, y - 11, 22, 22, 4);
    ctx.fill();
    ctx.fillStyle = INK.night;
    for (const side of [-5, 2]) ctx.fillRect(x + side, y - 5, 3.5, 7);
  }
}
