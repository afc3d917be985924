import { loadConfig, schema } from "../../sim/index.ts";
import json from "./config.json" with { type: "json" };

const { adjustable, checked, group, list, number, table, text, toggle, whole } = schema;

/** One ship's two weapons must fit in the ids that the engine keeps for an avatar's shots. */
const MAX_IN_FLIGHT = 120;

const weapon = group({
  name: text(),
  /** Leaves by the tail, not the nose. */
  astern: toggle(),
  /** On top of the ship's own velocity. */
  speed: number(0, 1500, "units/s"),
  hitRadius: number(1, 200, "units"),
  /** The change in the victim's velocity. */
  impact: number(0, 1000, "units/s"),
  damage: whole(0, 1000, "shield points"),
  armingMs: whole(0, 10_000, "ms"),
  lifetimeMs: whole(100, 60_000, "ms"),
  cooldownMs: whole(50, 10_000, "ms"),
  ammo: whole(1, 99, "shots"),
  /** To get one shot back. */
  reloadMs: whole(100, 600_000, "ms"),
});

const ship = group({
  name: text(),
  topSpeed: number(30, 1500, "units/s"),
  acceleration: number(10, 3000, "units/s²"),
  turnDegreesPerSecond: number(20, 720, "degrees/s"),
  shield: whole(1, 1000, "shield points"),
  radius: number(10, 60, "units"),
  primary: text(),
  secondary: text(),
});

const planet = group({
  x: whole(0, 40_000, "units"),
  y: whole(0, 40_000, "units"),
  radius: whole(60, 1000, "units"),
  gravity: number(0, 3000, "units/s² at the surface"),
});

const level = group({
  name: text(),
  /** With respawns, no closing boundary, and the numbers under `galaxy`. */
  endless: toggle(),
  size: whole(2000, 40_000, "units"),
  planets: list(planet, 0, 16),
});

const shape = group({
  seats: adjustable("Seats in a match", whole(2, 16, "players")),
  bots: whole(0, 15, "bots"),
  framesPerSecond: whole(10, 30, "frames/s"),
  countdownMs: whole(0, 30_000, "ms"),
  gravityPercent: adjustable("Gravity", whole(0, 200, "%")),
  ownShotsHurt: adjustable("Your own shots can hit you", toggle()),
  spawnClearanceUnits: whole(0, 400, "units"),
  closing: group({
    afterSeconds: adjustable("Boundary starts closing after", whole(0, 600, "s")),
    takesSeconds: whole(5, 600, "s"),
    drainPerSecond: whole(1, 1000, "shield points/s"),
  }),
  /** Not adjustable, because these are how an owner caps what a room may cost. */
  galaxy: group({
    ships: whole(2, 2000, "ships"),
    humans: whole(1, 2000, "players"),
    bots: whole(0, 1999, "bots"),
    respawnMs: whole(0, 30_000, "ms"),
  }),
  interest: group({
    halfWidth: whole(200, 5000, "units"),
    halfHeight: whole(200, 5000, "units"),
    maxEntities: whole(10, 1000, "entities"),
  }),
  radar: group({ cells: whole(2, 24, "cells a side"), everyMs: whole(500, 60_000, "ms") }),
  weapons: table(weapon),
  ships: table(ship),
  levels: table(level),
});

export type Config = schema.Infer<typeof shape>;
export type Level = Config["levels"][string] & {
  /** The most that any ship's velocity can be, and any shot's, in units a tick. */
  readonly fastest: { readonly ship: number; readonly shot: number };
};
export type Planet = Level["planets"][number];
export type Weapon = Config["weapons"][string];

export const SLOTS = ["primary", "secondary"] as const;
export type Slot = (typeof SLOTS)[number];

function crossCheck({ weapons, ships, levels }: Config): string | undefined {
  for (const [id, { armingMs, lifetimeMs, cooldownMs }] of Object.entries(weapons)) {
    if (armingMs >= lifetimeMs) return `weapons.${id}.armingMs must be less than its lifetimeMs`;
    if (lifetimeMs > MAX_IN_FLIGHT * cooldownMs)
      return `weapons.${id}.lifetimeMs must be at most ${MAX_IN_FLIGHT} times its cooldownMs`;
  }
  for (const [id, ship] of Object.entries(ships)) {
    const slot = SLOTS.find((slot) => !Object.hasOwn(weapons, ship[slot]));
    if (slot) return `ships.${id}.${slot} must be one of ${Object.keys(weapons).join(", ")}`;
  }
  for (const [id, { planets, size }] of Object.entries(levels)) {
    const stray = planets.findIndex(({ x, y }) => x > size || y > size);
    if (stray >= 0)
      return `levels.${id}.planets.${stray} must lie inside the level's ${size} × ${size}`;
  }
  return undefined;
}

export const config = loadConfig(checked(shape, crossCheck), json);
