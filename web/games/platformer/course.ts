import type { Platformer } from "../../../src/games/platformer/fields.ts";
import type { Level } from "../../../src/games/platformer/level.ts";
import { cellOf, TILE_PX, type Tile, tileAt } from "../../../src/games/platformer/map.ts";
import { SAW_RADIUS_PX } from "../../../src/games/platformer/motion.ts";
import { placeOf } from "../../../src/games/platformer/terrain.ts";
import type { Point, Rect } from "../../../src/sim/index.ts";
import { disc, INK, line, type Scene } from "../../kit/index.ts";
import { drawFlag } from "./figure.ts";
import { noise, THEMES, type Theme } from "./themes.ts";

type Ctx = CanvasRenderingContext2D;

export const MINT = "#5eead4";
export const SPRING = "#ff8fc7";
const LAVA = "#ff6a3d";
const TURF_PX = 6;

/** Draws what lies within `view`. `time` is in seconds, and stands still for those who want calm. */
export function drawCourse(ctx: Ctx, scene: Scene<Platformer>, view: Rect, time: number): void {
  const { level } = scene;
  const theme = THEMES[level.theme];
  drawShuttles(ctx, scene, theme, time);
  drawTiles(ctx, level, theme, view, time);
  for (const [i, { x, y }] of level.posts.entries()) {
    if (i === 0) continue;
    const taken = scene.focus?.post === i;
    const top = y - (taken ? 58 : 34);
    line(ctx, { x, y }, { x, y: y - 60 }, 3, INK.text);
    polygon(ctx, [x + 1.5, top, x + 26, top + 9 + Math.sin(time * 4 + i) * 2, x + 1.5, top + 18]);
    ctx.fillStyle = taken ? MINT : INK.faint;
    ctx.fill();
  }
  drawFlag(ctx, level.flag.x, level.flag.y, time);
}

function polygon(ctx: Ctx, corners: readonly number[]): void {
  ctx.beginPath();
  for (let i = 0; i < corners.length; i += 2) ctx.lineTo(corners[i], corners[i + 1]);
}

function drawTiles(ctx: Ctx, level: Level, theme: Theme, view: Rect, time: number): void {
  // One path to a colour: filled tile by tile, hairlines would show between them.
  const [ground, specks, turf] = [new Path2D(), new Path2D(), new Path2D()];
  const fittings: [Tile, Point][] = [];
  const band = (path: Path2D, x: number, y: number, tile: Tile, thick?: number): void => {
    path.moveTo(x, y + tile.left);
    path.lineTo(x + TILE_PX, y + tile.right);
    path.lineTo(x + TILE_PX, y + (thick ? tile.right + thick : TILE_PX));
    path.lineTo(x, y + (thick ? tile.left + thick : TILE_PX));
  };
  for (let row = Math.max(0, cellOf(view.y)); row <= cellOf(view.y + view.h); row++) {
    // Ground on the map's last line goes on down to the edge of the screen.
    const inMap = Math.min(row, level.rows - 1);
    for (let column = cellOf(view.x); column <= cellOf(view.x + view.w); column++) {
      const tile = tileAt(level, column, inMap);
      const [x, y] = [column * TILE_PX, row * TILE_PX];
      if (row > inMap) {
        if (tile.solid && level.theme !== "sky") ground.rect(x, y, TILE_PX, TILE_PX);
        continue;
      }
      if (tile.solid) band(ground, x, y, tile);
      const above = tileAt(level, column, row - 1);
      const bare = !above.solid && above.type !== "lava";
      if (tile.type === "slope" || (tile.type === "solid" && bare)) band(turf, x, y, tile, TURF_PX);
      if (tile.type === "solid") {
        const [across, down] = [noise(column, row), noise(row, column)];
        specks.roundRect(x + 2 + across * 16, y + 10 + down * 15, 6 + down * 7, 4, 2);
      } else if (tile.type !== "air") fittings.push([tile, { x, y }]);
    }
  }
  for (const [path, colour] of [
    [ground, theme.ground],
    [specks, theme.speck],
    [turf, theme.turf],
  ] as const) {
    ctx.fillStyle = colour;
    ctx.fill(path);
  }
  for (const [tile, corner] of fittings) drawFitting(ctx, tile, corner, theme, time);
}

function drawFitting(ctx: Ctx, { type }: Tile, { x, y }: Point, theme: Theme, time: number): void {
  const [right, bottom] = [x + TILE_PX, y + TILE_PX];
  if (type === "ledge") {
    // Dark below and light above, so that it shows against sky and cloud alike.
    ctx.fillStyle = theme.ground;
    ctx.fillRect(x, y, TILE_PX + 0.5, 9);
    polygon(ctx, [x + 9, y + 8, x + 23, y + 8, x + 16, y + 16]);
    ctx.fill();
    ctx.fillStyle = theme.ledge;
    ctx.fillRect(x, y, TILE_PX + 0.5, 4);
  } else if (type === "spikes") {
    polygon(ctx, [x, bottom, x + 8, y + 10, x + 16, bottom, x + 24, y + 10, right, bottom]);
    ctx.fillStyle = INK.danger;
    ctx.fill();
  } else if (type === "lava") {
    const crest = (at: number): number => y + 8 + Math.sin(at / 19 + time * 3) * 2.5;
    const mid = x + TILE_PX / 2;
    ctx.fillStyle = `${LAVA}28`;
    ctx.fillRect(x, y - 6, TILE_PX, 20);
    polygon(ctx, [
      x,
      crest(x),
      mid,
      crest(mid),
      right + 0.5,
      crest(right),
      right + 0.5,
      bottom,
      x,
      bottom,
    ]);
    ctx.fillStyle = LAVA;
    ctx.fill();
  } else if (type === "spring") {
    polygon(ctx, [x + 8, y + 5, x + 24, y + 10, x + 8, y + 15, x + 24, y + 20, x + 8, y + 25]);
    ctx.lineWidth = 2.5;
    ctx.strokeStyle = INK.text;
    ctx.stroke();
    ctx.fillStyle = SPRING;
    ctx.fillRect(x + 1, y - 1, TILE_PX - 2, 7);
    const hover = y - 8 - ((time * 14) % 10);
    polygon(ctx, [x + 10, hover, x + 16, hover - 6, x + 22, hover]);
    ctx.strokeStyle = SPRING;
    ctx.stroke();
  }
}

function drawShuttles(
  ctx: Ctx,
  { level, tick }: Scene<Platformer>,
  theme: Theme,
  time: number,
): void {
  const { platforms, saws, physics } = level;
  const middle = TILE_PX / 2;
  ctx.lineCap = "round";
  for (const platform of platforms) {
    const { x, y, dx, dy, width } = platform;
    const rail = { x: x + width / 2, y: y + 7 };
    line(ctx, rail, { x: rail.x + dx, y: rail.y + dy }, 3, "#ffffff30");
    const now = placeOf(platform, physics.platformSpeed, tick);
    ctx.beginPath();
    ctx.roundRect(now.x, now.y, width, 14, [3, 3, 9, 9]);
    ctx.fillStyle = theme.ground;
    ctx.fill();
    ctx.fillStyle = MINT;
    ctx.fillRect(now.x, now.y, width, 5);
    disc(ctx, { x: now.x + width / 2, y: now.y + 9 }, 2.5, MINT);
  }
  for (const saw of saws) {
    const rail = { x: saw.x + middle, y: saw.y + middle };
    line(ctx, rail, { x: rail.x + saw.dx, y: rail.y + saw.dy }, 3, `${INK.danger}50`);
    const corner = placeOf(saw, physics.sawSpeed, tick);
    const hub = { x: corner.x + middle, y: corner.y + middle };
    ctx.beginPath();
    for (let i = 0; i < 20; i++) {
      const [angle, radius] = [time * 8 + (i * Math.PI) / 10, SAW_RADIUS_PX + (i % 2 ? 4 : -2)];
      ctx.lineTo(hub.x + Math.cos(angle) * radius, hub.y + Math.sin(angle) * radius);
    }
    ctx.fillStyle = INK.danger;
    ctx.fill();
    disc(ctx, hub, 4, INK.night);
  }
}
