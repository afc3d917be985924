import { disc, INK, line } from "../../kit/index.ts";

/** The picture is composed at this size, and scaled to cover the card. */
const [WIDTH, HEIGHT] = [320, 180];

export function cover(ctx: CanvasRenderingContext2D, width: number, height: number): void {
  const scale = Math.max(width / WIDTH, height / HEIGHT);
  const fill = (colour: string | CanvasGradient, path: string): void => {
    ctx.fillStyle = colour;
    ctx.fill(new Path2D(path));
  };
  ctx.save();
  ctx.translate((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
  ctx.scale(scale, scale);
  const sky = ctx.createLinearGradient(0, 0, 0, 140);
  sky.addColorStop(0, "#1b2a5e");
  sky.addColorStop(1, "#e58a7b");
  fill(sky, "M0 0H320V180H0Z");
  disc(ctx, { x: 215, y: 78 }, 20, "#ffe3b0");
  fill("#75598f", "M0 110L55 68L125 115L175 84L235 116L290 78L320 98V180H0Z");
  fill("#474a82", "M0 135Q70 92 150 132Q235 98 320 134V180H0Z");
  fill("#7bdc7a", "M0 146H58L102 124H142V180H0ZM208 132H320V180H208Z");
  fill("#1f2140", "M0 151H59L103 129H142V180H0ZM208 137H320V180H208ZM142 166H208V180H142Z");
  fill(INK.danger, `M142 166${"l5.5-14l5.5 14".repeat(6)}Z`);
  line(ctx, { x: 272, y: 132 }, { x: 272, y: 62 }, 3, INK.text);
  for (let square = 0; square < 15; square++) {
    ctx.fillStyle = square % 2 === 0 ? INK.text : INK.night;
    ctx.fillRect(273 + (square % 5) * 6, 63 + Math.floor(square / 5) * 6, 6, 6);
  }
  drawRunner(ctx, 36, 146, "#b388ff");
  drawRunner(ctx, 122, 124, "#4cc9f0");
  drawRunner(ctx, 172, 84, INK.you);
  ctx.restore();
}

function drawRunner(ctx: CanvasRenderingContext2D, x: number, y: number, colour: string): void {
  ctx.lineCap = "round";
  for (const side of [-1, 1])
    line(ctx, { x, y: y - 10 }, { x: x + side * 8, y: y - 2 }, 3.5, INK.text);
  ctx.beginPath();
  ctx.roundRect(x - 10, y - 29, 20, 22, [9, 9, 6, 6]);
  ctx.fillStyle = colour;
  ctx.fill();
  line(ctx, { x: x - 20, y: y - 26 }, { x: x + 8, y: y - 24 }, 2.5, INK.text);
  ctx.fillStyle = INK.night;
  for (const eye of [0.5, 5.5]) ctx.fillRect(x + eye, y - 20, 2.8, 5);
}
