// The things that move, each drawn about one cell wide.

import type { Point } from "edgecade";
import { disc, INK } from "edgecade/draw";

type Context = CanvasRenderingContext2D;

const OUTLINE = "#141833";

export function oval(
  ctx: Context,
  x: number,
  y: number,
  rx: number,
  ry: number,
  colour: string,
): void {
  ctx.beginPath();
  ctx.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  ctx.fillStyle = colour;
  ctx.fill();
}

function slab(
  ctx: Context,
  x: number,
  y: number,
  w: number,
  h: number,
  round: number,
  colour: string,
): void {
  ctx.beginPath();
  ctx.roundRect(x - w / 2, y - h / 2, w, h, round);
  ctx.stroke();
  ctx.fillStyle = colour;
  ctx.fill();
}

export interface Pose {
  readonly colour: string;
  readonly facing: Point;
  /** From -1 to 1: which foot is forward. */
  readonly stride: number;
  /** How far off the ground. */
  readonly hop: number;
}

/** A small robot with a visor. */
export function drawBomber(ctx: Context, at: Point, { colour, facing, stride, hop }: Pose): void {
  ctx.save();
  ctx.translate(at.x, at.y);
  oval(ctx, 0, 0.36, 0.32, 0.12, "#0005");
  ctx.translate(0, -hop - Math.abs(stride) * 0.03);
  ctx.strokeStyle = OUTLINE;
  ctx.lineWidth = 0.08;
  for (const side of [-1, 1]) {
    const swing = side * stride;
    slab(
      ctx,
      side * 0.13 + facing.x * swing * 0.1,
      0.33 - Math.max(0, swing) * 0.07,
      0.19,
      0.13,
      0.06,
      INK.text,
    );
    slab(ctx, side * 0.29, (hop > 0 ? -0.02 : 0.13) + swing * 0.05, 0.13, 0.13, 0.065, INK.text);
  }
  slab(ctx, 0, 0.14, 0.4, 0.26, 0.1, colour);
  slab(ctx, -facing.x * 0.08, -0.53, 0.12, 0.12, 0.06, INK.text);
  slab(ctx, 0, -0.2, 0.66, 0.54, 0.22, colour);
  oval(ctx, -0.13, -0.4, 0.11, 0.035, "#fff8");
  if (facing.y >= 0) {
    ctx.lineWidth = 0.01;
    slab(ctx, facing.x * 0.1, -0.17, facing.x ? 0.4 : 0.5, 0.28, 0.13, OUTLINE);
    for (const side of [-1, 1])
      oval(ctx, facing.x * 0.12 + side * 0.09, -0.17, 0.04, 0.075, "#d9fbff");
  }
  ctx.restore();
}

/** `spent` is how much of the fuse has burnt, from 0 to 1. */
export function drawBomb(
  ctx: Context,
  at: Point,
  colour: string,
  spent: number,
  calm: boolean,
): void {
  const beat = calm ? 0 : Math.sin(spent * (14 + 26 * spent));
  const size = 1 + 0.07 * beat;
  ctx.save();
  ctx.translate(at.x, at.y);
  oval(ctx, 0, 0.34, 0.32, 0.11, "#0005");
  ctx.scale(size, size);
  const tip = { x: 0.14 + 0.16 * (1 - spent), y: -0.3 - 0.16 * (1 - spent) };
  ctx.strokeStyle = "#f3deb0";
  ctx.lineWidth = 0.05;
  ctx.beginPath();
  ctx.moveTo(0.1, -0.2);
  ctx.quadraticCurveTo(0.14, tip.y, tip.x, tip.y);
  ctx.stroke();
  disc(ctx, { x: 0, y: 0.04 }, 0.36, OUTLINE);
  disc(ctx, { x: 0, y: 0.04 }, 0.32, spent > 0.72 ? "#b3243a" : "#2b3158");
  ctx.strokeStyle = colour;
  ctx.lineWidth = 0.07;
  ctx.beginPath();
  ctx.ellipse(0, 0.06, 0.3, 0.12, 0, 0, Math.PI);
  ctx.stroke();
  oval(ctx, -0.12, -0.1, 0.08, 0.06, "#fff9");
  disc(ctx, tip, 0.09 + 0.02 * beat, "#ff9a2e");
  disc(ctx, tip, 0.05, "#fff6c8");
  ctx.restore();
}

const FLAME_LAYERS = [
  ["#ff5a2c44", 1.1],
  ["#f5482a", 0.84],
  ["#ffa62e", 0.62],
  ["#fff3b8", 0.32],
] as const;

export interface Flame {
  readonly centre: Point;
  readonly cells: readonly Point[];
  /** From 0 to 1. */
  readonly age: number;
}

/** All together, layer by layer, so that flames which cross run into one another. */
export function drawFlames(ctx: Context, flames: readonly Flame[]): void {
  ctx.lineCap = "round";
  for (const [colour, share] of FLAME_LAYERS) {
    for (const { centre, cells, age } of flames) {
      const width = share * Math.min(1, 0.5 + age * 6, 0.3 + (1 - age) * 2.5);
      ctx.beginPath();
      for (const cell of cells) {
        ctx.moveTo(centre.x, centre.y);
        ctx.lineTo(cell.x, cell.y);
      }
      ctx.strokeStyle = colour;
      ctx.lineWidth = width * 0.85;
      ctx.stroke();
      for (const cell of cells) {
        const billow = 0.52 + 0.06 * Math.sin(age * 16 + cell.x * 2.1 + cell.y * 3.7);
        disc(ctx, cell, width * billow, colour);
      }
      disc(ctx, centre, width * 0.66, colour);
    }
  }
}
