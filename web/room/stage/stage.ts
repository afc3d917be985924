import { type Signal, signal } from "@preact/signals";
import type { Scene } from "../../../src/client/scene/scene.ts";
import type { Point } from "../../../src/sim/maths/exact.ts";
import { ask, type Settled } from "../../asking/ask.ts";
import { loadCode, needsReload } from "../../asking/code.ts";
import { isIdlePane } from "../../dev/pane-name.ts";
import { type Devices, takeInput } from "../../input/index.ts";
import type { Screen } from "../../kit/camera.ts";
import { INK } from "../../kit/paint.ts";
import type { Frame, GameView } from "../../kit/view.ts";
import { PANELS_MS, PanelScenes } from "./panel-scenes.ts";
import { type Picture, painted } from "./picture.ts";
import { SafeArea } from "./safe-area.ts";
import { Speaker } from "./sound/speaker.ts";
import type { Player, Source } from "./source.ts";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
/** Sideways, the touch controls lie over the canvas. Upright, they have a strip below it. */
const LANDSCAPE = matchMedia("(orientation: landscape)");
const THUMBS_PX = 176;
const MAX_FRAME_MS = 100;

/** What draws one level of one game. It is made anew when either changes. */
interface Show {
  readonly view: GameView;
  readonly level: string;
  readonly panels: PanelScenes;
  cuts: number | undefined;
  /** Nothing while a view's own renderer is being set up. The panels and sounds do not wait. */
  picture: Picture | undefined;
}

/** Why a view's own renderer did not start. */
export interface Failure {
  readonly reason: string;
  retry(): void;
}

/** The canvas and its loop: input in, a scene out, once per frame of the display. */
export class Stage {
  /** What was last drawn. */
  scene: Scene | undefined;
  frame: Frame | undefined;
  /** The input that was last read from the devices. */
  input: Readonly<Record<string, unknown>> = {};
  /** Each game has its own. */
  readonly devices: Signal<Devices | undefined> = signal();
  readonly failure: Signal<Failure | undefined> = signal();
  /** Called after each frame, with how long its script took. */
  afterFrame: ((scriptMs: number) => void) | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #ctx: CanvasRenderingContext2D;
  readonly #source: Source;
  readonly #speaker: Speaker;
  readonly #safeArea: SafeArea;
  #show: Show | undefined;
  #screen: Screen = { width: 0, height: 0 };
  /** How many renderers have been asked for. Only the latest is used. */
  #setUps = 0;
  #drawnAt = 0;
  #panelsAt = 0;

  constructor(canvas: HTMLCanvasElement, source: Source, signal: AbortSignal) {
    this.#canvas = canvas;
    this.#ctx = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    this.#blank();
    this.#source = source;
    this.#safeArea = new SafeArea(canvas);
    this.#speaker = new Speaker(signal);
    // Unlike clientWidth, this keeps the fraction, and costs no layout on each frame.
    const sizes = new ResizeObserver(([{ contentRect }]) => {
      this.#screen = { width: contentRect.width, height: contentRect.height };
    });
    sizes.observe(canvas);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      this.devices.peek()?.stop();
      this.#endShow();
    });
    const loop = (): void => {
      if (signal.aborted) return;
      requestAnimationFrame(loop);
      const now = performance.now();
      this.#frame(now);
      this.afterFrame?.(performance.now() - now);
    };
    requestAnimationFrame(loop);
  }

  /** For drawing over the last frame, in CSS pixels. */
  overlay(): CanvasRenderingContext2D | undefined {
    return this.#show?.picture?.overlay();
  }

  /** An opaque canvas starts black, and later holds whatever was painted last. */
  #blank(): void {
    this.#ctx.resetTransform();
    this.#ctx.fillStyle = INK.night;
    this.#ctx.fillRect(0, 0, this.#canvas.width, this.#canvas.height);
  }

  #takeInput(view: GameView, { steer, command }: Player): Devices {
    return takeInput(this.#canvas, {
      game: view.game,
      controls: view.controls,
      focused: !isIdlePane(),
      toWorld: (point) => this.frame?.toWorld(point) ?? point,
      onInput: (input, drifting) => {
        this.input = input;
        steer((this.scene && view.steer?.(input, this.scene)) ?? input, drifting);
      },
      onPress: (place) => {
        const { scene, frame } = this;
        if (scene?.phase === "playing" && frame) view.onPress?.(place, { scene, command });
      },
      onStart: () => document.querySelector<HTMLElement>("section button.primary")?.click(),
    });
  }

  #beginShow(view: GameView, level: string): Show {
    const { player, showing } = this.#source;
    if (player && view !== this.#show?.view) {
      this.devices.peek()?.stop();
      this.devices.value = this.#takeInput(view, player);
    }
    this.#endShow();
    const show: Show = {
      view,
      level,
      panels: new PanelScenes(showing),
      cuts: this.#source.cuts?.(),
      picture: undefined,
    };
    this.#show = show;
    if (view.renderer) this.#setUpRenderer(show);
    else show.picture = painted(view.painter(), this.#ctx);
    return show;
  }

  #cut(show: Show): void {
    show.cuts = this.#source.cuts?.();
    this.#speaker.cut();
    if (!show.view.renderer) show.picture = painted(show.view.painter(), this.#ctx);
  }

  #endShow(): void {
    this.#show?.picture?.dispose?.();
    this.#speaker.cut();
    this.#show = this.scene = this.frame = this.failure.value = undefined;
  }

  #setUpRenderer(show: Show): void {
    this.failure.value = undefined;
    this.#blank();
    const setUp = async (): Promise<Picture> => {
      const { rendered } = await loadCode(() => import("./rendered.ts"));
      return rendered(show.view, this.#canvas);
    };
    const number = ++this.#setUps;
    const hear = (answer: Settled<Picture>): void => {
      if (show !== this.#show || number !== this.#setUps) {
        if (answer.state === "done") answer.value.dispose?.();
      } else if (answer.state === "done") {
        show.picture = answer.value;
        this.failure.value = undefined;
      } else {
        this.#fail(show, answer.refusal);
      }
    };
    ask(setUp, hear, "Its graphics have not started yet.");
  }

  #fail(show: Show, error: unknown): void {
    console.error(error);
    this.failure.value = {
      reason: error instanceof Error ? error.message : String(error),
      retry: () => (needsReload(Object(error)) ? location.reload() : this.#setUpRenderer(show)),
    };
  }

  #frame(now: number): void {
    const source = this.#source;
    const level = source.level();
    const view = source.view.peek();
    if (level === undefined || !view || view.Screen) return;
    let show = this.#show;
    if (show?.view !== view || show.level !== level) show = this.#beginShow(view, level);
    if (show.cuts !== source.cuts?.()) this.#cut(show);
    if (this.scene) this.devices.peek()?.poll(this.scene);
    const scene = this.#screen.width * this.#screen.height > 0 && source.scene();
    if (!scene) return;
    const { picture, panels } = show;
    if (now - this.#panelsAt >= PANELS_MS || scene.phase !== this.scene?.phase) {
      this.#panelsAt = now;
      const focus = scene.focus as Point | undefined;
      this.#safeArea.measure(focus && this.frame?.toScreen(focus));
      panels.show(view, scene);
    } else {
      panels.skip(scene);
    }
    this.scene = scene;
    const realMs = Math.min(now - this.#drawnAt, MAX_FRAME_MS);
    if (picture) this.#draw(picture, scene, source.elapsedMs?.(realMs) ?? realMs);
    this.#speaker.play(view, scene, this.frame, now);
    this.#drawnAt = now;
  }

  #draw(picture: Picture, scene: Scene, elapsedMs: number): void {
    const screen = { ...this.#screen, safe: this.#safeArea.glide(elapsedMs) };
    const devices = this.devices.peek();
    const thumbs = scene.seat && LANDSCAPE.matches && devices?.latest === "touch";
    const frame: Frame = {
      ...screen,
      ...picture.look(scene, screen, elapsedMs),
      elapsedMs,
      calm: REDUCED_MOTION.matches,
      thumbsPx: thumbs ? THUMBS_PX : 0,
    };
    // The pointer is placed by this frame's camera.
    this.frame = frame;
    picture.draw(scene, { ...frame, pointer: devices?.pointer });
  }
}
