// What the games' drawings share.

import type { Point } from "../../src/sim/maths.ts";

export const INK = {
  night: "#0d1020",
  panel: "#171b33",
  line: "#2b3158",
  text: "#eef0ff",
  faint: "#9aa1cc",
  /** Always and only the player's own. */
  you: "#ffd23f",
  danger: "#ff4d5e",
} as const;

const RIVALS = ["#4cc9f0", "#b388ff", "#5eead4", "#ff8fc7", "#7aa2ff", "#9be564", "#d9a7ff"];

export function seatColour(
  seat: { id: number } | undefined,
  own: { id: number } | undefined,
): string {
  if (!seat) return INK.faint;
  return seat.id === own?.id ? INK.you : RIVALS[seat.id % RIVALS.length];
}

export function disc(
  ctx: CanvasRenderingContext2D,
  { x, y }: Point,
  radius: number,
  colour: string,
): void {
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fillStyle = colour;
  ctx.fill();
}

export function line(
  ctx: CanvasRenderingContext2D,
  from: Point,
  to: Point,
  width: number,
  colour: string,
): void {
  ctx.beginPath();
  ctx.moveTo(from.x, from.y);
  ctx.lineTo(to.x, to.y);
  ctx.lineWidth = width;
  ctx.strokeStyle = colour;
  ctx.stroke();
}

/** Centred text with an outline, legible on anything. */
export function label(
  ctx: CanvasRenderingContext2D,
  text: string,
  { x, y }: Point,
  size: number,
  colour: string,
): void {
  ctx.font = `600 ${size}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  ctx.lineJoin = "round";
  ctx.lineWidth = size / 4;
  ctx.strokeStyle = INK.night;
  ctx.strokeText(text, x, y);
  ctx.fillStyle = colour;
  ctx.fillText(text, x, y);
}
