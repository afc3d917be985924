// Despite its name, this is how PixiJS does without eval, which the page's policy forbids.
import "pixi.js/unsafe-eval";
import type { Scene } from "edgecade/client";
import { Application, Container } from "pixi.js";
import { type Fireflies, RADIUS } from "../src/game.ts";
import { clearing, firefly, ring } from "./art.ts";
import { Lantern } from "./lantern.ts";
import { TINTS } from "./page.ts";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const RIPPLE_MS = 450;
const IDLE_FIREFLIES = 40;

/** Keeps a PixiJS picture for each entity of a scene. With no scene it is the home screen's backdrop. */
export class Meadow {
  /** Asked once a frame. */
  source: (() => Scene<Fireflies> | undefined) | undefined;
  readonly #world = new Container();
  readonly #idle = new Container();
  readonly #entities = new Container();
  readonly #ripples = new Container();
  #pictures = new Map<string, Container>();

  static async open(canvas: HTMLCanvasElement): Promise<Meadow> {
    const app = new Application();
    await app.init({
      canvas,
      resizeTo: window,
      resolution: Math.min(devicePixelRatio, 2),
      background: "#030b0e",
    });
    return new Meadow(app);
  }

  private constructor(app: Application) {
    const world = app.stage.addChild(this.#world);
    world.addChild(clearing(), this.#idle, this.#ripples, this.#entities);
    for (let i = 0; i < IDLE_FIREFLIES; i++) this.#idle.addChild(firefly());
    app.ticker.add(({ elapsedMS, lastTime }) => {
      const { width, height } = app.screen;
      world.position.set(width / 2, height / 2);
      world.scale = Math.min(width, height) / (2 * RADIUS + 70);
      const seconds = CALM.matches ? 0 : lastTime / 1000;
      const scene = this.source?.();
      this.#idle.visible = !scene || scene.phase === "waiting";
      if (this.#idle.visible) this.#drift(seconds);
      this.#show(scene, seconds);
      this.#spread(elapsedMS);
    });
  }

  #drift(seconds: number): void {
    for (const [i, fly] of this.#idle.children.entries()) {
      fly.x = Math.sin(i * 7.3 + seconds * 0.07) * 640;
      fly.y = Math.sin(i * 3.1 + seconds * 0.11) * 380;
      fly.alpha = 0.55 + 0.45 * Math.sin(i + seconds * 1.7);
    }
  }

  #show(scene: Scene<Fireflies> | undefined, seconds: number): void {
    const unused = this.#pictures;
    this.#pictures = new Map();
    const pictureOf = <T extends Container>(key: string, make: () => T): T => {
      const picture = (unused.get(key) as T | undefined) ?? this.#entities.addChild(make());
      unused.delete(key);
      this.#pictures.set(key, picture);
      return picture;
    };
    for (const it of scene?.all("firefly") ?? []) {
      const picture = pictureOf(`firefly ${it.id}`, firefly);
      picture.position = it;
      picture.scale = 1.1 + 0.2 * Math.sin(seconds * 5 + it.id);
    }
    if (scene) {
      for (const it of scene.all("lantern")) {
        const tint = TINTS[it.owner?.colour ?? "amber"];
        pictureOf(`${tint} ${it.id}`, () => new Lantern(tint)).follow(it, scene, seconds);
      }
    }
    for (const picture of unused.values()) picture.destroy({ children: true });

    for (const { name, subject } of scene?.events ?? []) {
      if (!subject || CALM.matches) continue;
      const ripple = name === "caught" ? ring(30, "#e6ff8a") : ring(60, "#ff7a9c");
      this.#ripples.addChild(ripple).position = subject;
    }
  }

  #spread(elapsedMs: number): void {
    for (const ripple of [...this.#ripples.children]) {
      ripple.alpha -= elapsedMs / RIPPLE_MS;
      ripple.scale = 2 - ripple.alpha;
      if (ripple.alpha <= 0) ripple.destroy({ children: true });
    }
  }
}
