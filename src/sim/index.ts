// All that a game is made of. Every export here is a promise to authors.

export { freeShare, overlaps, type Rect, slide, sweep } from "./collision.ts";
export { ConfigError, loadConfig } from "./config.ts";
export {
  angle,
  axis,
  choice,
  fixed,
  flag,
  int,
  ownerOnly,
  ref,
  serverOnly,
  text,
  tick,
} from "./fields.ts";
export { defineGame, type Game, type KindRules, type Size, type Skill, type Wits } from "./game.ts";
export {
  angleTo,
  approach,
  atan2,
  clamp,
  cos,
  distance,
  length,
  PI,
  type Point,
  sin,
  TAU,
  turnBetween,
} from "./maths.ts";
export * as schema from "./schema.ts";
export type {
  Avatar,
  Controls,
  Entity,
  Initial,
  Input,
  Mover,
  Phase,
  Seat,
  Setup,
  Surroundings,
  TypesOf,
  World,
} from "./types.ts";
