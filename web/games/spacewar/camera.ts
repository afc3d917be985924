import type { Point } from "../../../src/sim/index.ts";
import { type Camera, keepInView, type Screen } from "../../kit/index.ts";

const VIEW = { long: 1440, short: 810 };
/** The camera moves only when the ship is within this share of the view from its edge. */
const EDGE_SHARE = 0.15;
const MIN_SHIP_PX = 20;

/**
 * Fills the screen with as much of the view as fits, and never more. An upright screen gets the
 * view on its side: the controls are relative to the ship, so it plays just the same.
 */
export function framing(centre: Point, screen: Screen, smallestShipUnits: number): Camera {
  const { width, height } = screen;
  const scale = Math.max(
    Math.max(width, height) / VIEW.long,
    Math.min(width, height) / VIEW.short,
    MIN_SHIP_PX / smallestShipUnits,
  );
  const rotation = height > width ? Math.PI / 2 : 0;
  return { x: centre.x, y: centre.y, width: width / scale, height: height / scale, rotation };
}

/** Half of what a camera shows, along the world's own axes. */
export function halfView({ width, height, rotation }: Camera): Point {
  return rotation ? { x: height / 2, y: width / 2 } : { x: width / 2, y: height / 2 };
}

/** Moves a camera no further than it takes to keep the ship from its edges and the page's panels. */
export function keepingInView(camera: Camera, ship: Point, screen: Screen): Camera {
  return keepInView(camera, ship, screen, EDGE_SHARE);
}
