// The pitch is fenced by boards, with a goal let into each end. Red defends the left one.

import type { Point } from "../../sim/index.ts";
import type { Config } from "./config.ts";

export type Pitch = Config["pitch"];

export const TEAMS = ["red", "blue"] as const;
export type Team = (typeof TEAMS)[number];

export const NET_DEPTH_PX = 48;
export const CIRCLE_RADIUS_PX = 90;

export function rivalsOf(team: Team): Team {
  return team === "red" ? "blue" : "red";
}

/** The way along x in which a team attacks. */
export function forwardFor(team: Team): number {
  return team === "red" ? 1 : -1;
}

export function centreOf({ width, height }: Pitch): Point {
  return { x: width / 2, y: height / 2 };
}

/** The middle of the goal that a team defends. */
export function goalOf(team: Team, { width, height }: Pitch): Point {
  return { x: team === "red" ? 0 : width, y: height / 2 };
}

/** The team whose goal line that point has crossed, if any. */
export function netAt({ x }: Point, { width }: Pitch): Team | undefined {
  if (x < 0) return "red";
  return x > width ? "blue" : undefined;
}
