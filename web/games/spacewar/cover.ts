import { disc, INK, line } from "../../kit/index.ts";
import { type Ctx, drawPlanet, drawShip, ring, SHIELD, scatter } from "./art.ts";

/** A duel around a planet, for the lobby's card. */
export function cover(ctx: Ctx, width: number, height: number): void {
  ctx.save();
  ctx.fillStyle = INK.night;
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = INK.faint;
  for (let star = 0; star < 70; star++) {
    const size = 0.6 + 1.2 * scatter(star, 3);
    ctx.fillRect(scatter(star, 1) * width, scatter(star, 2) * height, size, size);
  }
  const scale = Math.min(width / 320, height / 180);
  ctx.translate(width / 2, height / 2);
  ctx.scale(scale, scale);
  const planet = { x: 10, y: 52, radius: 54 };
  drawPlanet(ctx, planet, 0);
  ctx.setLineDash([2, 7]);
  ring(ctx, planet, 122, 1.5, `${INK.you}70`);
  ctx.setLineDash([]);
  const ship = { radius: 17, flame: 1.4 };
  drawShip(ctx, { ...ship, x: -96, y: -8, heading: -0.3, hull: 0, colour: INK.you });
  const rival = { ...ship, x: 100, y: -38, heading: 0.9, hull: 1, colour: "#ff8fc7" };
  drawShip(ctx, rival);
  ring(ctx, rival, 25, 2, SHIELD);
  for (const [x, y, rise] of [
    [-42, -25, 5],
    [10, -35, 2],
    [62, -39, 0],
  ]) {
    line(ctx, { x: x - 20, y: y + rise }, { x, y }, 3, `${INK.you}50`);
    disc(ctx, { x, y }, 3.5, INK.you);
  }
  ctx.restore();
}
