// Stars, planets, the edge of space and the closing boundary.

import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import { centreOf, safeRadius } from "../../../src/games/spacewar/space.ts";
import { type Camera, type Frame, INK, type Scene } from "../../kit/index.ts";
import { type Ctx, drawPlanet, ring, scatter, TAU } from "./art.ts";
import { halfView } from "./camera.ts";

/** `pace` is how fast a layer passes, as a share of the world's own speed. Each tile has one star. */
const STAR_LAYERS = [
  { pace: 0.25, tile: 95, size: 1.6, colour: "#565d8f" },
  { pace: 0.55, tile: 170, size: 2.2, colour: INK.faint },
  { pace: 1, tile: 300, size: 3, colour: "#dfe4ff" },
];
const WELL_RADII = [2, 3.2, 5];

export function drawBackdrop(ctx: Ctx, scene: Scene<SpaceWar>, camera: Camera, frame: Frame): void {
  const half = halfView(camera);
  STAR_LAYERS.forEach(({ pace, tile, size, colour }, layer) => {
    const lag = frame.calm ? 0 : 1 - pace;
    const [shiftX, shiftY] = [camera.x * lag, camera.y * lag];
    const [left, top] = [camera.x - shiftX - half.x, camera.y - shiftY - half.y];
    ctx.fillStyle = colour;
    for (let i = Math.floor(left / tile); i * tile < left + 2 * half.x; i++) {
      for (let j = Math.floor(top / tile); j * tile < top + 2 * half.y; j++) {
        const [x, y] = [i + scatter(i, j * 8 + layer), j + scatter(j, i * 8 + layer + 4)];
        ctx.fillRect(x * tile + shiftX, y * tile + shiftY, size, size);
      }
    }
  });

  scene.level.planets.forEach((planet, number) => {
    const gap = Math.hypot(planet.x - camera.x, planet.y - camera.y) - Math.hypot(half.x, half.y);
    if (gap > planet.radius * Math.max(...WELL_RADII)) return;
    for (const radii of WELL_RADII) ring(ctx, planet, planet.radius * radii, 1.5, `${INK.line}90`);
    drawPlanet(ctx, planet, number);
  });

  const { size } = scene.level;
  const shadeOutside = (inside: Path2D, fill: string, edge: string): void => {
    const outside = new Path2D(inside);
    outside.rect(camera.x - half.x, camera.y - half.y, 2 * half.x, 2 * half.y);
    ctx.fillStyle = fill;
    ctx.fill(outside, "evenodd");
    for (const [width, colour] of [
      [18, `${edge}30`],
      [3, edge],
    ] as const) {
      ctx.lineWidth = width;
      ctx.strokeStyle = colour;
      ctx.stroke(inside);
    }
  };
  shadeOutside(new Path2D(`M0 0H${size}V${size}H0Z`), `${INK.line}90`, "#7aa2ff");
  const safe = safeRadius(scene);
  if (safe === Infinity) return;
  const boundary = new Path2D();
  const { x, y } = centreOf(scene.level);
  boundary.arc(x, y, safe, 0, TAU);
  shadeOutside(boundary, `${INK.danger}22`, INK.danger);
}
