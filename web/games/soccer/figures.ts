import { disc, INK } from "../../kit/index.ts";

type Ctx = CanvasRenderingContext2D;
type Place = { readonly x: number; readonly y: number };

/** Red is dark and plain, and Blue light and striped, so neither depends on seeing hue. */
export const STRIPS = {
  red: { name: "Red", pattern: "plain", colour: "#e03a4b", text: "#ff8f9a" },
  blue: { name: "Blue", pattern: "striped", colour: "#3fa9f5", text: "#9bd7ff" },
} as const;

const SHADOW = "#00000040";
const ORIGIN = { x: 0, y: 0 };
/** The ball's twelve dark patches: one at each pole, and a ring of five around each. */
const PATCHES = [1, -1].flatMap((pole) => [
  [0, 0, pole],
  ...[0, 1, 2, 3, 4].map((i) => {
    const round = (i * 2 * Math.PI) / 5;
    return [0.894 * Math.cos(round) * pole, 0.894 * Math.sin(round) * pole, 0.447 * pole];
  }),
]);

export interface Figure extends Place {
  readonly angle: number;
  readonly radius: number;
  readonly team: keyof typeof STRIPS;
}

function ring(ctx: Ctx, radius: number, width: number, colour: string): void {
  ctx.beginPath();
  ctx.arc(0, 0, radius, 0, 2 * Math.PI);
  ctx.lineWidth = width;
  ctx.strokeStyle = colour;
  ctx.stroke();
}

/** `stride` swings the boots, from -1 to 1. */
export function drawPlayer(ctx: Ctx, figure: Figure, stride: number, yours: boolean): void {
  const { x, y, angle, radius, team } = figure;
  disc(ctx, { x: x + 2, y: y + 3 }, radius + 1, SHADOW);
  ctx.save();
  ctx.translate(x, y);
  ctx.rotate(angle);
  for (const side of [-1, 1]) {
    const boot = { x: radius * (0.72 + 0.22 * stride * side), y: radius * 0.45 * side };
    disc(ctx, boot, radius * 0.32, INK.night);
  }
  disc(ctx, ORIGIN, radius, STRIPS[team].colour);
  if (STRIPS[team].pattern === "striped") {
    ctx.fillStyle = "#fff";
    for (const across of [-0.55, 0, 0.55]) {
      const half = radius * Math.sqrt(1 - across * across) - 1.5;
      ctx.fillRect(-half, radius * (across - 0.13), 2 * half, radius * 0.26);
    }
  }
  ring(ctx, radius - 1, yours ? 4 : 2, yours ? INK.you : INK.night);
  // A head, whose face shows which way a kick would go.
  disc(ctx, { x: radius * 0.3, y: 0 }, radius * 0.54, INK.night);
  disc(ctx, { x: radius * 0.36, y: 0 }, radius * 0.42, "#ffd9b8");
  disc(ctx, { x: radius * 0.86, y: 0 }, radius * 0.15, "#ffd9b8");
  disc(ctx, { x: radius * 0.06, y: 0 }, radius * 0.42, INK.night);
  ctx.restore();
}

/** Its patches travel along `heading` as `turned`, in radians, grows. */
export function drawBall(ctx: Ctx, at: Place, radius: number, heading = 0, turned = 0): void {
  disc(ctx, { x: at.x + 1.5, y: at.y + 2.5 }, radius, SHADOW);
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(heading);
  disc(ctx, ORIGIN, radius, "#fff");
  for (const [along, across, up] of PATCHES) {
    const facing = up * Math.cos(turned) - along * Math.sin(turned);
    if (facing <= 0) continue;
    const x = (along * Math.cos(turned) + up * Math.sin(turned)) * radius * 0.88;
    disc(ctx, { x, y: across * radius * 0.88 }, radius * 0.33 * Math.sqrt(facing), INK.night);
  }
  ring(ctx, radius, radius / 8, INK.night);
  ctx.restore();
}
