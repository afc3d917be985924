import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Types } from "../../../src/sim/define/types.ts";
import {
  type Camera,
  mapping,
  type Projection,
  projection,
  type Screen,
  scaleOf,
} from "../../kit/camera.ts";
import { INK } from "../../kit/paint.ts";
import type { Frame, Painter } from "../../kit/view.ts";

/** What puts one level of one game on the screen: its painter, or its own renderer. */
export interface Picture {
  look(scene: Scene, screen: Screen, elapsedMs: number): Lens;
  /** What was last looked at. */
  draw(scene: Scene, frame: Frame): void;
  /** For drawing over that, in CSS pixels. */
  overlay(): CanvasRenderingContext2D;
  dispose?(): void;
}

export type Lens = Projection & Pick<Frame, "scale">;

export function lensOf(camera: Camera, screen: Screen): Lens {
  const matrix = projection(camera, screen);
  const scale = scaleOf(camera, screen);
  return { toScreen: mapping(matrix), toWorld: mapping(matrix.inverse()), scale };
}

/** Gives a canvas one pixel for each of the display's, and has it drawn on in CSS pixels. */
export function fitToScreen(ctx: CanvasRenderingContext2D, screen: Screen): void {
  const { canvas } = ctx;
  const width = Math.round(screen.width * devicePixelRatio);
  const height = Math.round(screen.height * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  ctx.setTransform(width / screen.width, 0, 0, height / screen.height, 0, 0);
}

export function painted(painter: Painter<Types>, ctx: CanvasRenderingContext2D): Picture {
  let camera: Camera;
  return {
    look(scene, screen, elapsedMs) {
      camera = painter.camera(scene, screen, elapsedMs);
      return lensOf(camera, screen);
    },
    draw(scene, frame) {
      fitToScreen(ctx, frame);
      ctx.fillStyle = INK.night;
      ctx.fillRect(0, 0, frame.width, frame.height);
      ctx.save();
      if (camera.clip) {
        const [w, h] = [camera.width * frame.scale, camera.height * frame.scale];
        ctx.beginPath();
        ctx.rect((frame.width - w) / 2, (frame.height - h) / 2, w, h);
        ctx.clip();
      }
      ctx.save();
      const { a, b, c, d, e, f } = projection(camera, frame);
      ctx.transform(a, b, c, d, e, f);
      painter.draw(ctx, scene, frame);
      ctx.restore();
      painter.overlay?.(ctx, scene, frame);
      ctx.restore();
    },
    overlay: () => ctx,
  };
}
