import type { Avatar } from "edgecade";
import type { Scene } from "edgecade/client";
import { Container, Text } from "pixi.js";
import { type Fireflies, isDashing, REST_TICKS } from "../src/game.ts";
import { firefly, glow, paperLantern, ring } from "./art.ts";

/** However many a player has, this many circle them. */
const LARGEST_SWARM = 24;

/** One player: their lantern, its light, their name, and the fireflies that they have caught. */
export class Lantern extends Container {
  readonly #body: Container;
  readonly #light: Container;
  readonly #swarm = new Container();
  /** Round your own, it grows as the next dash comes. */
  readonly #ring = ring(33, "#fff");
  readonly #name = new Text({
    anchor: 0.5,
    y: -42,
    resolution: 3,
    style: { fontFamily: "system-ui", fontSize: 15, fontWeight: "600", fill: "#eafff4" },
  });

  constructor(tint: string) {
    super();
    this.#body = paperLantern(tint);
    this.#light = glow(150, tint);
    this.addChild(this.#light, this.#ring, this.#swarm, this.#body, this.#name);
  }

  follow(lantern: Avatar<Fireflies>, scene: Scene<Fireflies>, seconds: number): void {
    const tick = scene.tickOf(lantern);
    const yours = lantern === scene.you;
    this.position = lantern;
    this.#name.text = yours ? "You" : (lantern.owner?.name ?? "");
    this.#light.alpha = isDashing(lantern, tick) ? 0.95 : 0.5;
    this.#body.rotation = lantern.vx * 0.05;
    this.#body.y = Math.sin(seconds * 3 + lantern.id) * 2;
    this.#body.alpha = tick < lantern.safeUntil ? 0.45 : 1;

    const rested = 1 - Math.max(0, lantern.readyAt - tick) / REST_TICKS;
    this.#ring.visible = yours;
    this.#ring.scale = rested;
    this.#ring.alpha = rested < 1 ? 0.3 : 0.8;

    const flies = this.#swarm.children;
    const count = Math.min(lantern.owner?.score ?? 0, LARGEST_SWARM);
    while (flies.length > count) flies[flies.length - 1].destroy({ children: true });
    while (flies.length < count) this.#swarm.addChild(firefly()).scale = 0.45;
    for (const [i, fly] of flies.entries()) {
      const [round, out] = [i * 2.4 + seconds * (i % 2 ? 1.3 : -1), 38 + i];
      fly.position.set(Math.cos(round) * out, Math.sin(round) * out * 0.8);
    }
  }
}
