// The pictures, all made in code.

import { Container, FillGradient, Graphics, Sprite, Texture } from "pixi.js";
import { RADIUS } from "../src/game.ts";

const TAU = 2 * Math.PI;
const HALF_PX = 64;

/** A white disc, as opaque as `alphaAt` says from 0 at its centre to 1 at its rim. */
function round(alphaAt: (out: number) => number): Texture {
  const size = 2 * HALF_PX;
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const ctx = canvas.getContext("2d") as CanvasRenderingContext2D;
  const fade = ctx.createRadialGradient(HALF_PX, HALF_PX, 0, HALF_PX, HALF_PX, HALF_PX);
  for (let px = 0; px <= HALF_PX; px++)
    fade.addColorStop(px / HALF_PX, `rgba(255, 255, 255, ${alphaAt(px / HALF_PX)})`);
  ctx.fillStyle = fade;
  ctx.fillRect(0, 0, size, size);
  return Texture.from(canvas);
}

const GLOW = round((out) => (1 - out) ** 2.5);
const RING = round((out) => Math.max(0, 1 - Math.abs(out - 0.93) * 16));

/** Light, which adds to whatever is beneath it. */
export function glow(radius: number, tint: string, alpha = 1, texture = GLOW): Sprite {
  return new Sprite({
    texture,
    anchor: 0.5,
    blendMode: "add",
    scale: radius / HALF_PX,
    tint,
    alpha,
  });
}

export function ring(radius: number, tint: string): Container {
  return new Container({ children: [glow(radius, tint, 1, RING)] });
}

/** Shapes are drawn smoothly once. To smooth the whole screen on each frame is too much for a slow one. */
function baked(resolution: number, ...shapes: Graphics[]): Container {
  const picture = new Container({ children: shapes });
  picture.cacheAsTexture({ resolution, antialias: true });
  return picture;
}

export function firefly(): Container {
  return new Container({
    children: [glow(26, "#b6f03c", 0.7), glow(8, "#ffffd0"), glow(6, "#fff")],
  });
}

export function paperLantern(tint: string): Container {
  const paper = new Graphics().ellipse(0, 0, 19, 21).fill(tint);
  for (const width of [7, 14]) paper.ellipse(0, 0, width, 21).stroke({ color: "#0002", width: 1 });
  const trim = new Graphics()
    .roundRect(-9, -24, 18, 6, 2)
    .roundRect(-7, 18, 14, 5, 2)
    .circle(-6, -1, 2.2)
    .circle(6, -1, 2.2)
    .fill("#2a1a1c")
    .moveTo(-3, 5)
    .quadraticCurveTo(0, 8, 3, 5)
    .stroke({ color: "#2a1a1c", width: 1.5, cap: "round" });
  return new Container({ children: [baked(2, paper, trim), glow(22, "#fff", 0.45)] });
}

/** The same spread of numbers from 0 to 1 on every visit, with no two neighbours alike. */
function scatter(i: number, salt: number): number {
  return Math.abs(Math.sin(i * 12.99 + salt * 78.23) * 43758.55) % 1;
}

function around(i: number, count: number, out: number): [x: number, y: number] {
  return [Math.cos((TAU * i) / count) * out, Math.sin((TAU * i) / count) * out];
}

function ground(): Graphics {
  const moonlight = new FillGradient({
    type: "radial",
    colorStops: [
      { offset: 0, color: "#17474a" },
      { offset: 1, color: "#092226" },
    ],
  });
  const art = new Graphics().circle(0, 0, RADIUS + 60).fill(moonlight);
  for (let i = 0; i < 150; i++) {
    const [x, y] = around(scatter(i, 1), 1, Math.sqrt(scatter(i, 2)) * (RADIUS + 20));
    for (const lean of [-4, 0, 4])
      art.moveTo(x + lean / 2, y).lineTo(x + lean * 1.4, y - 9 + Math.abs(lean) / 2);
    art.stroke({ color: "#2f7a66", alpha: 0.45, width: 1.5, cap: "round" });
    if (i % 7 === 0)
      art.circle(x, y - 12, 2.5).fill({ color: i % 2 ? "#cfe6ff" : "#ffc9e6", alpha: 0.5 });
  }
  return art;
}

/** Rows of treetops, each darker than the one inside it. */
function forest(): Graphics {
  const art = new Graphics();
  for (const [row, colour] of ["#0c3032", "#092427", "#06191d", "#041115"].entries()) {
    const count = 34 + row * 2;
    for (let i = 0; i < count; i++) {
      const size = 36 + row * 14 + scatter(i, row) * 22;
      const [x, y] = around(i + row / 2, count, RADIUS + 28 + row * 48 + size);
      art.circle(x, y, size).fill(colour);
    }
  }
  return art;
}

export function clearing(): Container {
  return baked(1.25, ground(), forest());
}
