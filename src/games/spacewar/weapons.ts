import {
  type Avatar,
  type Controls,
  clamp,
  cos,
  type Entity,
  type KindRules,
  length,
  type Surroundings,
  sin,
} from "../../sim/index.ts";
import type { Config, Slot, Weapon } from "./config.ts";
import { MAX_KNOCK, type SpaceWar, TICK_RATE } from "./fields.ts";
import { fly } from "./space.ts";

type Ship = Avatar<SpaceWar>;

const FULL_AT = { primary: "primaryFullAt", secondary: "secondaryFullAt" } as const;
const READY_AT = { primary: "primaryReadyAt", secondary: "secondaryReadyAt" } as const;

function ticksOf(ms: number): number {
  return Math.round((ms * TICK_RATE) / 1000);
}

export function weaponIn(slot: Slot, { model }: { model: string }, config: Config): Weapon {
  return config.weapons[config.ships[model][slot]];
}

/** Shots in the rack. The fraction is how far the next has been reloaded. */
export function ammoIn(slot: Slot, me: Ship, config: Config, tick: number): number {
  const { ammo, reloadMs } = weaponIn(slot, me, config);
  return ammo - Math.max(0, me[FULL_AT[slot]] - tick) / ticksOf(reloadMs);
}

export function isArmed(
  { weapon, firedAt }: { weapon: string; firedAt: number },
  config: Config,
  tick: number,
): boolean {
  return tick - firedAt >= ticksOf(config.weapons[weapon].armingMs);
}

export function fire(slot: Slot, me: Ship, world: Controls<SpaceWar>): void {
  const { config, level, tick, dt } = world;
  if (tick < me[READY_AT[slot]] || ammoIn(slot, me, config, tick) < 1) return;
  const { radius, [slot]: weapon } = config.ships[me.model];
  const { astern, speed, cooldownMs, reloadMs } = config.weapons[weapon];
  const way = astern ? -1 : 1;
  const [dx, dy] = [way * cos(me.heading), way * sin(me.heading)];
  world.add("shot", {
    x: clamp(me.x + dx * radius, 0, level.size),
    y: clamp(me.y + dy * radius, 0, level.size),
    vx: me.vx + dx * speed * dt,
    vy: me.vy + dy * speed * dt,
    weapon,
    firedAt: tick,
  });
  me[READY_AT[slot]] = tick + ticksOf(cooldownMs);
  me[FULL_AT[slot]] = Math.max(me[FULL_AT[slot]], tick) + ticksOf(reloadMs);
}

export const shot: KindRules<SpaceWar, "shot"> = {
  radius: ({ weapon }, { config }) => config.weapons[weapon].hitRadius,
  // Above the fastest shot that a config allows, so that none is taken to have jumped.
  snapDistance: 200,
  move(me, world) {
    if (world.tick - me.firedAt >= ticksOf(world.config.weapons[me.weapon].lifetimeMs)) {
      world.remove(me);
    } else if (fly(me, 0, world.level.fastest.shot, world)) {
      world.emit("grounded", me);
      world.remove(me);
    } else {
      const { x, y } = me;
      if (Math.min(x, y) <= 0 || Math.max(x, y) >= world.level.size) world.remove(me);
    }
  },
};

export function strike(
  victim: Ship,
  shot: Entity<SpaceWar, "shot">,
  world: Surroundings<SpaceWar>,
): void {
  const { config, tick, dt } = world;
  if (world.phase !== "playing" || !isArmed(shot, config, tick)) return;
  if (!config.ownShotsHurt && shot.owner === victim.owner) return;
  const { damage, impact } = config.weapons[shot.weapon];
  // Away from where the shot was a tick ago, since by now it may be past the ship's centre.
  const dx = victim.x - victim.vx - (shot.x - shot.vx);
  const dy = victim.y - victim.vy - (shot.y - shot.vy);
  const push = (impact * dt) / (length(dx, dy) || 1);
  victim.knockX = clamp(victim.knockX + dx * push, -MAX_KNOCK, MAX_KNOCK);
  victim.knockY = clamp(victim.knockY + dy * push, -MAX_KNOCK, MAX_KNOCK);
  victim.shield = Math.max(0, victim.shield - damage);
  victim.hitBy = shot.owner?.id ?? 0;
  victim.hitAt = tick;
  world.emit("hit", victim);
  world.remove(shot);
}
