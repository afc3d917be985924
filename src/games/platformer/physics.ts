import type { Config } from "./config.ts";
import { onGrid, STEP_PX } from "./terrain.ts";

export const TICK_RATE = 60;

/** The config in px and ticks. Every speed is a whole number of steps, so motion never rounds. */
export interface Physics {
  readonly speed: number;
  readonly groundGrip: number;
  readonly airGrip: number;
  readonly gravity: number;
  readonly fallSpeed: number;
  readonly jumpSpeed: number;
  readonly springSpeed: number;
  readonly stompSpeed: number;
  readonly platformSpeed: number;
  readonly sawSpeed: number;
  readonly graceTicks: number;
  readonly bufferTicks: number;
  readonly respawnTicks: number;
  readonly stunTicks: number;
  readonly immuneTicks: number;
}

export function physicsOf(config: Config): Physics {
  const { run, jump, stomp } = config;
  const ticks = (ms: number): number => Math.round((ms * TICK_RATE) / 1000);
  const speed = onGrid(run.speedPxPerSecond / TICK_RATE);
  const grip = (ms: number): number => Math.max(STEP_PX, onGrid(speed / Math.max(1, ticks(ms))));
  const gravity = onGrid(config.gravityPxPerSecondSquared / TICK_RATE / TICK_RATE);
  // Gravity is taken off before each step, which loses half a tick's worth on the way up.
  const launch = (heightPx: number): number =>
    onGrid(Math.sqrt(2 * gravity * heightPx) + gravity / 2);
  return {
    speed,
    groundGrip: grip(run.groundMs),
    airGrip: grip(run.airMs),
    gravity,
    fallSpeed: onGrid(config.fallPxPerSecond / TICK_RATE),
    jumpSpeed: launch(jump.heightPx),
    springSpeed: launch(config.springHeightPx),
    stompSpeed: launch(stomp.heightPx),
    platformSpeed: config.platformPxPerSecond / TICK_RATE,
    sawSpeed: config.sawPxPerSecond / TICK_RATE,
    graceTicks: ticks(jump.graceMs),
    bufferTicks: ticks(jump.bufferMs),
    respawnTicks: ticks(config.race.respawnMs),
    stunTicks: ticks(stomp.stunMs),
    immuneTicks: ticks(stomp.immuneMs),
  };
}
