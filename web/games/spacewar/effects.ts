import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import type { Point } from "../../../src/sim/index.ts";
import { disc, type Frame, INK, Particles, type Scene, seatColour } from "../../kit/index.ts";
import { type Ctx, FLAME, ring, SHIELD } from "./art.ts";

const FLASH_MS = 300;
const BLAST_MS = 650;
const BLAST_UNITS = 150;
const SHAKE_MS = 260;
const SHAKE_UNITS = 9;
const PUFF_MS = 45;
const NEWS_MS = 2500;

const SPARKS = { count: 10, colour: SHIELD, speed: 220, lifeMs: 320, size: 3 };
const DUST = { count: 8, colour: FLAME, speed: 90, lifeMs: 450, size: 3 };
const WRECKAGE = { count: 26, colour: FLAME, speed: 300, lifeMs: 900, size: 5 };
const PUFF = { count: 1, colour: FLAME, speed: 35, lifeMs: 450, size: 3.5 };

/** What lingers after an event: flashes, blasts, exhaust, a shake, and news of a kill. */
export class Effects {
  readonly #debris = new Particles();
  /** Apart, so that a sky full of engines leaves particles for an explosion. */
  readonly #exhaust = new Particles();
  /** When each ship was last hit. */
  readonly #hits = new Map<number, number>();
  #lastDrawn = new Map<number, Point>();
  #blasts: (Point & { at: number })[] = [];
  #news = { text: "", at: -Infinity };
  #shakenAt = -Infinity;
  #puffedAt = 0;
  #now = 0;

  get news(): string {
    return this.#now - this.#news.at < NEWS_MS ? this.#news.text : "";
  }

  get shake(): Point {
    const size = SHAKE_UNITS * Math.max(0, 1 - (this.#now - this.#shakenAt) / SHAKE_MS);
    return { x: size * Math.sin(this.#now / 11), y: size * Math.cos(this.#now / 17) };
  }

  /** From 1, as a ship is hit, down to 0. */
  flashOf({ id }: { id: number }): number {
    return Math.max(0, 1 - (this.#now - (this.#hits.get(id) ?? -Infinity)) / FLASH_MS);
  }

  update(scene: Scene<SpaceWar>, { elapsedMs }: Frame): void {
    this.#now += elapsedMs;
    const at = this.#now;
    for (const event of scene.events) {
      const { subject } = event;
      if (!subject) continue;
      if (event.name === "grounded") {
        this.#debris.burst(subject, DUST);
        continue;
      }
      // An event's subject is where the room had it, which is behind where the ship was last drawn.
      const place = this.#lastDrawn.get(subject.id) ?? subject;
      const yours = scene.seat !== undefined && subject.owner?.id === scene.seat.id;
      if (yours) this.#shakenAt = at;
      if (event.name === "hit") {
        this.#hits.set(subject.id, at);
        this.#debris.burst(place, SPARKS);
        continue;
      }
      this.#blasts.push({ x: place.x, y: place.y, at });
      this.#debris.burst(place, WRECKAGE);
      this.#debris.burst(place, { ...WRECKAGE, colour: seatColour(subject.owner, scene.seat) });
      const by = scene.seats.find(({ id }) => id === event.values.by);
      if (yours) {
        const culprit = by?.id === scene.seat?.id ? "your own shot" : by?.name;
        this.#news = { text: culprit ? `Destroyed by ${culprit}` : "Your ship is lost", at };
      } else if (by && by.id === scene.seat?.id) {
        this.#news = { text: `You destroyed ${subject.owner?.name ?? "a ship"}`, at };
      }
    }
    this.#lastDrawn = new Map(scene.all("ship").map(({ id, x, y }) => [id, { x, y }]));
    for (const [id, hitAt] of this.#hits) if (at - hitAt > FLASH_MS) this.#hits.delete(id);
    this.#blasts = this.#blasts.filter((blast) => at - blast.at < BLAST_MS);
    if (at - this.#puffedAt >= PUFF_MS) this.#puff(scene);
  }

  draw(ctx: Ctx, frame: Frame): void {
    this.#exhaust.draw(ctx, frame);
    this.#debris.draw(ctx, frame);
    for (const blast of this.#blasts) {
      const left = 1 - (this.#now - blast.at) / BLAST_MS;
      ctx.globalAlpha = left;
      ring(ctx, blast, BLAST_UNITS * (1 - left ** 3), 1 + 7 * left, FLAME);
      if (!frame.calm) disc(ctx, blast, 55 * left ** 3, INK.text);
    }
    ctx.globalAlpha = 1;
  }

  #puff(scene: Scene<SpaceWar>): void {
    this.#puffedAt = this.#now;
    for (const { x, y, heading, thrust, model } of scene.all("ship")) {
      if (!thrust) continue;
      const back = scene.config.ships[model].radius * 1.6;
      this.#exhaust.burst(
        { x: x - Math.cos(heading) * back, y: y - Math.sin(heading) * back },
        PUFF,
      );
    }
  }
}
