import type { Scene } from "../../src/client/scene.ts";
import type { Point } from "../../src/sim/maths.ts";
import type { Types } from "../../src/sim/types.ts";
import { Devices } from "../input/devices.ts";
import { projection, scaleOf } from "../kit/camera.ts";
import { INK } from "../kit/paint.ts";
import type { Frame, GameView, Painter } from "../kit/view.ts";
import type { Visit } from "./visit.ts";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const PANELS_MS = 200;
const MAX_FRAME_MS = 100;

/** The canvas and its loop: input in, a scene out, once per frame of the display. */
export class Stage {
  /** What was last drawn. */
  scene: Scene | undefined;
  /** How long the last frame's script took. */
  frameMs = 0;
  readonly #canvas: HTMLCanvasElement;
  readonly #ctx: CanvasRenderingContext2D;
  readonly #visit: Visit;
  readonly #devices: Devices;
  #game: { view: GameView; painter: Painter<Types>; level: unknown } | undefined;
  #projection = new DOMMatrix();
  #drawnAt = 0;
  #panelsAt = 0;

  constructor(canvas: HTMLCanvasElement, visit: Visit, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    this.#visit = visit;
    this.#devices = new Devices(canvas, () => this.#sendInput(), signal);
    const loop = (): void => {
      if (signal.aborted) return;
      requestAnimationFrame(loop);
      const now = performance.now();
      this.#frame(now);
      this.frameMs = performance.now() - now;
    };
    requestAnimationFrame(loop);
  }

  #sendInput(): void {
    const { scene } = this;
    const input = this.#devices.read((pointer) => {
      const you = scene?.you as Point | undefined;
      const { x, y } = this.#projection.inverse().transformPoint(pointer);
      return you && Math.atan2(y - you.y, x - you.x);
    });
    this.#visit.client.setInput((scene && this.#game?.view.steer?.(input, scene)) ?? input);
  }

  #frame(now: number): void {
    const { client, views, showing } = this.#visit;
    const ruleset = client.play?.ruleset;
    const view = ruleset && views.get(ruleset.game.id);
    if (!view) return;
    if (this.#game?.view !== view || this.#game.level !== ruleset.levelId) {
      this.#game = { view, painter: view.painter(), level: ruleset.levelId };
      this.#devices.controls = view.controls;
      this.scene = undefined;
    }
    // Again on every frame, because the avatar moves under a pointer that is still.
    this.#sendInput();
    const scene = client.scene();
    if (!scene) return;
    if (now - this.#panelsAt >= PANELS_MS || scene.phase !== this.scene?.phase) {
      this.#panelsAt = now;
      showing.value = { view, scene };
    }
    this.scene = scene;
    this.#paint(this.#game.painter, scene, Math.min(now - this.#drawnAt, MAX_FRAME_MS));
    this.#drawnAt = now;
  }

  #paint(painter: Painter<Types>, scene: Scene, elapsedMs: number): void {
    const canvas = this.#canvas;
    const ctx = this.#ctx;
    const screen = { width: canvas.clientWidth, height: canvas.clientHeight };
    const width = Math.round(screen.width * devicePixelRatio);
    const height = Math.round(screen.height * devicePixelRatio);
    if (width === 0 || height === 0) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    const camera = painter.camera(scene, screen, elapsedMs);
    const scale = scaleOf(camera, screen);
    const matrix = projection(camera, screen);
    const { a, b, c, d, e, f } = matrix;
    const toScreen = ({ x, y }: Point): Point => ({ x: a * x + c * y + e, y: b * x + d * y + f });
    const frame: Frame = { ...screen, elapsedMs, scale, toScreen, calm: REDUCED_MOTION.matches };
    this.#projection = matrix;

    ctx.setTransform(width / screen.width, 0, 0, height / screen.height, 0, 0);
    ctx.fillStyle = INK.night;
    ctx.fillRect(0, 0, screen.width, screen.height);
    ctx.save();
    if (camera.clip) {
      const [w, h] = [camera.width * scale, camera.height * scale];
      ctx.beginPath();
      ctx.rect((screen.width - w) / 2, (screen.height - h) / 2, w, h);
      ctx.clip();
    }
    ctx.save();
    ctx.transform(a, b, c, d, e, f);
    painter.draw(ctx, scene, frame);
    ctx.restore();
    painter.overlay?.(ctx, scene, frame);
    ctx.restore();
  }
}
