import type { SpaceWar } from "../../../src/games/spacewar/fields.ts";
import { centreOf, fly, planetNear } from "../../../src/games/spacewar/space.ts";
import { isArmed } from "../../../src/games/spacewar/weapons.ts";
import type { Avatar, Entity } from "../../../src/sim/index.ts";
import {
  type Camera,
  disc,
  type Frame,
  INK,
  line,
  type Painter,
  type Scene,
  seatColour,
} from "../../kit/index.ts";
import { type Ctx, drawShip, ring, SHIELD, TAU } from "./art.ts";
import { drawBackdrop } from "./backdrop.ts";
import { framing, keepingInView } from "./camera.ts";
import { Effects } from "./effects.ts";
import { drawMarkers, drawNames, drawNotice, drawRadar } from "./instruments.ts";

const PATH_SECONDS = 6;
const PATH_DOT_TICKS = 4;
const TRAIL_TICKS = 3;

export function painter(): Painter<SpaceWar> {
  const effects = new Effects();
  let camera: Camera | undefined;
  let followed: number | undefined;
  return {
    camera({ focus, level, config, phase }, screen) {
      const smallest = 2 * Math.min(...Object.values(config.ships).map(({ radius }) => radius));
      // A new ship starts in the middle. With none, the camera stays on the wreck.
      const fresh = focus && focus.id !== followed ? focus : undefined;
      const kept = phase === "waiting" ? undefined : camera;
      followed = focus?.id;
      camera = framing(fresh ?? kept ?? centreOf(level), screen, smallest);
      if (focus) camera = keepingInView(camera, focus, screen);
      return camera;
    },

    draw(ctx, scene, frame) {
      if (!camera) return;
      effects.update(scene, frame);
      drawBackdrop(ctx, scene, camera, frame);
      if (!frame.calm) ctx.translate(effects.shake.x, effects.shake.y);
      if (scene.focus) drawPath(ctx, scene, scene.focus);
      effects.draw(ctx, frame);
      ctx.lineCap = "round";
      for (const shot of scene.all("shot")) drawShot(ctx, scene, shot, frame);
      for (const ship of scene.all("ship"))
        drawShielded(ctx, scene, ship, effects.flashOf(ship), frame);
    },

    overlay(ctx, scene, frame) {
      if (!camera || scene.phase === "waiting" || scene.phase === "results") return;
      drawNames(ctx, scene, frame);
      drawRadar(ctx, scene, camera, frame);
      drawMarkers(ctx, scene, frame);
      drawNotice(ctx, scene, frame, effects.news);
    },
  };
}

/** Where a ship near a planet will coast to, in red if that is into the ground. */
function drawPath(ctx: Ctx, scene: Scene<SpaceWar>, ship: Avatar<SpaceWar>): void {
  if (!planetNear(ship, scene.level)) return;
  const { radius } = scene.config.ships[ship.model];
  const body = { x: ship.x, y: ship.y, vx: ship.vx, vy: ship.vy };
  const ticks = PATH_SECONDS * scene.tickRate;
  const dots = [];
  let crashes = false;
  for (let tick = 1; tick <= ticks && !crashes; tick++) {
    crashes = fly(body, radius, scene.level.fastest.ship, scene) !== undefined;
    if (tick % PATH_DOT_TICKS === 0) dots.push({ x: body.x, y: body.y, left: 1 - tick / ticks });
  }
  for (const dot of dots) {
    ctx.globalAlpha = crashes ? 0.8 : 0.1 + 0.5 * dot.left;
    disc(ctx, dot, 2.5, crashes ? INK.danger : INK.text);
  }
  ctx.globalAlpha = 1;
  if (crashes) ring(ctx, body, 12, 3, INK.danger);
}

function drawShot(
  ctx: Ctx,
  scene: Scene<SpaceWar>,
  shot: Entity<SpaceWar, "shot">,
  frame: Frame,
): void {
  const { astern, hitRadius } = scene.config.weapons[shot.weapon];
  const yours = scene.seat !== undefined && shot.owner?.id === scene.seat.id;
  const colour = yours ? INK.you : INK.danger;
  const tick = scene.tickOf(shot);
  const armed = isArmed(shot, scene.config, tick);
  ctx.globalAlpha = armed ? 1 : 0.5;
  if (astern) {
    if (armed) disc(ctx, shot, hitRadius, `${colour}14`);
    if (armed) ring(ctx, shot, hitRadius, 1.5, `${colour}70`);
    for (let spike = 0; spike < 3; spike++) {
      const angle = (spike * TAU) / 6 + (frame.calm ? 0 : tick / 20);
      const [dx, dy] = [12 * Math.cos(angle), 12 * Math.sin(angle)];
      line(
        ctx,
        { x: shot.x - dx, y: shot.y - dy },
        { x: shot.x + dx, y: shot.y + dy },
        2.5,
        colour,
      );
    }
  } else {
    const ticks = Math.min(TRAIL_TICKS, Math.max(0, tick - shot.firedAt));
    const tail = { x: shot.x - shot.vx * ticks, y: shot.y - shot.vy * ticks };
    line(ctx, tail, shot, hitRadius, `${colour}45`);
  }
  const size = astern ? 7 : hitRadius * 0.8;
  disc(ctx, shot, size, colour);
  // Like the ships: yours are solid, and others' hollow.
  if (!yours) disc(ctx, shot, size * 0.45, INK.night);
  ctx.globalAlpha = 1;
}

function drawShielded(
  ctx: Ctx,
  scene: Scene<SpaceWar>,
  ship: Avatar<SpaceWar>,
  flash: number,
  frame: Frame,
): void {
  const { x, y, heading, model, thrust } = ship;
  const { radius, shield } = scene.config.ships[model];
  const hull = Object.keys(scene.config.ships).indexOf(model);
  const flame = thrust ? 1.2 + (frame.calm ? 0 : 0.5 * Math.random()) : 0;
  const colour = seatColour(ship.owner, scene.seat);
  drawShip(ctx, { x, y, radius, heading, hull, colour, flame });
  const share = ship.shield / shield;
  ctx.globalAlpha = 0.35 + 0.65 * flash;
  ring(ctx, ship, radius * 1.45, 2.5 + 3 * flash, share < 0.35 ? INK.danger : SHIELD, share);
  ctx.globalAlpha = frame.calm ? 0 : 0.5 * flash;
  if (flash > 0) disc(ctx, ship, radius * 1.45, SHIELD);
  ctx.globalAlpha = 1;
}
