// A view that draws with a library of its own. Only such a view loads this file.

import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Types } from "../../../src/sim/define/types.ts";
import { distance } from "../../../src/sim/maths/exact.ts";
import type { Projection, Screen } from "../../kit/camera.ts";
import type { Frame, GameView, Renderer } from "../../kit/view.ts";
import { fitToScreen, type Lens, lensOf, type Picture } from "./picture.ts";

const METHODS = ["resize", "camera", "draw", "dispose"] as const;

/**
 * A canvas keeps its first context for good, and libraries spoil theirs when they are disposed of.
 * So each renderer gets a new one, laid over the stage's own, which goes on taking the pointer.
 */
export async function rendered(view: GameView, stage: HTMLCanvasElement): Promise<Picture> {
  const layer = Object.assign(document.createElement("div"), { className: "layer" });
  const canvas = layer.appendChild(document.createElement("canvas"));
  // One whose set-up has not ended would hide this one.
  if (stage.nextElementSibling?.className === layer.className) stage.nextElementSibling.remove();
  stage.after(layer);
  try {
    const renderer = await view.renderer?.(canvas);
    const missing = METHODS.find((name) => typeof renderer?.[name] !== "function");
    if (!renderer || missing)
      throw new Error(`The renderer of "${view.game.id}" has no ${missing} method.`);
    return new Rendered(renderer, layer);
  } catch (error) {
    layer.remove();
    throw error;
  }
}

/** In perspective the scale differs from place to place. This is the middle of the screen's. */
function withScale(projection: Projection, { width, height }: Screen): Lens {
  const toWorld: Lens["toWorld"] = (point) => projection.toWorld(point);
  const [x, y] = [width / 2, height / 2];
  const scale = 1 / distance(toWorld({ x, y }), toWorld({ x: x + 1, y }));
  return { toScreen: (point) => projection.toScreen(point), toWorld, scale };
}

class Rendered implements Picture {
  readonly #renderer: Renderer<Types>;
  readonly #layer: HTMLElement;
  #size = "";
  #overlay: CanvasRenderingContext2D | undefined;

  constructor(renderer: Renderer<Types>, layer: HTMLElement) {
    this.#renderer = renderer;
    this.#layer = layer;
  }

  look(scene: Scene, screen: Screen, elapsedMs: number): Lens {
    const size = [screen.width, screen.height, devicePixelRatio] as const;
    if (size.join() !== this.#size) this.#renderer.resize(...size);
    this.#size = size.join();
    const camera = this.#renderer.camera(scene, screen, elapsedMs);
    return "toWorld" in camera ? withScale(camera, screen) : lensOf(camera, screen);
  }

  draw(scene: Scene, frame: Frame): void {
    this.#renderer.draw(scene, frame);
    if (!this.#overlay && !this.#renderer.overlay) return;
    const ctx = this.overlay();
    fitToScreen(ctx, frame);
    ctx.clearRect(0, 0, frame.width, frame.height);
    ctx.save();
    this.#renderer.overlay?.(ctx, scene, frame);
    ctx.restore();
  }

  /** Made when it is first wanted, since blending a second canvas costs every frame. */
  overlay(): CanvasRenderingContext2D {
    this.#overlay ??= this.#layer
      .appendChild(document.createElement("canvas"))
      .getContext("2d") as CanvasRenderingContext2D;
    return this.#overlay;
  }

  dispose(): void {
    this.#layer.remove();
    try {
      this.#renderer.dispose();
    } catch (error) {
      // The next level must be drawn all the same.
      reportError(error);
    }
  }
}
