import type { Platformer } from "../../../src/games/platformer/fields.ts";
import type { Level } from "../../../src/games/platformer/level.ts";
import { cellOf, TILE_PX, tileAt } from "../../../src/games/platformer/map.ts";
import { isStunned } from "../../../src/games/platformer/motion.ts";
import { depthAt, HALF_HEIGHT, HALF_WIDTH } from "../../../src/games/platformer/terrain.ts";
import type { Avatar } from "../../../src/sim/index.ts";
import { type Frame, type Scene, seatColour } from "../../kit/index.ts";
import { drawFigure, type Pose } from "./figure.ts";

const STRIDE_RADIANS_PER_MS = 0.021;
const SETTLE_MS = 70;

/** What a runner's fields do not say about how it looks. */
interface Gait {
  facing: number;
  stride: number;
  stretch: number;
  sink: number;
}

export class Runners {
  #gaits = new Map<number, Gait>();

  /** Pulls a runner tall or, below 0, squashes it. It springs back by itself. */
  deform(id: number, stretch: number): void {
    const gait = this.#gaits.get(id);
    if (gait) gait.stretch = stretch;
  }

  draw(ctx: CanvasRenderingContext2D, scene: Scene<Platformer>, frame: Frame, time: number): void {
    const { level, focus } = scene;
    const gaits = new Map<number, Gait>();
    const settled = 1 - Math.exp(-frame.elapsedMs / SETTLE_MS);
    // Whoever is followed is drawn last, so that the pack never hides them.
    const runners = scene.all("runner").sort((a, b) => Number(a === focus) - Number(b === focus));
    for (const runner of runners) {
      const gait = this.#gaits.get(runner.id) ?? { facing: 1, stride: 0, stretch: 0, sink: 0 };
      gaits.set(runner.id, gait);
      if (runner.respawnTicks > 0) continue;
      const mood = moodOf(runner, level);
      const pace = Math.min(1, Math.abs(runner.vx) / level.physics.speed);
      gait.facing = runner.run || gait.facing;
      gait.stride += pace * frame.elapsedMs * STRIDE_RADIANS_PER_MS;
      gait.stretch += ((mood === "stunned" ? -0.3 : 0) - gait.stretch) * settled;
      gait.sink += (sinkOf(runner, level) - gait.sink) * Math.min(1, 3 * settled);
      const colour = seatColour(runner.owner, scene.seat);
      const feet = runner.y + HALF_HEIGHT + gait.sink;
      drawFigure(ctx, runner.x, feet, { ...gait, colour, pace, mood, time });
    }
    this.#gaits = gaits;
  }
}

function moodOf(runner: Avatar<Platformer>, level: Level): Pose["mood"] {
  if (runner.finished) return "cheering";
  if (isStunned(runner, level)) return "stunned";
  return runner.airTicks > 0 ? "airborne" : "running";
}

/** On a slope a runner's box rests on a corner, and its feet are drawn down to the ground between. */
function sinkOf({ x, y, airTicks }: Avatar<Platformer>, level: Level): number {
  if (airTicks > 0) return 0;
  const [column, feet] = [cellOf(x), y + HALF_HEIGHT];
  for (const row of [cellOf(feet), cellOf(feet) + 1]) {
    const tile = tileAt(level, column, row);
    const gap = row * TILE_PX + depthAt(tile, x - column * TILE_PX) - feet;
    if (tile.solid && gap <= HALF_WIDTH + 1) return gap;
  }
  return 0;
}
