import { loadConfig, schema } from "../../sim/index.ts";
import json from "./config.json" with { type: "json" };

const { adjustable, checked, group, number, whole } = schema;

const shape = group({
  seats: adjustable("Seats", whole(2, 22, "players")),
  bots: whole(0, 21, "bots"),
  framesPerSecond: whole(10, 60, "frames/s"),
  inputDelayMs: whole(0, 100, "ms"),
  matchSeconds: adjustable("Match length", whole(5, 1200, "s")),
  countdownMs: whole(0, 10_000, "ms"),
  celebrationMs: whole(500, 10_000, "ms"),
  /** How long everyone stands in place before play restarts. */
  kickOffMs: whole(500, 5000, "ms"),
  pitch: group({
    width: whole(800, 3000, "px"),
    height: whole(500, 2000, "px"),
    goalWidth: adjustable("Goal width", whole(80, 400, "px")),
  }),
  player: group({
    speedPxPerSecond: adjustable("Running speed", number(60, 300, "px/s")),
    /** From standing to running speed, and back. */
    runUpMs: whole(20, 1000, "ms"),
    turnDegreesPerSecond: number(60, 720, "degrees/s"),
    sprintMultiplier: number(1, 2.5),
    /** Below 1, so that a defender can get round in front. */
    dribbleMultiplier: number(0.5, 1),
    restedRadiusPx: whole(8, 24, "px"),
    spentRadiusPx: whole(6, 23, "px"),
    drainPxPerSecond: number(0.1, 20, "px/s"),
    recoveryPxPerSecond: number(0.1, 20, "px/s"),
  }),
  ball: group({
    radiusPx: whole(4, 16, "px"),
    kickPxPerSecond: adjustable("Kick speed", number(200, 1200, "px/s")),
    /** The whole fan: a kick strays by up to half of this to either side. */
    scatterDegrees: adjustable("Kick scatter", number(0, 60, "degrees")),
    frictionPxPerSecondSquared: number(50, 2000, "px/s²"),
    /** The share of its speed that it keeps off the boards. */
    rebound: number(0.1, 1),
    /** Without this, two players face to face would trade the ball every tick. */
    stealGraceMs: whole(100, 2000, "ms"),
  }),
});

export type Config = schema.Infer<typeof shape>;

function crossCheck({ player, ball }: Config): string | undefined {
  if (player.spentRadiusPx >= player.restedRadiusPx) {
    return `player.spentRadiusPx must be less than restedRadiusPx, which is ${player.restedRadiusPx}`;
  }
  const sprint = player.speedPxPerSecond * player.sprintMultiplier;
  if (ball.kickPxPerSecond <= sprint) {
    return `ball.kickPxPerSecond must be more than a sprinting player's ${sprint} px/s`;
  }
  return undefined;
}

export const config = loadConfig(checked(shape, crossCheck), json);
