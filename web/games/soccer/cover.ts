import { disc, INK, line } from "../../kit/index.ts";

const [WIDTH, HEIGHT] = [320, 160];
const CHALK = "#e9fff0b8";

/** A shot on its way past the keeper. */
export function cover(ctx: CanvasRenderingContext2D, width: number, height: number): void {
  const scale = Math.max(width / WIDTH, height / HEIGHT);
  ctx.save();
  ctx.translate((width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
  ctx.scale(scale, scale);
  for (let band = 0; band < 8; band++) {
    ctx.fillStyle = band % 2 === 0 ? "#237a4f" : "#1f7048";
    ctx.fillRect(band * 40, 0, 41, HEIGHT);
  }
  ctx.fillStyle = "#14402f";
  ctx.fillRect(280, 0, 40, HEIGHT);
  for (const x of [20, 280]) line(ctx, { x, y: 0 }, { x, y: HEIGHT }, 2, CHALK);
  ctx.strokeRect(200, 16, 80, 128);
  ctx.beginPath();
  ctx.arc(20, 80, 42, 0, 2 * Math.PI);
  ctx.stroke();
  ctx.fillStyle = "#ffffff70";
  for (let x = 280; x < 308; x += 7) ctx.fillRect(x, 42, 1, 76);
  for (let y = 42; y < 118; y += 7) ctx.fillRect(280, y, 28, 1);
  ctx.strokeStyle = INK.text;
  ctx.strokeRect(280, 42, 28, 76);

  const player = (x: number, y: number, striped: boolean, edge: string = INK.night): void => {
    disc(ctx, { x, y }, 14, edge);
    disc(ctx, { x, y }, 11.5, striped ? "#3fa9f5" : "#e03a4b");
    for (const dy of striped ? [-5, 5] : []) {
      line(ctx, { x: x - 10, y: y + dy }, { x: x + 10, y: y + dy }, 3, "#fff");
    }
    disc(ctx, { x: x + (striped ? -2 : 2), y }, 5, INK.night);
  };
  player(112, 100, false, INK.you);
  player(78, 44, false);
  player(164, 122, true);
  player(260, 98, true);

  const ball = { x: 226, y: 68 };
  ctx.lineCap = "round";
  line(ctx, { x: 146, y: 90 }, ball, 10, "#ffffff38");
  disc(ctx, ball, 8, "#fff");
  disc(ctx, ball, 2.6, INK.night);
  for (let patch = 0; patch < 5; patch++) {
    const angle = (patch * 2 * Math.PI) / 5;
    disc(
      ctx,
      { x: ball.x + 6.4 * Math.cos(angle), y: ball.y + 6.4 * Math.sin(angle) },
      1.7,
      INK.night,
    );
  }
  ctx.restore();
}
