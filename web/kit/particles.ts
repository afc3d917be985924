import type { Point } from "../../src/sim/maths/exact.ts";
import type { Frame } from "./view.ts";

const MAX_PARTICLES = 600;

export interface Burst {
  readonly count: number;
  readonly colour: string;
  /** The fastest, in units a second. */
  readonly speed: number;
  readonly lifeMs: number;
  readonly size: number;
}

interface Particle {
  x: number;
  y: number;
  readonly vx: number;
  readonly vy: number;
  leftMs: number;
  readonly burst: Burst;
}

export class Particles {
  #all: Particle[] = [];

  burst({ x, y }: Point, burst: Burst): void {
    for (let i = 0; i < burst.count && this.#all.length < MAX_PARTICLES; i++) {
      const angle = Math.random() * 2 * Math.PI;
      const speed = (burst.speed * (0.3 + 0.7 * Math.random())) / 1000;
      this.#all.push({
        x,
        y,
        vx: Math.cos(angle) * speed,
        vy: Math.sin(angle) * speed,
        leftMs: burst.lifeMs,
        burst,
      });
    }
  }

  /** Shows none to a player who has asked for less motion. */
  draw(ctx: CanvasRenderingContext2D, { elapsedMs, calm }: Frame): void {
    if (calm) this.#all = [];
    for (const particle of this.#all) {
      const { size, colour, lifeMs } = particle.burst;
      particle.x += particle.vx * elapsedMs;
      particle.y += particle.vy * elapsedMs;
      particle.leftMs -= elapsedMs;
      ctx.globalAlpha = Math.max(0, particle.leftMs / lifeMs);
      ctx.fillStyle = colour;
      ctx.fillRect(particle.x - size / 2, particle.y - size / 2, size, size);
    }
    ctx.globalAlpha = 1;
    this.#all = this.#all.filter(({ leftMs }) => leftMs > 0);
  }
}
