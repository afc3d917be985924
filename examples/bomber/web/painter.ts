import { clamp, type Point } from "edgecade";
import {
  type Frame,
  fitOrFollow,
  INK,
  label,
  type Painter,
  Particles,
  type Scene,
  seatColour,
  spriteSheet,
  tilemap,
} from "edgecade/draw";
import art from "../dist/maps/garden.art.ts";
import map from "../dist/maps/garden.ts";
import { type Bomber, POWERS } from "../src/fields.ts";
import {
  blastOf,
  FALL_TICKS,
  FLAME_TICKS,
  FUSE_TICKS,
  HURRY_TICKS,
  SPIRAL,
  savedTile,
  type Tile,
  tileAt,
} from "../src/maze.ts";
import { drawBomb, drawBomber, drawFlames, oval } from "./figures.ts";
import powersUrl from "./powers.png";

type Context = CanvasRenderingContext2D;

export const garden = tilemap(art);
export const powers = spriteSheet(powersUrl, { w: 128, h: 128 });

const CENTRE = { x: (map.width - 1) / 2, y: (map.height - 1) / 2 };
const SMALLEST_CELL_PX = 20;
const SHAKE_MS = 220;

export function painter(): Painter<Bomber> {
  const particles = new Particles();
  const facings = new WeakMap<object, Point>();
  let shakeMs = 0;

  function react(scene: Scene<Bomber>): void {
    for (const { name, subject } of scene.events) {
      if (!subject) continue;
      const burst = (at: Point, colour: string, count: number, speed: number): void =>
        particles.burst(at, { colour, count, speed, lifeMs: 650, size: 0.13 });
      if (name === "collected") burst(subject, INK.text, 12, 1.8);
      if (name === "out") burst(subject, seatColour(subject.owner, scene.seat), 50, 3.5);
      if (name !== "blast" || subject.kind !== "bomb") continue;
      shakeMs = SHAKE_MS;
      for (const cell of blastOf(scene.globals.maze, subject)) {
        const crate = tileAt(scene.globals.maze, cell, subject.blowsAt) === "crate";
        burst(cell, crate ? "#b97a3c" : "#ffd98a", crate ? 14 : 3, 2.4);
      }
    }
  }

  function drawBombers(ctx: Context, scene: Scene<Bomber>, { calm, scale }: Frame): void {
    for (const bomber of scene.all("bomber").sort((a, b) => a.y - b.y)) {
      const { x, y, dx, dy, owner } = bomber;
      const walking = dx !== 0 || dy !== 0;
      if (walking) facings.set(bomber, { x: dx, y: dy });
      const won = owner?.id === scene.globals.winner;
      const colour = seatColour(owner, scene.seat);
      drawBomber(ctx, bomber, {
        colour,
        facing: (!won && facings.get(bomber)) || { x: 0, y: 1 },
        stride: walking ? Math.sin(scene.tick * 0.4) : 0,
        hop: won && !calm ? 0.3 * Math.abs(Math.sin(scene.tick * 0.15)) : 0,
      });
      if (scene.phase !== "countdown" || !owner) continue;
      ctx.save();
      ctx.translate(x, y - 0.95);
      ctx.scale(1 / scale, 1 / scale);
      ctx.translate(Math.sign(CENTRE.x - x) * (bomber === scene.you ? 0 : 16), 0);
      label(ctx, bomber === scene.you ? "You" : owner.name, { x: 0, y: 0 }, 14, colour);
      ctx.restore();
    }
  }

  return {
    camera: (scene, screen) =>
      fitOrFollow(
        { ...CENTRE, width: map.width - 1, height: map.height - 0.6 },
        scene.focus,
        screen,
        SMALLEST_CELL_PX,
      ),
    draw(ctx, scene, frame) {
      const { tick, globals, seat } = scene;
      react(scene);
      shakeMs = frame.calm ? 0 : Math.max(0, shakeMs - frame.elapsedMs);
      const shake = (0.06 * shakeMs) / SHAKE_MS;
      ctx.translate(shake * Math.sin(shakeMs * 0.11), shake * Math.cos(shakeMs * 0.17));

      drawMaze(ctx, (x, y) =>
        scene.phase === "waiting" ? savedTile(x, y) : tileAt(globals.maze, { x, y }, tick),
      );
      for (const prize of scene.all("prize")) {
        if (tileAt(globals.maze, prize, tick) !== "floor") continue;
        const bob = frame.calm ? 0 : 0.04 * Math.sin(tick * 0.09 + prize.x);
        oval(ctx, prize.x, prize.y + 0.36, 0.3, 0.09, "#0004");
        powers.draw(
          ctx,
          POWERS.indexOf(prize.power),
          { x: prize.x, y: prize.y - 0.05 + bob },
          { width: 0.86 },
        );
      }
      const bombs = scene.all("bomb");
      for (const bomb of bombs.filter(({ blowsAt }) => tick < blowsAt)) {
        const spent = clamp(1 - (bomb.blowsAt - tick) / FUSE_TICKS, 0, 1);
        drawBomb(ctx, bomb, seatColour(bomb.owner, seat), spent, frame.calm);
      }
      drawFlames(
        ctx,
        bombs
          .filter(({ blowsAt }) => tick >= blowsAt)
          .map((bomb) => ({
            centre: bomb,
            cells: blastOf(globals.maze, bomb),
            age: (tick - bomb.blowsAt) / FLAME_TICKS,
          })),
      );
      drawFalling(ctx, scene);
      drawBombers(ctx, scene, frame);
      particles.draw(ctx, frame);
    },
    overlay(ctx, scene, frame) {
      const text = banner(scene);
      if (!text) return;
      const size = clamp(frame.width / (text.length * 0.65), 12, 44);
      const middle = frame.toScreen(CENTRE);
      ctx.fillStyle = `${INK.night}b0`;
      ctx.fillRect(0, middle.y - size, frame.width, 2 * size);
      label(ctx, text, { x: frame.width / 2, y: middle.y }, size, INK.text);
    },
  };
}

function drawMaze(ctx: Context, get: (x: number, y: number) => Tile): void {
  const { tileWidth: size } = map;
  ctx.save();
  ctx.translate(-0.5, -0.5);
  ctx.scale(1 / size, 1 / size);
  garden.draw(ctx, { layers: ["lawn"] });
  ctx.beginPath();
  for (let y = 0; y < map.height - 1; y++) {
    for (let x = 0; x < map.width - 1; x++)
      if (get(x, y) !== "floor") ctx.rect((x + 0.1) * size, (y + 0.16) * size, size, size);
  }
  ctx.fillStyle = "#0b2a2a55";
  ctx.fill();
  garden.draw(ctx, { layers: ["blocks"], cells: { blocks: { get } } });
  ctx.restore();
}

/** The growing shadow of each wall that is about to land. */
function drawFalling(ctx: Context, { globals: { maze }, tick }: Scene<Bomber>): void {
  for (const { x, y } of SPIRAL) {
    const { becomes, at } = maze.get(x, y);
    if (becomes !== "wall" || tick >= at) continue;
    const size = clamp(1 - (0.7 * (at - tick)) / FALL_TICKS, 0, 1);
    ctx.beginPath();
    ctx.roundRect(x - size / 2, y - size / 2, size, size, 0.1);
    ctx.fillStyle = `${INK.night}b0`;
    ctx.fill();
    ctx.lineWidth = 0.05;
    ctx.strokeStyle = INK.danger;
    ctx.stroke();
  }
}

function banner({
  phase,
  phaseStart,
  tick,
  globals,
  seats,
  seat,
}: Scene<Bomber>): string | undefined {
  if (phase !== "playing") return undefined;
  if (!globals.judged) {
    const hurryTicks = phaseStart + HURRY_TICKS - tick;
    return hurryTicks > 0 && hurryTicks < 60 ? "The walls are closing in!" : undefined;
  }
  const winner = seats.find(({ id }) => id === globals.winner);
  if (!winner) return "Nobody is left";
  return winner.id === seat?.id ? "You take the round!" : `${winner.name} takes the round`;
}
