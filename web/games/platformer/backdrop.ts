import { disc, type Screen } from "../../kit/index.ts";
import { type Layer, noise, type Theme } from "./themes.ts";

type Ctx = CanvasRenderingContext2D;

const SPAN = { peaks: 230, hills: 300, stacks: 90, clouds: 150 };
/** The share of the camera's motion by which each layer moves more than the one behind it. */
const DEPTH_STEP = 0.14;

/**
 * Fills a rectangle at the origin. `across` is how far the camera has come, and `climbed` its
 * height in the level from 0 to 1; held still, they give a backdrop with no parallax.
 */
export function drawBackdrop(
  ctx: Ctx,
  theme: Theme,
  { width, height }: Screen,
  across: number,
  climbed: number,
): void {
  const sky = ctx.createLinearGradient(0, 0, 0, height * 0.8);
  sky.addColorStop(0, theme.sky[0]);
  sky.addColorStop(1, theme.sky[1]);
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = "#ffffff70";
  for (let i = 0; i < 40; i++)
    ctx.fillRect(noise(i) * width, noise(i, 1) ** 2 * height * 0.4, 1.5, 1.5);
  disc(ctx, { x: width * 0.72, y: height * 0.36 }, 42, theme.sun);

  for (const [depth, { shape, colour }] of theme.layers.entries()) {
    const base = height * (0.56 + 0.11 * depth) + climbed * 50 * (depth + 1);
    const shift = across * DEPTH_STEP * (depth + 1) + depth * 131;
    const span = SPAN[shape];
    ctx.beginPath();
    ctx.rect(0, base - 1, width, Math.max(0, height - base + 1));
    for (let i = Math.floor(shift / span) - 1; (i - 1) * span < shift + width; i++) {
      trace(ctx, shape, i * span - shift, base, span, noise(i, depth));
    }
    ctx.fillStyle = colour;
    ctx.fill();
  }
}

/** Every outline runs clockwise, so that where two overlap they do not cancel. */
function trace(
  ctx: Ctx,
  shape: Layer["shape"],
  x: number,
  y: number,
  span: number,
  size: number,
): void {
  ctx.moveTo(x - span * 0.8, y);
  switch (shape) {
    case "peaks":
      ctx.lineTo(x, y - 60 - size * 90);
      ctx.lineTo(x + span * 0.8, y);
      break;
    case "hills":
      ctx.quadraticCurveTo(x, y - 70 - size * 110, x + span * 0.8, y);
      break;
    case "stacks":
      ctx.rect(x, y - 40 - size * 150, span * 0.7, 40 + size * 150);
      ctx.rect(x + 12, y - 110 - size * 190, 14, 110 + size * 190);
      break;
    case "clouds":
      ctx.moveTo(x, y + 14);
      ctx.arc(x, y + 14, 48 + size * 36, 0, 2 * Math.PI);
      ctx.moveTo(x + span / 2, y + 6);
      ctx.arc(x + span / 2, y + 6, 52 - size * 18, 0, 2 * Math.PI);
  }
}
