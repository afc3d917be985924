import { disc, INK, line } from "../../kit/index.ts";

type Ctx = CanvasRenderingContext2D;

export interface Pose {
  readonly colour: string;
  readonly facing: number;
  /** Radians through the running cycle. */
  readonly stride: number;
  /** From 0, standing, to 1 at full speed. */
  readonly pace: number;
  /** Above 0 it is pulled tall, and below it squashed. */
  readonly stretch: number;
  readonly mood: "running" | "airborne" | "stunned" | "cheering";
  /** Seconds, for what moves by itself. */
  readonly time: number;
}

/** A runner, with its feet at x and y. */
export function drawFigure(ctx: Ctx, x: number, y: number, pose: Pose): void {
  const { colour, facing, stride, pace, stretch, mood, time } = pose;
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(facing * (1 - stretch * 0.7), 1 + stretch);
  ctx.lineCap = "round";
  for (const side of [-1, 1]) {
    const swing = mood === "airborne" ? side : Math.sin(stride) * side * pace;
    const lift =
      mood === "airborne" ? 2 - side * 2 : Math.max(0, Math.cos(stride) * side) * 4 * pace;
    const foot = { x: side * 4 * (1 - pace) + swing * 8, y: -2 - lift };
    line(ctx, { x: side * 2.5, y: -9 }, foot, 6, INK.night);
    line(ctx, { x: side * 2.5, y: -9 }, foot, 3.5, side < 0 ? INK.faint : INK.text);
  }
  ctx.translate(0, mood === "running" ? -Math.abs(Math.sin(stride)) * 1.5 * pace : 0);
  ctx.rotate(pace * 0.14);

  const tail = { x: -13 - pace * 8, y: -17 - pace * 7 + Math.sin(time * 18) * 2.5 * pace };
  line(ctx, { x: -8, y: -24 }, tail, 3, INK.text);
  ctx.beginPath();
  ctx.roundRect(-10, -29, 20, 22, [9, 9, 6, 6]);
  ctx.lineWidth = 3;
  ctx.strokeStyle = INK.night;
  ctx.stroke();
  ctx.fillStyle = colour;
  ctx.fill();
  line(ctx, { x: -8, y: -24 }, { x: 8, y: -24 }, 2.5, INK.text);
  ctx.fillStyle = INK.night;
  for (const eye of [0.5, 5.5]) ctx.fillRect(eye, -20, 2.8, mood === "stunned" ? 1.5 : 5);

  const raised = mood === "cheering" || mood === "airborne";
  const hand = raised
    ? { x: -14, y: -14 - (mood === "cheering" ? 12 + Math.sin(time * 10) * 3 : 0) }
    : { x: -6 - Math.sin(stride) * 6 * pace, y: -10 };
  line(ctx, { x: -6, y: -13 }, hand, 3, INK.text);
  for (let star = 0; mood === "stunned" && star < 3; star++) {
    const angle = time * 9 + star * 2.1;
    disc(ctx, { x: Math.cos(angle) * 13, y: -36 + Math.sin(angle) * 3 }, 2.8, INK.text);
  }
  ctx.restore();
}

/** A chequered flag on a pole that stands at x and y. */
export function drawFlag(ctx: Ctx, x: number, y: number, time: number): void {
  line(ctx, { x, y }, { x, y: y - 104 }, 4, INK.text);
  disc(ctx, { x, y: y - 106 }, 5, INK.text);
  for (let column = 0; column < 6; column++) {
    const wave = Math.sin(time * 5 - column * 0.9) * column * 0.7;
    for (let row = 0; row < 4; row++) {
      ctx.fillStyle = (row + column) % 2 === 0 ? INK.text : INK.night;
      ctx.fillRect(x + 2 + column * 8, y - 100 + row * 8 + wave, 8.3, 8.3);
    }
  }
}
