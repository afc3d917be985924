import type { Platformer } from "../../../src/games/platformer/fields.ts";
import { TILE_PX } from "../../../src/games/platformer/map.ts";
import { HALF_HEIGHT } from "../../../src/games/platformer/terrain.ts";
import {
  type Camera,
  type Frame,
  INK,
  label,
  markIfOffScreen,
  type Painter,
  Particles,
  type Scene,
  seatColour,
} from "../../kit/index.ts";
import { drawBackdrop } from "./backdrop.ts";
import { follower } from "./camera.ts";
import { ordinal } from "./clock.ts";
import { drawCourse, MINT, SPRING } from "./course.ts";
import { ProgressBar } from "./progress.ts";
import { Runners } from "./runners.ts";
import { THEMES } from "./themes.ts";

type Ctx = CanvasRenderingContext2D;

const DUST = { count: 5, colour: INK.text, speed: 60, lifeMs: 260, size: 3 };
const SPARKS = { count: 16, colour: INK.text, speed: 170, lifeMs: 420, size: 4 };
const EFFECTS = {
  jumped: { burst: DUST, stretch: 0.28 },
  landed: { burst: DUST, stretch: -0.26 },
  sprung: { burst: { ...SPARKS, count: 10, colour: SPRING }, stretch: 0.45 },
  hurt: { burst: { ...SPARKS, count: 28, colour: INK.danger, lifeMs: 550 }, stretch: 0 },
  respawned: { burst: { ...SPARKS, colour: MINT, speed: 90 }, stretch: -0.6 },
  checkpoint: { burst: { ...SPARKS, count: 10, colour: MINT }, stretch: 0 },
  finished: {
    burst: { ...SPARKS, count: 60, colour: SPRING, speed: 240, lifeMs: 1100 },
    stretch: 0.3,
  },
  stomped: { burst: SPARKS, stretch: -0.55 },
};
const SHAKE_MS = 220;
const SHAKE_PX = 5;
const GO_SECONDS = 0.8;
/** A rival this near is pointed at when they are off the screen. */
const THREAT_PX = 420;

export function painter(): Painter<Platformer> {
  const follow = follower();
  const particles = new Particles();
  const runners = new Runners();
  const progress = new ProgressBar();
  let camera: Camera;
  let shakeMs = 0;
  return {
    camera(scene, screen, elapsedMs) {
      camera = follow(scene, screen, elapsedMs);
      return camera;
    },

    draw(ctx, scene, frame) {
      for (const { name, subject } of scene.events) {
        if (!subject) continue;
        particles.burst({ x: subject.x, y: subject.y + HALF_HEIGHT }, EFFECTS[name].burst);
        runners.deform(subject.id, EFFECTS[name].stretch);
        if (subject.id === scene.you?.id && (name === "hurt" || name === "stomped"))
          shakeMs = SHAKE_MS;
      }
      const { width: w, height: h } = camera;
      const view = { x: camera.x - w / 2, y: camera.y - h / 2, w, h };
      const time = frame.calm ? 0 : scene.tick / scene.tickRate;
      const climbed = 1 - (view.y + h) / (scene.level.rows * TILE_PX);
      const [across, up] = frame.calm ? [0, 0] : [view.x, climbed];
      ctx.save();
      ctx.translate(view.x, view.y);
      drawBackdrop(ctx, THEMES[scene.level.theme], camera, across, up);
      ctx.restore();

      shakeMs = frame.calm ? 0 : Math.max(0, shakeMs - frame.elapsedMs);
      ctx.translate(0, (Math.sin(shakeMs / 9) * SHAKE_PX * shakeMs) / SHAKE_MS);
      drawCourse(ctx, scene, view, time);
      runners.draw(ctx, scene, frame, time);
      particles.draw(ctx, frame);
    },

    overlay(ctx, scene, frame) {
      if (scene.phase === "waiting") return;
      drawNames(ctx, scene, frame);
      progress.draw(ctx, scene, frame);
      if (scene.phase !== "playing") return;
      const banner = { x: frame.width / 2, y: frame.height * 0.3 };
      if (scene.tick - scene.phaseStart < GO_SECONDS * scene.tickRate) {
        label(ctx, "Go!", banner, 72, MINT);
      } else if (scene.seat?.timeTicks) label(ctx, ordinal(scene.seat.place), banner, 64, INK.you);
    },
  };
}

function drawNames(ctx: Ctx, scene: Scene<Platformer>, frame: Frame): void {
  const { you } = scene;
  const placed: { x: number; y: number }[] = [];
  for (const runner of scene.all("runner").sort((a, b) => Number(b === you) - Number(a === you))) {
    if (runner.respawnTicks > 0) continue;
    const colour = seatColour(runner.owner, scene.seat);
    const head = frame.toScreen({ x: runner.x, y: runner.y - HALF_HEIGHT - 6 });
    const spot = { x: head.x, y: head.y - 9 };
    // In a pack, names on top of one another could not be read.
    if (!placed.some(({ x, y }) => Math.abs(x - spot.x) < 44 && Math.abs(y - spot.y) < 14)) {
      placed.push(spot);
      label(ctx, runner === you ? "▼" : (runner.owner?.name ?? ""), spot, 12, colour);
    }
    const near = you && Math.hypot(runner.x - you.x, runner.y - you.y) < THREAT_PX;
    if (near && runner !== you) markIfOffScreen(ctx, frame, runner, colour);
  }
}
