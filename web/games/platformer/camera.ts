import type { Platformer } from "../../../src/games/platformer/fields.ts";
import { TILE_PX } from "../../../src/games/platformer/map.ts";
import { clamp } from "../../../src/sim/index.ts";
import type { Camera, Scene, Screen } from "../../kit/index.ts";

/** The least of the world to show, unless that would make a runner too small. */
const VIEW = { width: 800, height: 540 };
/** In CSS px to a world unit; a runner is 20 units wide. */
const LEAST_SCALE = 1;
/** How far the view leads a runner at full speed, as a share of its width. */
const LEAD = 0.24;
const LEAD_MS = 450;
const FOLLOW_MS = { x: 70, y: 170 };
/** Room below the map, as a share of the view, so that on a phone the thumbs cover only ground. */
const CELLAR = 0.1;

export function follower(): (
  scene: Scene<Platformer>,
  screen: Screen,
  elapsedMs: number,
) => Camera {
  let aim: { x: number; y: number } | undefined;
  let lead = 0;
  return ({ focus, level }, screen, elapsedMs) => {
    const fit = Math.min(screen.width / VIEW.width, screen.height / VIEW.height);
    const scale = Math.max(LEAST_SCALE, fit);
    const [width, height] = [screen.width / scale, screen.height / scale];
    const ease = (ms: number): number => 1 - Math.exp(-elapsedMs / ms);
    const target = focus ?? aim ?? level.posts[0];
    if (focus?.vx) lead += (focus.vx / level.physics.speed - lead) * ease(LEAD_MS);
    aim ??= { x: target.x, y: target.y };
    aim.x += (target.x - aim.x) * ease(FOLLOW_MS.x);
    aim.y += (target.y - aim.y) * ease(FOLLOW_MS.y);

    const right = level.columns * TILE_PX;
    const bottom = level.rows * TILE_PX + height * CELLAR;
    const x = aim.x + lead * Math.min(width, VIEW.width) * LEAD;
    return {
      x: width >= right ? right / 2 : clamp(x, width / 2, right - width / 2),
      y: Math.min(aim.y - height * 0.04, bottom - height / 2),
      width,
      height,
    };
  };
}
