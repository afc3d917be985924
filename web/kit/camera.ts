import type { Point } from "../../src/sim/maths/exact.ts";

/** In CSS pixels. */
export interface Screen {
  readonly width: number;
  readonly height: number;
}

/** The part of the world to show, by its centre. All of it is fitted onto the screen. */
export interface Camera extends Point, Screen {
  /** Radians by which the world is turned clockwise. */
  readonly rotation?: number;
  /** Shows nothing beyond it, whatever the screen's shape. */
  readonly clip?: boolean;
}

export function scaleOf(camera: Camera, screen: Screen): number {
  return Math.min(screen.width / camera.width, screen.height / camera.height);
}

/** From world units to CSS pixels. */
export function projection(camera: Camera, screen: Screen): DOMMatrix {
  return new DOMMatrix()
    .translateSelf(screen.width / 2, screen.height / 2)
    .scaleSelf(scaleOf(camera, screen))
    .rotateSelf(((camera.rotation ?? 0) * 180) / Math.PI)
    .translateSelf(-camera.x, -camera.y);
}
