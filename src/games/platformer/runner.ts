import type { Avatar, Initial, KindRules, Seat, Surroundings, World } from "../../sim/index.ts";
import type { Platformer } from "./fields.ts";
import { cellOf, tileAt } from "./map.ts";
import { advance, launch, standingAt } from "./motion.ts";
import { fits, HALF_HEIGHT, HALF_WIDTH } from "./terrain.ts";

/** Feet that were this far below the top of a head still land on it. */
const SCALP_PX = 8;
const GRID_SPACING_PX = 14;
const GRID_LENGTH_PX = 128;
/** Further than a bounce and a fall can drift apart before news of a stomp arrives. */
const SNAP_PX = 480;
/** No faster than a fall, so that being put right looks like moving. */
const GLIDE_PX_PER_SECOND = 700;

/** Runners pass through one another, except that a head can be landed on. */
function stomp(
  a: Avatar<Platformer>,
  b: Avatar<Platformer>,
  world: Surroundings<Platformer>,
): void {
  const { physics } = world.level;
  const [top, under] = a.vy > b.vy ? [a, b] : [b, a];
  if (!world.config.stomp.enabled || top.vy <= 0) return;
  if ([a, b].some((each) => each.finished || each.respawnTicks > 0)) return;
  const depth = 2 * HALF_HEIGHT - (under.y - top.y);
  const fromAbove = depth >= 0 && depth <= top.vy - under.vy + SCALP_PX;
  if (!fromAbove || Math.abs(a.x - b.x) > 2 * HALF_WIDTH + physics.speed) return;
  launch(top, physics.stompSpeed);
  if (under.dazeTicks === 0) under.dazeTicks = physics.stunTicks + physics.immuneTicks;
  // A bot's plan did not foresee this.
  top.planUntil = under.planUntil = 0;
  world.emit("stomped", under);
}

export const runner: KindRules<Platformer, "runner"> = {
  box: { w: 2 * HALF_WIDTH, h: 2 * HALF_HEIGHT },
  snapDistance: SNAP_PX,
  correctionSpeed: GLIDE_PX_PER_SECOND,
  foreseen: true,
  move: (me, world) => advance(me, world.level, world.tick, (event) => world.emit(event, me)),
  touch: { runner: stomp },
};

/** At the last checkpoint, or else in a row behind the start, as far as there is ground for one. */
export function spawn(
  seat: Seat<Platformer>,
  world: World<Platformer>,
): Initial<Platformer, "runner"> {
  const { level } = world;
  if (seat.timeTicks > 0) return { ...standingAt(level.flag), finished: true };
  const gate = level.posts[seat.post] ?? level.posts[0];
  const spot = standingAt(gate);
  const spacing = Math.min(GRID_SPACING_PX, GRID_LENGTH_PX / world.seats.length);
  const x = spot.x - (seat.post === 0 ? Math.round(seat.gridSlot * spacing) : 0);
  const [here, below] = [spot.y, gate.y].map((y) => tileAt(level, cellOf(x), cellOf(y)).type);
  const sound = here === "air" && below === "solid" && fits(level, x, spot.y);
  return { x: sound ? x : spot.x, y: spot.y, post: level.posts.indexOf(gate) };
}
