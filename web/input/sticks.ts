import type { Point } from "../../src/sim/maths/exact.ts";

export const REST: Point = { x: 0, y: 0 };

const DEAD_ZONE = 0.3;
/** Once pushed, a stick must come back this much further to be at rest, so that it cannot chatter. */
const DEAD_ZONE_HYSTERESIS = 0.7;
/** Each change of direction is a message, and a thumb can go round far faster than is worth sending. */
const THROTTLE_MS = 100;

/** Turns a thumb or a gamepad's stick into the directions that keys would give. */
export class Stick {
  /** With its dead zone applied, and no longer than 1. */
  tilt: Point = REST;
  #direction: Point = REST;
  #changedAt = -Infinity;

  move({ x, y }: Point): void {
    const length = Math.hypot(x, y);
    const dead = this.tilt === REST ? DEAD_ZONE : DEAD_ZONE * DEAD_ZONE_HYSTERESIS;
    const scale = 1 / Math.max(1, length);
    this.tilt = length < dead ? REST : { x: x * scale, y: y * scale };
  }

  /** The nearest of eight directions. Letting go is never delayed. */
  direction(now: number): Point {
    if (this.tilt === REST) {
      this.#direction = REST;
    } else if (now - this.#changedAt >= THROTTLE_MS) {
      const angle =
        (Math.round(Math.atan2(this.tilt.y, this.tilt.x) / (Math.PI / 4)) * Math.PI) / 4;
      const [x, y] = [Math.round(Math.cos(angle)) || 0, Math.round(Math.sin(angle)) || 0];
      if (x !== this.#direction.x || y !== this.#direction.y) {
        this.#direction = { x, y };
        this.#changedAt = now;
      }
    }
    return this.#direction;
  }
}
