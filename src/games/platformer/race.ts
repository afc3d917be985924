import type { Seat, World } from "../../sim/index.ts";
import type { Platformer } from "./fields.ts";
import { standingAt } from "./motion.ts";

/** Places are sent when they change, and in a pack they would change all the time. */
const RANK_EVERY_MS = 1000;

/** Whoever did best last time starts furthest back. */
export function lineUp(world: World<Platformer>): void {
  const grid = [...world.seats].sort((a, b) => b.place - a.place);
  for (const [gridSlot, seat] of grid.entries()) {
    Object.assign(seat, { gridSlot, place: 0, timeTicks: 0, post: 0 });
  }
}

export function judge(world: World<Platformer>): void {
  const { config, globals, seats, tick } = world;
  const elapsed = tick - world.phaseStart;
  let arrivals = false;
  for (const seat of seats) {
    const { avatar } = seat;
    if (!avatar) continue;
    seat.post = avatar.post;
    if (!avatar.finished || seat.timeTicks > 0) continue;
    arrivals = true;
    seat.score = seats.filter(({ timeTicks }) => timeTicks === 0).length;
    seat.timeTicks = Math.max(1, elapsed);
    if (!seat.bot)
      globals.closesAt ||= tick + world.ticks(config.race.afterFirstHumanSeconds * 1000);
  }
  const allHome =
    seats.some((seat) => !seat.away) && seats.every((seat) => seat.timeTicks > 0 || seat.away);
  const over =
    allHome ||
    (globals.closesAt > 0 && tick >= globals.closesAt) ||
    elapsed >= world.ticks(config.race.limitSeconds * 1000);
  if (over || arrivals || elapsed % world.ticks(RANK_EVERY_MS) === 0) rank(world);
  if (over) world.finish();
}

/** Finishers by their times, and then the rest by how far they have come. */
function rank({ seats, level }: World<Platformer>): void {
  const { route, posts } = level;
  const merit = ({ avatar, post, timeTicks }: Seat<Platformer>): number =>
    timeTicks > 0
      ? 1 + 1 / timeTicks
      : route.progress(avatar ?? standingAt(posts[post] ?? posts[0]));
  const ranked = seats.map((seat) => ({ seat, merit: merit(seat) }));
  ranked.sort((a, b) => b.merit - a.merit);
  for (const [i, { seat }] of ranked.entries()) seat.place = i + 1;
}
