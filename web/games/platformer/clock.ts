import type { Platformer } from "../../../src/games/platformer/fields.ts";
import type { Scene } from "../../kit/index.ts";

/** As 1:07 or, with two decimals, 1:07.25. */
export function formatTime(seconds: number, decimals = 0): string {
  const whole = Math.floor(seconds * 10 ** decimals + 1e-6) / 10 ** decimals;
  const rest = (whole % 60).toFixed(decimals);
  return `${Math.floor(whole / 60)}:${whole % 60 < 10 ? "0" : ""}${rest}`;
}

export function ordinal(place: number): string {
  return place + (["st", "nd", "rd"][place - 1] ?? "th");
}

/** Until the race closes, by its time limit or because a human has finished. */
export function secondsLeft({
  config,
  globals,
  phaseStart,
  tick,
  tickRate,
}: Scene<Platformer>): number {
  const limit = phaseStart + config.race.limitSeconds * tickRate;
  return Math.max(0, Math.min(limit, globals.closesAt || limit) - tick) / tickRate;
}
