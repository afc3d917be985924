import type { Arena } from "../../../src/games/arena/fields.ts";
import { BEAM_MS } from "../../../src/games/arena/weapons.ts";
import type { Point } from "../../../src/sim/index.ts";
import {
  disc,
  type Frame,
  fitOrFollow,
  INK,
  label,
  line,
  markIfOffScreen,
  type Painter,
  Particles,
  type Scene,
  seatColour,
} from "../../kit/index.ts";

type Ctx = CanvasRenderingContext2D;

const MARGIN_PX = 16;
/** On a screen narrower than this, the camera follows so that characters stay this large. */
const SMALL_SCREEN_PX = 500;
const MIN_AVATAR_CSS_PX = 20;
const GRID_PX = 50;
const TRAIL_PX = 40;
const PICKUP = "#9be564";
const SPENT = "#4b5390";
const NEON = "#6d5cff";

export function painter(): Painter<Arena> {
  const particles = new Particles();
  /** The tick at which each character's flash ends. */
  const flashes = new Map<number, number>();
  return {
    camera({ level: { width, height }, focus, config }, screen) {
      const area = {
        x: width / 2,
        y: height / 2,
        width: width + 2 * MARGIN_PX,
        height: height + 2 * MARGIN_PX,
      };
      const smallest = Math.min(...Object.values(config.characters).map(({ sizePx }) => sizePx));
      const small = Math.min(screen.width, screen.height) < SMALL_SCREEN_PX;
      return fitOrFollow(area, focus, screen, small ? MIN_AVATAR_CSS_PX / smallest : 0);
    },

    draw(ctx, scene, frame) {
      for (const { name, subject } of scene.events) {
        if (!subject) continue;
        const sparks = { count: 5, colour: INK.faint, speed: 90, lifeMs: 220, size: 2 };
        if (name === "ricochet") particles.burst(subject, sparks);
        if (name === "armed")
          particles.burst(subject, { ...sparks, count: 16, colour: INK.text, lifeMs: 400 });
        if (name === "hit") {
          flashes.set(subject.id, scene.tick + (scene.config.hitFlashMs * scene.tickRate) / 1000);
          particles.burst(subject, {
            count: 14,
            colour: INK.danger,
            speed: 180,
            lifeMs: 350,
            size: 3,
          });
        }
      }
      for (const [id, endsAt] of flashes) if (scene.tick >= endsAt) flashes.delete(id);
      drawLevel(ctx, scene);
      drawPickups(ctx, scene, frame);
      drawShots(ctx, scene);
      drawCharacters(ctx, scene, flashes);
      particles.draw(ctx, frame);
    },

    overlay(ctx, scene, frame) {
      for (const { x, y, weapon, readyAt } of scene.all("pickup")) {
        if (readyAt > scene.tick) continue;
        const foot = frame.toScreen({ x, y: y + scene.config.pickups.sizePx / 2 });
        label(ctx, scene.config.weapons[weapon].name, { x: foot.x, y: foot.y + 14 }, 11, PICKUP);
      }
      for (const { x, y, owner, character } of scene.all("character")) {
        const top = frame.toScreen({ x, y: y - scene.config.characters[character].sizePx / 2 });
        const colour = seatColour(owner, scene.seat);
        // Under the character where there is no room above it.
        label(
          ctx,
          owner?.name ?? "",
          { x: top.x, y: top.y + (top.y >= 0 && top.y < 24 ? 32 : -14) },
          12,
          colour,
        );
        markIfOffScreen(ctx, frame, { x, y }, colour);
      }
    },
  };
}

function drawLevel(ctx: Ctx, { level: { width, height, walls } }: Scene<Arena>): void {
  ctx.fillStyle = "#1b2040";
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = "#272d58";
  for (let x = GRID_PX; x < width; x += GRID_PX) ctx.fillRect(x, 0, 1.5, height);
  for (let y = GRID_PX; y < height; y += GRID_PX) ctx.fillRect(0, y, width, 1.5);
  // A glow from a few wide strokes, since shadowBlur is slow on phones.
  ctx.lineJoin = "round";
  ctx.strokeStyle = `${NEON}38`;
  for (const glow of [18, 11, 6]) {
    ctx.lineWidth = glow;
    ctx.strokeRect(-1, -1, width + 2, height + 2);
    for (const { x, y, w, h } of walls) ctx.strokeRect(x, y, w, h);
  }
  ctx.lineWidth = 2;
  ctx.strokeStyle = "#b9b1ff";
  ctx.strokeRect(-1, -1, width + 2, height + 2);
  ctx.fillStyle = INK.text;
  for (const { x, y, w, h } of walls) ctx.fillRect(x, y, w, h);
}

function drawPickups(ctx: Ctx, scene: Scene<Arena>, { calm }: Frame): void {
  const { pickups, weapons } = scene.config;
  for (const pickup of scene.all("pickup")) {
    const radius = pickups.sizePx / 2;
    const waitMs = ((pickup.readyAt - scene.tick) * 1000) / scene.tickRate;
    const share = 1 - Math.max(0, waitMs) / pickups.respawnMs;
    const ready = share >= 1;
    if (ready)
      disc(ctx, pickup, radius + 6 + (calm ? 0 : 2 * Math.sin(scene.tick / 10)), `${PICKUP}33`);
    ctx.beginPath();
    ctx.arc(pickup.x, pickup.y, radius, -Math.PI / 2, (Math.max(0, share) * 2 - 0.5) * Math.PI);
    ctx.lineWidth = 2;
    ctx.strokeStyle = ready ? PICKUP : SPENT;
    ctx.stroke();
    label(ctx, weapons[pickup.weapon].name[0], pickup, 14, ready ? PICKUP : SPENT);
  }
}

function along({ x, y, angle }: Point & { angle: number }, distance: number): Point {
  return { x: x + Math.cos(angle) * distance, y: y + Math.sin(angle) * distance };
}

function drawShots(ctx: Ctx, scene: Scene<Arena>): void {
  const size = scene.config.bulletSizePx;
  ctx.lineCap = "round";
  for (const beam of scene.all("beam")) {
    const ageMs = ((scene.tickOf(beam) - beam.firedAt) * 1000) / scene.tickRate;
    ctx.globalAlpha = Math.max(0, 1 - ageMs / BEAM_MS);
    line(ctx, beam, along(beam, beam.length), 6, seatColour(beam.owner, scene.seat));
    line(ctx, beam, along(beam, beam.length), 2, INK.text);
  }
  for (const bullet of scene.all("bullet")) {
    const colour = seatColour(bullet.owner, scene.seat);
    ctx.globalAlpha = 0.25;
    line(ctx, along(bullet, -TRAIL_PX), bullet, size * 0.6, colour);
    ctx.globalAlpha = 1;
    // Yours are round and others' square, so that the difference is more than one of colour.
    if (colour === INK.you) disc(ctx, bullet, size / 2 + 0.5, colour);
    else {
      ctx.fillStyle = colour;
      ctx.fillRect(bullet.x - size / 2, bullet.y - size / 2, size, size);
    }
  }
  ctx.globalAlpha = 1;
}

function drawCharacters(ctx: Ctx, scene: Scene<Arena>, flashes: ReadonlyMap<number, number>): void {
  for (const character of scene.all("character")) {
    const { id, x, y, vx, vy, owner } = character;
    const size = scene.config.characters[character.character].sizePx;
    if (character === scene.you) disc(ctx, character, size * 1.15, `${INK.you}30`);
    ctx.fillStyle = flashes.has(id) ? INK.danger : seatColour(owner, scene.seat);
    ctx.beginPath();
    ctx.roundRect(x - size / 2, y - size / 2, size, size, 3);
    ctx.fill();
    // Eyes, which look the way that it is going.
    ctx.fillStyle = INK.night;
    for (const side of [-1, 1]) {
      ctx.fillRect(x + side * size * 0.18 - 1.5 + vx / 2, y - 3.5 + vy / 2, 3, 5);
    }
  }
}
