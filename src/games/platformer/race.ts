import type { Seat, World } from "../../sim/index.ts";
import { MAX_PLACE, type Platformer } from "./fields.ts";
import { standingAt } from "./motion.ts";

/** Places are sent when they change, and in a pack they would change all the time. */
const RANK_EVERY_MS = 1000;

/** Whoever did best last time starts furthest back. */
export function lineUp(world: World<Platformer>): void {
  const grid = [...world.seats].sort((a, b) => b.place - a.place);
  for (const [gridSlot, seat] of grid.entries()) {
    Object.assign(seat, { gridSlot, place: 0, timeTicks: 0, post: 0, raced: false });
  }
}

/** Whoever gets up and sits down again keeps their time, or their checkpoint. */
export function rejoin(seat: Seat<Platformer>, former: Seat<Platformer>): void {
  const { place, timeTicks, post, raced } = former;
  Object.assign(seat, { place, timeTicks, post, raced });
}

export function judge(world: World<Platformer>): void {
  const { config, globals, seats, tick } = world;
  const elapsed = tick - world.phaseStart;
  let arrivals = false;
  for (const seat of seats) {
    const { avatar } = seat;
    if (!avatar) continue;
    seat.post = avatar.post;
    seat.raced = true;
    if (!avatar.finished || seat.timeTicks > 0) continue;
    arrivals = true;
    // One who reaches the flag in the same tick has not beaten them.
    seat.score = seats.filter(({ timeTicks }) => timeTicks === 0 || timeTicks === elapsed).length;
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
  if (over) world.finish(({ place }) => place, entrants(world));
}

/** A time stands, even if its runner has left, or was a bot that gave its seat to a latecomer. */
function entrants({ seats, departed }: World<Platformer>): Seat<Platformer>[] {
  return [
    ...seats.filter(({ raced, timeTicks }) => raced || timeTicks > 0),
    ...departed.filter(({ timeTicks }) => timeTicks > 0),
  ];
}

/** Finishers by their times, and then the rest by how far they have come. A dead heat shares a place. */
function rank(world: World<Platformer>): void {
  const { route, posts } = world.level;
  const merit = ({ avatar, post, timeTicks }: Seat<Platformer>): number =>
    timeTicks > 0
      ? 1 + 1 / timeTicks
      : route.progress(avatar ?? standingAt(posts[post] ?? posts[0]));
  const seats = entrants(world);
  const merits = seats.map(merit);
  for (const [i, seat] of seats.entries()) {
    seat.place = Math.min(MAX_PLACE, 1 + merits.filter((other) => other > merits[i]).length);
  }
}
