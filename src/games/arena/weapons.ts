import {
  type Avatar,
  type Controls,
  cos,
  type Entity,
  freeShare,
  type KindRules,
  PI,
  type Seat,
  type Size,
  type Surroundings,
  sin,
  sweep,
  type World,
} from "../../sim/index.ts";
import { sizeOf } from "./characters.ts";
import type { Arena } from "./fields.ts";

export const BEAM_MS = 250;
export const RAY: Size = { w: 0, h: 0 };

export function fire(me: Avatar<Arena>, aim: number, world: Controls<Arena>): void {
  const { config, level, tick } = world;
  const { instant, shots, spreadDegrees, cooldownMs } = config.weapons[me.weapon];
  const { x, y } = me;
  for (let shot = 0; shot < shots; shot++) {
    const angle = aim + (shots > 1 ? shot / (shots - 1) - 0.5 : 0) * ((spreadDegrees * PI) / 180);
    if (instant) {
      const beam = world.add("beam", { x, y, angle, firedAt: tick });
      const far = level.width + level.height;
      beam.length =
        far * freeShare(me, RAY, cos(beam.angle) * far, sin(beam.angle) * far, level.solids);
    } else {
      world.add("bullet", { x, y, angle, weapon: me.weapon });
    }
  }
  me.readyAt = tick + world.ticks(cooldownMs);
  if (me.ammo > 0 && --me.ammo === 0) me.weapon = config.characters[me.character].weapon;
}

function bulletSize(_: unknown, { config }: Surroundings<Arena>): Size {
  return { w: config.bulletSizePx, h: config.bulletSizePx };
}

export const bullet: KindRules<Arena, "bullet"> = {
  box: bulletSize,
  snapDistance: 200,
  move(shot, world) {
    // It rests at the wall for one tick, so that whoever it passed on the way there is still hit.
    if (shot.spent) {
      world.emit("ricochet", shot);
      world.remove(shot);
      return;
    }
    const speed = world.config.weapons[shot.weapon].speedPxPerSecond * world.dt;
    const dx = cos(shot.angle) * speed;
    const dy = sin(shot.angle) * speed;
    const share = freeShare(shot, bulletSize(shot, world), dx, dy, world.level.solids);
    shot.x += dx * share;
    shot.y += dy * share;
    shot.spent = share < 1;
  },
  touch: {
    character(shot, victim, world) {
      if (shot.victim !== 0 || victim.owner === shot.owner) return;
      shot.victim = victim.id;
      // Spent as well, so that the victim's own client stops it without waiting to be told.
      shot.spent = true;
      world.emit("hit", victim);
    },
  },
};

export const beam: KindRules<Arena, "beam"> = {
  move(shot, world) {
    if (world.tick >= shot.firedAt + world.ticks(BEAM_MS)) world.remove(shot);
  },
};

export function judgeShots(world: World<Arena>): void {
  for (const shot of world.all("bullet")) {
    if (shot.victim === 0) continue;
    score(shot.owner, world.get("character", shot.victim));
    world.remove(shot);
  }
  for (const shot of world.all("beam")) {
    if (shot.firedAt === world.tick && shot.owner) judgeBeam(shot, shot.owner, world);
  }
}

/** A beam stops at the first character in its way, wherever its shooter saw them. */
function judgeBeam(shot: Entity<Arena, "beam">, shooter: Seat<Arena>, world: World<Arena>): void {
  const [dx, dy] = [cos(shot.angle) * shot.length, sin(shot.angle) * shot.length];
  let first: { victim: Avatar<Arena>; share: number } | undefined;
  for (const victim of world.all("character")) {
    const seen = victim.owner !== shooter && world.asSeenBy(shooter, victim);
    if (!seen) continue;
    const { w, h } = sizeOf(victim, world);
    const share = sweep(shot, RAY, dx, dy, { x: seen.x - w / 2, y: seen.y - h / 2, w, h });
    if (share !== undefined && (!first || share < first.share)) first = { victim, share };
  }
  if (!first) return;
  shot.length *= first.share;
  score(shooter, first.victim);
  world.emit("hit", first.victim);
}

function score(shooter: Seat<Arena> | undefined, victim: Avatar<Arena> | undefined): void {
  if (shooter) shooter.score += 1;
  if (victim?.owner) victim.owner.score -= 1;
}
