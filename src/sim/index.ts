// All that a game is made of. Every export here is a promise to authors.

export { ConfigError, loadConfig } from "./define/config.ts";
export {
  angle,
  axis,
  choice,
  fixed,
  flag,
  grid,
  int,
  list,
  ownerOnly,
  ref,
  serverOnly,
  text,
  tick,
} from "./define/fields.ts";
export {
  defineGame,
  type Game,
  type KindRules,
  type Skill,
  type Wits,
} from "./define/game.ts";
export type { Grid, ReadonlyGrid } from "./define/grid.ts";
export * as schema from "./define/schema.ts";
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
} from "./define/types.ts";
export { freeShare, overlaps, type Rect, type Size, slide, sweep } from "./maths/collision.ts";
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
} from "./maths/exact.ts";
