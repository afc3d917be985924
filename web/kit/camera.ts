import { clamp, type Point } from "../../src/sim/maths/exact.ts";

/** How far in from each edge of the screen, in CSS pixels. */
export type Insets = Readonly<Record<"left" | "top" | "right" | "bottom", number>>;

interface Size {
  readonly width: number;
  readonly height: number;
}

/** In CSS pixels. */
export interface Screen extends Size {
  /** Further in than these, the page lays nothing over the game: no scoreboard, chat or pad. */
  readonly safe?: Insets;
}

/** The part of the world to show, by its centre. All of it is fitted onto the screen. */
export interface Camera extends Point, Size {
  /** Radians by which the world is turned clockwise. */
  readonly rotation?: number;
  /** Shows nothing beyond it, whatever the screen's shape. */
  readonly clip?: boolean;
}

/** Any other way of looking at the world, such as in perspective. The screen is in CSS pixels. */
export interface Projection {
  toScreen(point: Point): Point;
  toWorld(point: Point): Point;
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

export function mapping({ a, b, c, d, e, f }: DOMMatrix): (point: Point) => Point {
  return ({ x, y }) => ({ x: a * x + c * y + e, y: b * x + d * y + f });
}

/**
 * Moves a camera no further than it takes to have `point` in the screen's safe area, and at least
 * `edgeShare` of the screen from each edge.
 */
export function keepInView(camera: Camera, point: Point, screen: Screen, edgeShare = 0): Camera {
  const { width, height, safe } = screen;
  const scale = scaleOf(camera, screen);
  const [cos, sin] = [Math.cos(camera.rotation ?? 0), Math.sin(camera.rotation ?? 0)];
  /** How far `offset` from the centre is beyond what is allowed, along one axis of the screen. */
  const excess = (offset: number, spanPx: number, beforePx = 0, afterPx = 0): number => {
    const reach = (insetPx: number): number =>
      (spanPx / 2 - Math.max(insetPx, spanPx * edgeShare)) / scale;
    return offset - clamp(offset, -reach(beforePx), reach(afterPx));
  };
  const [dx, dy] = [point.x - camera.x, point.y - camera.y];
  const across = excess(dx * cos - dy * sin, width, safe?.left, safe?.right);
  const down = excess(dx * sin + dy * cos, height, safe?.top, safe?.bottom);
  return {
    ...camera,
    x: camera.x + across * cos + down * sin,
    y: camera.y - across * sin + down * cos,
  };
}
