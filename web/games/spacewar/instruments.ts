// What is drawn over the world, in CSS pixels: names, markers, the radar and warnings.

import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import { radarCounts } from "../../../src/games/spacewar/radar.ts";
import { centreOf, safeRadius } from "../../../src/games/spacewar/space.ts";
import { distance, type Point } from "../../../src/sim/index.ts";
import {
  type Camera,
  disc,
  type Frame,
  INK,
  label,
  markIfOffScreen,
  type Scene,
  seatColour,
} from "../../kit/index.ts";
import { type Ctx, ring, SHIELD } from "./art.ts";

const MARKED_SHIPS = 5;
/** A shot is a threat if it will pass this close within this long. */
const THREAT_UNITS = 90;
const THREAT_SECONDS = 1.5;
const RADAR_MARGIN_PX = 12;
/** Clears the ammunition panel. The lower corners are for thumbs. */
const RADAR_TOP_PX = 116;
/** It fades while the ship is behind it. */
const UNDER_RADAR_ALPHA = 0.35;

export function drawNames(ctx: Ctx, scene: Scene<SpaceWar>, frame: Frame): void {
  for (const ship of scene.all("ship")) {
    const { x, y } = frame.toScreen(ship);
    if (!ship.owner || x < 0 || y < 0 || x > frame.width || y > frame.height) continue;
    if (ship === scene.you && scene.phase !== "countdown") continue;
    const above = scene.config.ships[ship.model].radius * 1.5 * frame.scale + 11;
    const name = ship === scene.you ? "You" : ship.owner.name;
    label(ctx, name, { x, y: y - above }, 12, seatColour(ship.owner, scene.seat));
  }
}

/** Points at the nearest ships, at shots that are on their way, and at a planet that is close. */
export function drawMarkers(ctx: Ctx, scene: Scene<SpaceWar>, frame: Frame): void {
  const { focus } = scene;
  if (!focus) return;
  const ships = scene.all("ship").sort((a, b) => distance(a, focus) - distance(b, focus));
  for (const ship of ships.slice(1, 1 + MARKED_SHIPS))
    markIfOffScreen(ctx, frame, ship, seatColour(ship.owner, scene.seat));
  for (const planet of scene.level.planets) {
    if (distance(planet, focus) < planet.radius * 5) markIfOffScreen(ctx, frame, planet, INK.text);
  }
  for (const shot of scene.all("shot")) {
    const [x, y] = [shot.x - focus.x, shot.y - focus.y];
    const [vx, vy] = [shot.vx - focus.vx, shot.vy - focus.vy];
    const ticks = -(x * vx + y * vy) / (vx * vx + vy * vy);
    const soon = ticks > 0 && ticks < THREAT_SECONDS * scene.tickRate;
    if (soon && Math.hypot(x + vx * ticks, y + vy * ticks) < THREAT_UNITS)
      markIfOffScreen(ctx, frame, shot, INK.danger);
  }
}

export function drawRadar(ctx: Ctx, scene: Scene<SpaceWar>, camera: Camera, frame: Frame): void {
  const { level, config, focus } = scene;
  const side = Math.min(140, 0.24 * Math.min(frame.width, frame.height));
  const pixel = level.size / side;
  const cell = level.size / config.radar.cells;
  const counts = radarCounts(scene.globals.radar);
  const busiest = Math.max(1, ...counts);
  ctx.save();
  const you = focus && frame.toScreen(focus);
  if (
    you &&
    you.x < side + 3 * RADAR_MARGIN_PX &&
    you.y < RADAR_TOP_PX + side + 2 * RADAR_MARGIN_PX
  )
    ctx.globalAlpha = UNDER_RADAR_ALPHA;
  ctx.translate(RADAR_MARGIN_PX + side / 2, RADAR_TOP_PX + side / 2);
  ctx.rotate(camera.rotation ?? 0);
  ctx.scale(1 / pixel, 1 / pixel);
  ctx.translate(-level.size / 2, -level.size / 2);
  ctx.beginPath();
  ctx.roundRect(0, 0, level.size, level.size, 8 * pixel);
  ctx.fillStyle = `${INK.panel}e0`;
  ctx.fill();
  ctx.lineWidth = pixel;
  ctx.strokeStyle = INK.line;
  ctx.stroke();
  ctx.clip();
  counts.forEach((count, i) => {
    if (count === 0) return;
    const x = ((i % config.radar.cells) + 0.5) * cell;
    const y = (Math.floor(i / config.radar.cells) + 0.5) * cell;
    disc(ctx, { x, y }, cell * 0.42 * Math.sqrt(count / busiest), `${SHIELD}90`);
  });
  for (const planet of level.planets)
    ring(ctx, planet, Math.max(planet.radius, 2.5 * pixel), 1.5 * pixel, INK.text);
  const safe = safeRadius(scene);
  if (safe !== Infinity) ring(ctx, centreOf(level), safe, 1.5 * pixel, INK.danger);
  if (focus) {
    disc(ctx, focus, 5 * pixel, INK.night);
    disc(ctx, focus, 3.5 * pixel, seatColour(focus.owner, scene.seat));
  }
  ctx.restore();
}

export function drawNotice(ctx: Ctx, scene: Scene<SpaceWar>, frame: Frame, news: string): void {
  const centre = centreOf(scene.level);
  const at = (line: number): Point => ({ x: frame.width / 2, y: frame.height * 0.68 + 28 * line });
  label(ctx, news, at(0), 20, INK.text);
  if (scene.you && distance(scene.you, centre) >= safeRadius(scene)) {
    label(ctx, "Outside the boundary: fly inwards", at(1), 17, INK.danger);
    markIfOffScreen(ctx, frame, centre, INK.you);
  }
  const wait = (scene.seat?.respawnAt ?? 0) - scene.tick;
  if (wait > 0) label(ctx, `New ship in ${Math.ceil(wait / scene.tickRate)}`, at(1), 17, INK.faint);
}
