// The shapes of things. The lobby's cover uses them too, so they know nothing of the rules.

import { disc, INK } from "../../kit/index.ts";

export type Ctx = CanvasRenderingContext2D;

export const TAU = 2 * Math.PI;
export const FLAME = "#ff9f43";
export const SHIELD = "#8be9ff";

interface Disc {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

/** Of radius 10, with the nose along x. Ships take them in turn. */
const HULLS = [
  "M11 0L2 3L-5 9L-8 9L-5 3L-7 0L-5 -3L-8 -9L-5 -9L2 -3Z",
  "M12 0L-1 3L1 9L-9 6L-5 0L-9 -6L1 -9L-1 -3Z",
  "M11 0L6 4L0 4L2 9L-8 9L-7 3L-7 -3L-8 -9L2 -9L0 -4L6 -4Z",
];
const PLANET_HUES = [205, 20, 285, 160, 335, 45, 235];

export interface ShipLook extends Disc {
  readonly heading: number;
  readonly hull: number;
  readonly colour: string;
  /** The length of its exhaust, in radii. */
  readonly flame: number;
}

export function drawShip(ctx: Ctx, { x, y, radius, heading, hull, colour, flame }: ShipLook): void {
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(heading);
  ctx.scale(radius / 10, radius / 10);
  if (flame > 0) {
    ctx.fillStyle = FLAME;
    ctx.fill(new Path2D(`M-5 4L${-7 - 10 * flame} 0L-5 -4Z`));
    ctx.fillStyle = INK.text;
    ctx.fill(new Path2D(`M-5 2L${-7 - 5 * flame} 0L-5 -2Z`));
  }
  const outline = new Path2D(HULLS[hull % HULLS.length]);
  // Yours is solid and others' hollow, so that the difference is more than one of colour.
  const yours = colour === INK.you;
  ctx.fillStyle = yours ? colour : INK.panel;
  ctx.fill(outline);
  ctx.lineJoin = "round";
  ctx.lineWidth = 1.4;
  ctx.strokeStyle = colour;
  ctx.stroke(outline);
  disc(ctx, { x: 1.5, y: 0 }, 1.7, yours ? INK.night : colour);
  ctx.restore();
}

export function drawPlanet(ctx: Ctx, planet: Disc, number: number): void {
  const { x, y, radius } = planet;
  const hue = PLANET_HUES[number % PLANET_HUES.length];
  const air = ctx.createRadialGradient(x, y, radius, x, y, radius * 1.5);
  air.addColorStop(0, `hsl(${hue} 90% 65% / 0.3)`);
  air.addColorStop(1, `hsl(${hue} 90% 65% / 0)`);
  ctx.fillStyle = air;
  ctx.fillRect(x - radius * 1.5, y - radius * 1.5, radius * 3, radius * 3);
  disc(ctx, planet, radius, `hsl(${hue} 62% 55%)`);
  ctx.save();
  ctx.clip();
  ctx.translate(x, y);
  ctx.scale(radius, radius);
  ctx.rotate(-0.35);
  for (let band = 0; band < 7; band++) {
    ctx.fillStyle = `hsl(${hue + 14 * (band % 3)} 70% ${band % 2 ? 70 : 42}% / 0.55)`;
    ctx.fillRect(-1, -0.92 + band * 0.28, 2, 0.06 + 0.14 * scatter(band, number));
  }
  const night = ctx.createRadialGradient(-0.35, -0.45, 0.4, -0.35, -0.45, 1.6);
  night.addColorStop(0, `${INK.night}00`);
  night.addColorStop(1, `${INK.night}e0`);
  ctx.fillStyle = night;
  ctx.fillRect(-1, -1, 2, 2);
  ctx.restore();
}

export function ring(
  ctx: Ctx,
  { x, y }: Omit<Disc, "radius">,
  radius: number,
  width: number,
  colour: string,
  share = 1,
): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, -TAU / 4, (share - 1 / 4) * TAU);
  ctx.lineWidth = width;
  ctx.strokeStyle = colour;
  ctx.stroke();
}

/** From 0 to 1, with no pattern, and always the same for the same two whole numbers. */
export function scatter(a: number, b: number): number {
  const stirred = Math.imul(
    Math.imul(a + 71, 0x9e3779b1) ^ Math.imul(b + 13, 0x85ebca6b),
    0xc2b2ae35,
  );
  return (Math.imul(stirred ^ (stirred >>> 15), 0x27d4eb2f) >>> 0) / 2 ** 32;
}
