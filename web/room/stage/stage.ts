import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Types } from "../../../src/sim/define/types.ts";
import type { Point } from "../../../src/sim/maths/exact.ts";
import { mapping, projection, type Screen, scaleOf } from "../../kit/camera.ts";
import { INK } from "../../kit/paint.ts";
import type { Frame, GameView, Painter } from "../../kit/view.ts";
import { Devices } from "./input/devices.ts";
import { PANELS_MS, PanelScenes } from "./panel-scenes.ts";
import { SafeArea } from "./safe-area.ts";
import { Soundtrack } from "./sound/soundtrack.ts";
import { Synth } from "./sound/synth.ts";
import type { Source } from "./source.ts";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
/** Sideways, the touch controls lie over the canvas. Upright, they have a strip below it. */
const LANDSCAPE = matchMedia("(orientation: landscape)");
const THUMBS_PX = 176;
const MAX_FRAME_MS = 100;

/** What draws and sounds one level of one game. It is made anew when either changes. */
interface Renderer {
  readonly view: GameView;
  readonly level: string;
  readonly painter: Painter<Types>;
  readonly soundtrack: Soundtrack;
  readonly panels: PanelScenes;
}

/** The canvas and its loop: input in, a scene out, once per frame of the display. */
export class Stage {
  /** What was last drawn. */
  scene: Scene | undefined;
  frame: Frame | undefined;
  /** The input that was last read from the devices. */
  input: Readonly<Record<string, number | boolean>> = {};
  readonly devices: Devices;
  /** Called after each frame with how long its script took, and may draw over it in CSS pixels. */
  afterFrame: ((ctx: CanvasRenderingContext2D, scriptMs: number) => void) | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #ctx: CanvasRenderingContext2D;
  readonly #source: Source;
  readonly #synth: Synth;
  readonly #safeArea: SafeArea;
  #renderer: Renderer | undefined;
  #screen: Screen = { width: 0, height: 0 };
  #projection = new DOMMatrix();
  #drawnAt = 0;
  #panelsAt = 0;

  constructor(canvas: HTMLCanvasElement, source: Source, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    // An opaque canvas starts black, and there is nothing to draw until the room answers.
    this.#ctx.fillStyle = INK.night;
    this.#ctx.fillRect(0, 0, canvas.width, canvas.height);
    this.#source = source;
    this.#safeArea = new SafeArea(canvas);
    this.#synth = new Synth(signal);
    this.devices = new Devices(
      canvas,
      () => this.#sendInput(),
      (at) => this.#press(at),
      signal,
    );
    // Unlike clientWidth, this keeps the fraction, and costs no layout on each frame.
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#screen = { width: contentRect.width, height: contentRect.height };
    });
    sizes.observe(canvas);
    signal.addEventListener("abort", () => sizes.disconnect());
    const loop = (): void => {
      if (signal.aborted) return;
      requestAnimationFrame(loop);
      const now = performance.now();
      this.#frame(now);
      this.afterFrame?.(this.#ctx, performance.now() - now);
    };
    requestAnimationFrame(loop);
  }

  #sendInput(): void {
    const { scene, frame, devices } = this;
    const { player } = this.#source;
    const fields = player?.fields();
    if (!player || !fields) return;
    const input = devices.read(performance.now(), {
      toWorld: frame?.toWorld ?? ((point) => point),
      rotation: Math.atan2(this.#projection.b, this.#projection.a),
      avatar: scene?.you as Point | undefined,
      fields,
    });
    this.input = input;
    player.steer((scene && this.#renderer?.view.steer?.(input, scene)) ?? input, devices.drifting);
  }

  #press(at: Point): void {
    const { scene, frame } = this;
    const command = this.#source.player?.command;
    if (scene?.phase !== "playing" || !frame || !command) return;
    this.#renderer?.view.onPress?.(frame.toWorld(at), { scene, command });
  }

  #frame(now: number): void {
    const source = this.#source;
    const level = source.level();
    const view = source.view.peek();
    if (level === undefined || !view || view.Screen) return;
    if (this.#renderer?.view !== view || this.#renderer.level !== level) {
      this.#renderer = {
        view,
        level,
        painter: view.painter(),
        soundtrack: new Soundtrack(this.#synth),
        panels: new PanelScenes(source.showing),
      };
      this.devices.controls = source.player ? view.controls : [];
      this.scene = undefined;
    }
    if (source.player) this.devices.poll();
    // Again on every frame, because the avatar and the camera move under a pointer that is still.
    this.#sendInput();
    const scene = this.#screen.width * this.#screen.height > 0 && source.scene();
    if (!scene) return;
    const { painter, soundtrack, panels } = this.#renderer;
    if (now - this.#panelsAt >= PANELS_MS || scene.phase !== this.scene?.phase) {
      this.#panelsAt = now;
      const focus = scene.focus as Point | undefined;
      this.#safeArea.measure(focus && this.frame?.toScreen(focus));
      panels.show(view, scene);
    } else {
      panels.skip(scene);
    }
    this.scene = scene;
    this.frame = this.#paint(painter, scene, Math.min(now - this.#drawnAt, MAX_FRAME_MS));
    soundtrack.play(view, scene, this.frame, now);
    this.#drawnAt = now;
  }

  #paint(painter: Painter<Types>, scene: Scene, elapsedMs: number): Frame {
    const canvas = this.#canvas;
    const ctx = this.#ctx;
    const screen = { ...this.#screen, safe: this.#safeArea.glide(elapsedMs) };
    const width = Math.round(screen.width * devicePixelRatio);
    const height = Math.round(screen.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    const camera = painter.camera(scene, screen, elapsedMs);
    const scale = scaleOf(camera, screen);
    this.#projection = projection(camera, screen);
    const { a, b, c, d, e, f } = this.#projection;
    const toWorld = mapping(this.#projection.inverse());
    const { at } = this.devices.pointer;
    const thumbs = scene.seat && LANDSCAPE.matches && this.devices.latest.peek() === "touch";
    const frame: Frame = {
      ...screen,
      elapsedMs,
      scale,
      toScreen: mapping(this.#projection),
      toWorld,
      pointer: at && toWorld(at),
      calm: REDUCED_MOTION.matches,
      thumbsPx: thumbs ? THUMBS_PX : 0,
    };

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
    return frame;
  }
}
