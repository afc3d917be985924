import { clamp, type Point } from "../../src/sim/maths/exact.ts";
import { type Camera, keepInView, type Screen } from "./camera.ts";

/**
 * Shows the whole of `area` if that leaves things at least `minScale` CSS pixels a unit, and
 * otherwise as much as fits around `focus`. It may look `slack` of a screen past the area's edges,
 * and further if `focus` would otherwise leave the screen's safe area.
 */
export function fitOrFollow(
  area: Camera,
  focus: Point | undefined,
  screen: Screen,
  minScale: number,
  slack = 0.25,
): Camera {
  const whole = Math.min(screen.width / area.width, screen.height / area.height);
  if (whole >= minScale || !focus) return area;
  const [width, height] = [screen.width / minScale, screen.height / minScale];
  const within = (wanted: number, centre: number, span: number, seen: number): number => {
    const play = Math.max(0, (span - seen) / 2 + seen * slack);
    return clamp(wanted, centre - play, centre + play);
  };
  const x = within(focus.x, area.x, area.width, width);
  const y = within(focus.y, area.y, area.height, height);
  return keepInView({ x, y, width, height }, focus, screen);
}
