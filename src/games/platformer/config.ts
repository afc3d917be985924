import { ConfigError, loadConfig, schema } from "../../sim/index.ts";
import { checkMap } from "./check-map.ts";
import json from "./config.json" with { type: "json" };
import { LEVELS } from "./levels.ts";

const { adjustable, checked, group, lines, number, oneOf, table, text, toggle, whole } = schema;

function mapProblem({ map }: { map: string }): string | undefined {
  try {
    checkMap(map);
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}

const level = group({ name: text(), theme: oneOf(["meadow", "forge", "sky"]), map: lines(60_000) });

const shape = group({
  seats: adjustable("Seats", whole(2, 16, "players")),
  bots: whole(0, 15, "bots"),
  framesPerSecond: whole(10, 60, "frames/s"),
  match: group({
    minPlayers: whole(1, 16, "players"),
    lateJoin: adjustable("Join mid-race", toggle()),
    countdownMs: whole(0, 30_000, "ms"),
    longestWaitMs: whole(1000, 600_000, "ms"),
  }),
  race: group({
    limitSeconds: adjustable("Time limit", whole(10, 900, "s")),
    afterFirstHumanSeconds: adjustable("Time after the first finish", whole(0, 120, "s")),
    respawnMs: whole(50, 2000, "ms"),
  }),
  run: group({
    // Any slower, and the built-in levels could not be finished.
    speedPxPerSecond: adjustable("Running speed", number(270, 420, "px/s")),
    /** From a standstill to full speed, and back. */
    groundMs: whole(0, 1000, "ms"),
    airMs: whole(0, 1000, "ms"),
  }),
  jump: group({
    heightPx: number(32, 250, "px"),
    /** How long after running off a ledge a jump still works. */
    graceMs: whole(0, 400, "ms"),
    /** How long before landing a press still counts. */
    bufferMs: whole(0, 400, "ms"),
  }),
  gravityPxPerSecondSquared: number(600, 2700, "px/s²"),
  fallPxPerSecond: number(120, 1200, "px/s"),
  springHeightPx: number(32, 400, "px"),
  stomp: group({
    enabled: adjustable("Stomping", toggle()),
    heightPx: number(32, 400, "px"),
    stunMs: adjustable("Stun", whole(0, 2000, "ms")),
    /** After a stun, so that nobody can be held down. */
    immuneMs: whole(0, 2000, "ms"),
  }),
  /** On average: both slow down to turn. */
  platformPxPerSecond: number(10, 240, "px/s"),
  sawPxPerSecond: number(10, 240, "px/s"),
  levels: table(checked(level, mapProblem)),
});

export type Config = schema.Infer<typeof shape>;

function crossCheck({ seats, match }: Config): string | undefined {
  if (match.minPlayers <= seats) return undefined;
  return `seats must be at least match.minPlayers, which is ${match.minPlayers}`;
}

export const config = loadConfig(checked(shape, crossCheck), { ...json, levels: LEVELS });
