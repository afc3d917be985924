// What the games' drawings share.

import type { Point } from "../../src/sim/maths/exact.ts";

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

const RIVALS = ["#4cc9f0", "#b388ff", "#5eead4", "#ff8fc7", "#ff9f68", "#9be564", "#dfe3ff"];

/** Each rival's place in RIVALS, by seat. */
let dealt = new Map<number, number>();

/** Gives each new rival a colour that no other has. Those who have one keep it. */
export function dealColours(scene: {
  readonly seats: readonly { id: number }[];
  readonly seat?: { id: number } | undefined;
}): void {
  // A crowd shares colours anyway, and its seats come and go from view.
  const crowd = scene.seats.length > RIVALS.length + 1;
  const ids = scene.seats.map(({ id }) => id).filter((id) => id !== scene.seat?.id);
  dealt = new Map([...dealt].filter(([id]) => ids.includes(id)));
  if (crowd) return;
  for (const id of ids.filter((id) => !dealt.has(id))) {
    const taken = [...dealt.values()];
    const wishes = RIVALS.map((_, step) => (id + step) % RIVALS.length);
    dealt.set(id, wishes.find((place) => !taken.includes(place)) ?? wishes[0]);
  }
}

export function seatColour(
  seat: { id: number } | undefined,
  own: { id: number } | undefined,
): string {
  if (!seat) return INK.faint;
  return seat.id === own?.id ? INK.you : RIVALS[dealt.get(seat.id) ?? seat.id % RIVALS.length];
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
