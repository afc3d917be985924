import { heldAt } from "../../../src/games/soccer/ball.ts";
import type { Soccer } from "../../../src/games/soccer/fields.ts";
import { isLinedUp } from "../../../src/games/soccer/players.ts";
import { distance, type Point } from "../../../src/sim/index.ts";
import type { Scene } from "../../kit/index.ts";

/** As a multiple of a kick's speed: enough to keep up with any kick and any dribble. */
const TOP_SPEED = 1.4;

/** The rules hand the ball from foot to foot at a stroke. On screen it is one ball, and it rolls. */
export class DrawnBall {
  place: Point | undefined;
  /** How far it has rolled, and which way it last went. */
  rolledPx = 0;
  heading = 0;

  update(scene: Scene<Soccer>, elapsedMs: number): void {
    const holder = scene.all("player").find(({ hasBall }) => hasBall);
    const target = holder ? heldAt(holder, scene.config) : scene.all("ball").at(-1);
    const from = this.place;
    if (!target || !from || scene.phase === "countdown" || isLinedUp(scene)) {
      this.place = target && { x: target.x, y: target.y };
      return;
    }
    const gap = distance(from, target);
    if (gap === 0) return;
    const step = Math.min(gap, (scene.config.ball.kickPxPerSecond * TOP_SPEED * elapsedMs) / 1000);
    const [dx, dy] = [((target.x - from.x) * step) / gap, ((target.y - from.y) * step) / gap];
    this.place = { x: from.x + dx, y: from.y + dy };
    this.rolledPx += step;
    this.heading = Math.atan2(dy, dx);
  }
}
