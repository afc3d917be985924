import type { Point } from "../../src/sim/maths.ts";
import { INK } from "./paint.ts";
import type { Frame } from "./view.ts";

const INSET_PX = 18;

/** For an overlay: if that point of the world is off the screen, points at it from the edge. */
export function markIfOffScreen(
  ctx: CanvasRenderingContext2D,
  frame: Frame,
  point: Point,
  colour: string,
): void {
  const { x, y } = frame.toScreen(point);
  const [dx, dy] = [x - frame.width / 2, y - frame.height / 2];
  if (Math.abs(dx) <= frame.width / 2 && Math.abs(dy) <= frame.height / 2) return;
  const share = Math.min(
    (frame.width / 2 - INSET_PX) / Math.abs(dx),
    (frame.height / 2 - INSET_PX) / Math.abs(dy),
  );
  ctx.save();
  ctx.translate(frame.width / 2 + dx * share, frame.height / 2 + dy * share);
  ctx.rotate(Math.atan2(dy, dx));
  const arrow = new Path2D("M11 0L-7 8L-3 0L-7 -8Z");
  ctx.lineWidth = 3;
  ctx.strokeStyle = INK.night;
  ctx.stroke(arrow);
  ctx.fillStyle = colour;
  ctx.fill(arrow);
  ctx.restore();
}
