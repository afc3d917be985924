import type { Soccer } from "../../../src/games/soccer/fields.ts";
import { goalOf, rivalsOf } from "../../../src/games/soccer/pitch.ts";
import { isLinedUp, isSprinting } from "../../../src/games/soccer/players.ts";
import { type Avatar, angleTo, clamp, type Point } from "../../../src/sim/index.ts";
import {
  type Frame,
  INK,
  label,
  line,
  markIfOffScreen,
  type Painter,
  Particles,
  type Scene,
} from "../../kit/index.ts";
import { type CameraMode, cameraFor } from "./camera.ts";
import { DrawnBall } from "./drawn-ball.ts";
import { drawBall, drawPlayer, STRIPS } from "./figures.ts";
import { drawStadium } from "./stadium.ts";

type Ctx = CanvasRenderingContext2D;

const AIM_PX = 150;
const POP_MS = 220;
/** From the tip of the pointer back to the ball that it carries. */
const POINTER_PX = 22;

export function painter(mode: () => CameraMode): Painter<Soccer> {
  const particles = new Particles();
  const ball = new DrawnBall();
  return {
    camera: (scene, screen) => cameraFor(scene, screen, mode()),

    draw(ctx, scene, frame) {
      const { config, globals, tick, you } = scene;
      const before = ball.place;
      ball.update(scene, frame.elapsedMs);
      if (ball.place) scatter(particles, scene, ball.place);

      const cheering = globals.lineUpAt === 0 ? undefined : rivalsOf(globals.kickers);
      drawStadium(ctx, config.pitch, cheering, frame.calm ? 0.5 : 0.55 + 0.45 * Math.sin(tick / 4));
      ctx.lineCap = "round";
      if (you) drawGuides(ctx, you, scene);
      for (const player of scene.all("player")) {
        const { x, y, vx, vy, radius } = player;
        const pace = scene.phase === "playing" ? Math.min(1, Math.hypot(vx, vy) / 2) : 0;
        if (pace > 0 && isSprinting(player, scene)) {
          line(ctx, player, { x: x - vx * 7, y: y - vy * 7 }, radius * 1.5, "#ffffff26");
        }
        drawPlayer(ctx, player, pace * Math.sin(tick / 3 + player.id), player === you);
      }
      if (ball.place) {
        const { radiusPx } = config.ball;
        if (before && !isLinedUp(scene)) drawTrail(ctx, before, ball.place, radiusPx, frame);
        // At a third of its true rate of turn, which a screen could not show without strobing.
        drawBall(ctx, ball.place, radiusPx, ball.heading, ball.rolledPx / radiusPx / 3);
      }
      particles.draw(ctx, frame);
    },

    overlay(ctx, scene, frame) {
      for (const player of scene.all("player")) {
        if (player === scene.you) continue;
        const { x, y } = frame.toScreen(player);
        // Below the player, unless it would hide the ball there.
        const side = player.hasBall && ball.place && frame.toScreen(ball.place).y > y ? -1 : 1;
        const place = { x, y: y + side * (player.radius * frame.scale + 11) };
        label(ctx, player.owner?.name ?? "", place, 12, STRIPS[player.team].text);
      }
      if (scene.phase !== "playing") return;
      if (ball.place) pointToBall(ctx, ball.place, frame);
      announce(ctx, scene, frame);
    },
  };
}

function scatter(particles: Particles, scene: Scene<Soccer>, ball: Point): void {
  const turf = { count: 7, colour: "#b8f5c8", speed: 110, lifeMs: 260, size: 3 };
  for (const event of scene.events) {
    if (event.name === "kick" || event.name === "bounce") particles.burst(ball, turf);
    if (event.name === "steal") particles.burst(ball, { ...turf, count: 12, colour: INK.text });
    if (event.name !== "goal") continue;
    for (const colour of [STRIPS[event.values.team].colour, INK.text]) {
      const confetti = { count: 70, colour, speed: 380, lifeMs: 1700, size: 7 };
      particles.burst(ball, confetti);
      // The goal may be off the screen of a player who has every reason to cheer.
      if (scene.you?.team === event.values.team) particles.burst(scene.you, confetti);
    }
  }
}

/** A chevron that points to the goal to attack and, with the ball, the line that a kick would take. */
function drawGuides(ctx: Ctx, you: Avatar<Soccer>, { config }: Scene<Soccer>): void {
  const at = (angle: number, reach: number): Point => ({
    x: you.x + Math.cos(angle) * reach,
    y: you.y + Math.sin(angle) * reach,
  });
  const goalward = angleTo(you, goalOf(rivalsOf(you.team), config.pitch));
  const orbit = config.player.restedRadiusPx + 2 * config.ball.radiusPx + 10;
  for (const side of [-0.17, 0.17]) {
    line(ctx, at(goalward + side, orbit), at(goalward, orbit + 8), 3, INK.you);
  }
  if (!you.hasBall) return;
  ctx.setLineDash([2, 11]);
  line(ctx, at(you.angle, orbit + 20), at(you.angle, orbit + AIM_PX), 3, "#ffffff99");
  ctx.setLineDash([]);
}

function drawTrail(ctx: Ctx, before: Point, now: Point, radius: number, frame: Frame): void {
  const stretch = 70 / Math.max(frame.elapsedMs, 1);
  const [dx, dy] = [(before.x - now.x) * stretch, (before.y - now.y) * stretch];
  if (Math.hypot(dx, dy) < 2 * radius) return;
  line(ctx, now, { x: now.x + dx, y: now.y + dy }, radius * 1.4, "#ffffff38");
}

function pointToBall(ctx: Ctx, ball: Point, frame: Frame): void {
  const mark = markIfOffScreen(ctx, frame, ball, INK.text);
  if (!mark) return;
  const { x, y, angle } = mark;
  drawBall(ctx, { x: x - Math.cos(angle) * POINTER_PX, y: y - Math.sin(angle) * POINTER_PX }, 9);
}

function announce(ctx: Ctx, scene: Scene<Soccer>, frame: Frame): void {
  const { globals, config, tick, tickRate } = scene;
  const [x, y] = [frame.width / 2, frame.height * 0.33];
  if (isLinedUp(scene)) {
    const { name, text } = STRIPS[globals.kickers];
    label(ctx, `${name} to kick off`, { x, y }, 28, text);
  }
  if (globals.lineUpAt === 0) return;
  const team = rivalsOf(globals.kickers);
  const scorer = scene.seats.find(({ id }) => id === globals.scorer);
  const sinceMs = config.celebrationMs - ((globals.lineUpAt - tick) * 1000) / tickRate;
  // Timed from a little after the goal, which is when most will hear of it.
  const pop = frame.calm ? 1 : clamp(sinceMs / POP_MS - 0.5, 0.3, 1);
  const size = Math.min(96, frame.width / 5, frame.height / 6);
  ctx.fillStyle = `${INK.night}80`;
  ctx.fillRect(0, y - size * 0.7, frame.width, size * 1.3 + 34);
  label(ctx, "GOAL!", { x, y }, size * pop, STRIPS[team].text);
  const credit = scorer?.team === team ? scorer.name : scorer && `Own goal by ${scorer.name}`;
  label(ctx, credit ?? STRIPS[team].name, { x, y: y + size * 0.6 + 10 }, 20, INK.text);
}
