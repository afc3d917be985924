import type { Point } from "../../sim/maths/exact.ts";

/** A glide takes this long to reach its top speed. */
const EASE_MS = 60;
/** Near its end, what is left of it fades to about a third in this long. */
const FADE_MS = 35;
const STEP_MS = 4;
const LONGEST_MS = 1000;
/** In units, and in units a ms. */
const NEGLIGIBLE = 1e-3;

/**
 * How far another's avatar is drawn from where it is thought to be. Each key that its player presses
 * is news that puts it right, so the gap is closed as a body would close it: gathering speed, and
 * slowing to arrive. An eye forgives being a little out of place, but not a sudden change of pace.
 */
export class Glide {
  x = 0;
  y = 0;
  /** Speeds are in units a ms. */
  #vx = 0;
  #vy = 0;
  #topSpeed = 0;
  readonly #limit: number | undefined;

  /** With no limit, it is as fast as it must be to end in about 150 ms. */
  constructor(limitPerSecond: number | undefined) {
    this.#limit = limitPerSecond && limitPerSecond / 1000;
  }

  /** Takes up a change of place and of velocity, so that neither shows at once. */
  absorb(place: Point, velocity: Point): void {
    this.x += place.x;
    this.y += place.y;
    const [vx, vy] = [this.#vx + velocity.x, this.#vy + velocity.y];
    const [speed, gap] = [Math.hypot(vx, vy), Math.hypot(this.x, this.y)];
    this.#topSpeed = this.#limit ?? Math.max(this.#topSpeed, speed, gap / EASE_MS);
    // Any faster than it could stop within the gap, and it might be carried through a floor.
    const most = Math.max(this.#topSpeed, Math.sqrt((2 * this.#topSpeed * gap) / EASE_MS));
    const share = speed > most ? most / speed : 1;
    [this.#vx, this.#vy] = [vx * share, vy * share];
  }

  advance(elapsedMs: number): void {
    for (let left = Math.min(elapsedMs, LONGEST_MS); left > 0; left -= STEP_MS) {
      const gap = Math.hypot(this.x, this.y);
      if (gap < NEGLIGIBLE && Math.hypot(this.#vx, this.#vy) < NEGLIGIBLE) {
        this.stop();
        return;
      }
      const ms = Math.min(left, STEP_MS);
      const grip = this.#topSpeed / EASE_MS;
      const speed = Math.min(this.#topSpeed, Math.sqrt(grip * gap), gap / FADE_MS);
      const dx = (-this.x * speed) / (gap || 1) - this.#vx;
      const dy = (-this.y * speed) / (gap || 1) - this.#vy;
      const share = Math.min(1, (grip * ms) / (Math.hypot(dx, dy) || 1));
      this.#vx += dx * share;
      this.#vy += dy * share;
      this.x += this.#vx * ms;
      this.y += this.#vy * ms;
    }
  }

  stop(): void {
    this.x = this.y = this.#vx = this.#vy = this.#topSpeed = 0;
  }
}
