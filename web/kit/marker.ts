import type { Point } from "../../src/sim/maths/exact.ts";
import { INK } from "./paint.ts";
import type { Frame } from "./view.ts";

const INSET_PX = 18;

/**
 * For an overlay: if that point of the world is off the screen, points at it from the edge, clear
 * of the thumbs. Returns where it did so, and at what angle.
 */
export function markIfOffScreen(
  ctx: CanvasRenderingContext2D,
  frame: Frame,
  point: Point,
  colour: string,
): (Point & { angle: number }) | undefined {
  const { x, y } = frame.toScreen(point);
  const [halfWidth, halfHeight] = [frame.width / 2, frame.height / 2];
  const [dx, dy] = [x - halfWidth, y - halfHeight];
  if (Math.abs(dx) <= halfWidth && Math.abs(dy) <= halfHeight) return undefined;
  const across = (px: number): number => (halfWidth - px) / Math.abs(dx);
  const down = (px: number): number => (halfHeight - px) / Math.abs(dy);
  const thumbs = frame.thumbsPx + INSET_PX / 2;
  const toThumb = dy > 0 ? Math.max(across(thumbs), down(thumbs)) : Infinity;
  const share = Math.min(across(INSET_PX), down(INSET_PX), toThumb);
  const mark = { x: halfWidth + dx * share, y: halfHeight + dy * share, angle: Math.atan2(dy, dx) };
  ctx.save();
  ctx.translate(mark.x, mark.y);
  ctx.rotate(mark.angle);
  const arrow = new Path2D("M11 0L-7 8L-3 0L-7 -8Z");
  ctx.lineWidth = 3;
  ctx.strokeStyle = INK.night;
  ctx.stroke(arrow);
  ctx.fillStyle = colour;
  ctx.fill(arrow);
  ctx.restore();
  return mark;
}
