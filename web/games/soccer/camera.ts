import type { Soccer } from "../../../src/games/soccer/fields.ts";
import { centreOf, NET_DEPTH_PX } from "../../../src/games/soccer/pitch.ts";
import { type Camera, fitOrFollow, type Scene, type Screen } from "../../kit/index.ts";

export const CAMERAS = ["turning", "fixed"] as const;
export type CameraMode = (typeof CAMERAS)[number];

/** However small the screen and however tired the player, in CSS pixels. */
const SMALLEST_AVATAR_PX = 21;
/** How much of the pitch a turning camera shows along the screen's shorter side, room permitting. */
const SIGHT_PX = 820;
const MARGIN_PX = 24;

export function cameraFor(scene: Scene<Soccer>, screen: Screen, mode: CameraMode): Camera {
  const { you, focus, config } = scene;
  const leastScale = SMALLEST_AVATAR_PX / (2 * config.player.spentRadiusPx);
  if (you && mode === "turning") {
    const scale = Math.max(leastScale, Math.min(screen.width, screen.height) / SIGHT_PX);
    const size = { width: screen.width / scale, height: screen.height / scale };
    return { x: you.x, y: you.y, ...size, rotation: -you.angle - Math.PI / 2 };
  }

  const centre = centreOf(config.pitch);
  const width = config.pitch.width + 2 * (NET_DEPTH_PX + MARGIN_PX);
  const height = config.pitch.height + 2 * MARGIN_PX;
  return fitOrFollow({ ...centre, width, height }, focus, screen, leastScale, 0);
}
