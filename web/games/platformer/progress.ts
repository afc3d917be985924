import type { Platformer } from "../../../src/games/platformer/fields.ts";
import { standingAt } from "../../../src/games/platformer/motion.ts";
import { disc, type Frame, INK, line, type Scene, seatColour } from "../../kit/index.ts";
import { MINT } from "./course.ts";

const LONGEST_PX = 460;
const INSET_PX = 22;
const GLIDE_MS = 160;

/** The whole race on one line along the bottom of the screen, with a dot for each runner. */
export class ProgressBar {
  #shares = new Map<number, number>();

  draw(ctx: CanvasRenderingContext2D, scene: Scene<Platformer>, frame: Frame): void {
    const { route, posts } = scene.level;
    const length = Math.min(LONGEST_PX, frame.width - 2 * frame.thumbsPx - 3 * INSET_PX);
    const y = frame.height - INSET_PX;
    const at = (share: number): { x: number; y: number } => ({
      x: (frame.width - length) / 2 + share * length,
      y,
    });
    ctx.lineCap = "round";
    line(ctx, at(0), at(1), 24, `${INK.night}c0`);
    line(ctx, at(0), at(1), 4, INK.line);
    line(ctx, at(0), at(this.#shares.get(scene.focus?.id ?? 0) ?? 0), 4, MINT);
    for (const post of posts) disc(ctx, at(route.progress(standingAt(post))), 3, INK.faint);
    ctx.fillStyle = INK.text;
    for (let square = 0; square < 9; square += 2) {
      ctx.fillRect(at(1).x - 6 + (square % 3) * 4, y - 6 + Math.floor(square / 3) * 4, 4, 4);
    }

    const shares = new Map<number, number>();
    const { focus } = scene;
    for (const runner of scene
      .all("runner")
      .sort((a, b) => Number(a === focus) - Number(b === focus))) {
      const now = runner.finished ? 1 : route.progress(runner);
      const was = this.#shares.get(runner.id) ?? now;
      const share = was + (now - was) * (1 - Math.exp(-frame.elapsedMs / GLIDE_MS));
      shares.set(runner.id, share);
      const radius = runner === focus ? 7.5 : 4.5;
      disc(ctx, at(share), radius + 1.5, INK.night);
      disc(ctx, at(share), radius, seatColour(runner.owner, scene.seat));
    }
    this.#shares = shares;
  }
}
