import type { Soccer } from "../../../src/games/soccer/fields.ts";
import { centreOf, NET_DEPTH_PX } from "../../../src/games/soccer/pitch.ts";
import { clamp } from "../../../src/sim/index.ts";
import type { Camera, Scene, Screen } from "../../kit/index.ts";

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
  const sized = (scale: number): Screen => ({
    width: screen.width / Math.max(scale, leastScale),
    height: screen.height / Math.max(scale, leastScale),
  });
  if (you && mode === "turning") {
    const size = sized(Math.min(screen.width, screen.height) / SIGHT_PX);
    return { x: you.x, y: you.y, ...size, rotation: -you.angle - Math.PI / 2 };
  }

  const centre = centreOf(config.pitch);
  const width = config.pitch.width + 2 * (NET_DEPTH_PX + MARGIN_PX);
  const height = config.pitch.height + 2 * MARGIN_PX;
  if (!focus) return { ...centre, width, height };
  // The whole pitch if it fits, and otherwise as much as does, around whoever is followed.
  const size = sized(Math.min(screen.width / width, screen.height / height));
  const slackX = Math.max(0, width - size.width) / 2;
  const slackY = Math.max(0, height - size.height) / 2;
  return {
    x: clamp(focus.x, centre.x - slackX, centre.x + slackX),
    y: clamp(focus.y, centre.y - slackY, centre.y + slackY),
    ...size,
  };
}
