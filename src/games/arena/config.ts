import { loadConfig, schema } from "../../sim/index.ts";
import json from "./config.json" with { type: "json" };

const { adjustable, checked, group, list, number, table, text, toggle, whole } = schema;

const place = whole(0, 4000, "px");

const weapon = group({
  name: text(),
  /** A beam that hits at once, judged as its shooter saw the world. It has no speed. */
  instant: toggle(),
  cooldownMs: whole(50, 5000, "ms"),
  speedPxPerSecond: number(60, 6000, "px/s"),
  shots: whole(1, 8),
  spreadDegrees: number(0, 180, "degrees"),
  /** For a weapon that was picked up; a character's own never runs out. */
  ammo: whole(1, 63, "shots"),
});

const character = group({
  name: text(),
  speedPxPerSecond: number(30, 900, "px/s"),
  sizePx: whole(8, 64, "px"),
  weapon: text(),
});

const level = group({
  name: text(),
  width: whole(200, 4000, "px"),
  height: whole(200, 4000, "px"),
  walls: list(
    group({ x: place, y: place, w: whole(1, 4000, "px"), h: whole(1, 4000, "px") }),
    0,
    64,
  ),
  pickups: list(group({ x: place, y: place, weapon: text() }), 0, 16),
});

const shape = group({
  seats: adjustable("Seats", whole(2, 16, "players")),
  bots: whole(0, 15, "bots"),
  framesPerSecond: whole(10, 60, "frames/s"),
  glideMs: whole(0, 1000, "ms"),
  hitFlashMs: whole(0, 2000, "ms"),
  spawnClearancePx: whole(0, 400, "px"),
  /** After picking another character. Without a pause, picking would be a way to dodge. */
  respawnMs: whole(0, 10_000, "ms"),
  bulletSizePx: whole(2, 32, "px"),
  pickups: group({
    enabled: adjustable("Weapon pick-ups", toggle()),
    sizePx: whole(8, 64, "px"),
    respawnMs: whole(500, 120_000, "ms"),
  }),
  weapons: table(weapon),
  characters: table(character),
  levels: table(level),
});

export type Config = schema.Infer<typeof shape>;

function crossCheck({ weapons, characters, levels }: Config): string | undefined {
  const known = `must be one of ${Object.keys(weapons).join(", ")}`;
  for (const [id, { weapon }] of Object.entries(characters)) {
    if (!Object.hasOwn(weapons, weapon)) return `characters.${id}.weapon ${known}`;
  }
  for (const [id, { pickups, width, height }] of Object.entries(levels)) {
    for (const [i, { x, y, weapon }] of pickups.entries()) {
      const path = `levels.${id}.pickups.${i}`;
      if (!Object.hasOwn(weapons, weapon)) return `${path}.weapon ${known}`;
      if (x > width || y > height)
        return `${path} must lie inside the level's ${width} × ${height}`;
    }
  }
  return undefined;
}

export const config = loadConfig(checked(shape, crossCheck), json);
