// Kick-offs, goals and the clock.

import { distance, type Initial, PI, type Seat, type World } from "../../sim/index.ts";
import type { Soccer } from "./fields.ts";
import { centreOf, forwardFor, netAt, rivalsOf, type Team } from "./pitch.ts";
import { isLinedUp, untangle } from "./players.ts";
import { grantPicks, positionOf } from "./teams.ts";

/** Between the ball and whoever takes the kick-off. */
const RUN_UP_PX = 12;
const SPAWN_TRIES = 8;

/** Clears the pitch and puts the ball on the spot. `spawn` then brings everyone back in position. */
export function lineUp(world: World<Soccer>): void {
  for (const entity of [...world.all("player"), ...world.all("ball")]) world.remove(entity);
  grantPicks(world);
  world.add("ball", centreOf(world.config.pitch));
  world.globals.lineUpAt = 0;
}

export function spawn(seat: Seat<Soccer>, world: World<Soccer>): Initial<Soccer, "player"> {
  const { pitch, player, ball } = world.config;
  const { team } = seat;
  const radius = player.restedRadiusPx;
  let { x, y, role } = positionOf(seat, world);
  const kickingOff = world.phase === "countdown" || isLinedUp(world);
  if (kickingOff && role === "striker" && team === world.globals.kickers) {
    x = centreOf(pitch).x - forwardFor(team) * (radius + ball.radiusPx + RUN_UP_PX);
  }
  const taken = (): boolean =>
    world.all("player").some((it) => distance(it, { x, y }) <= 2 * radius);
  // If players fill that whole line of the pitch, `untangle` makes room.
  for (let tries = 0; tries < SPAWN_TRIES && taken(); tries++) {
    y = world.random.int(radius, pitch.height - radius);
  }
  return { x, y, radius, team, angle: team === "red" ? 0 : PI };
}

function awardGoal(team: Team, scorer: Seat<Soccer> | undefined, world: World<Soccer>): void {
  const { globals, config, tick } = world;
  globals[team]++;
  if (scorer?.team === team) scorer.score++;
  globals.scorer = scorer?.id ?? 0;
  globals.kickers = rivalsOf(team);
  globals.lineUpAt = tick + world.ticks(config.celebrationMs);
  globals.kickOffAt = globals.lineUpAt + world.ticks(config.kickOffMs);
  // The clock stands still until then.
  globals.endsAt += globals.kickOffAt - tick;
  world.emit("goal", null, { team });
}

export function referee(world: World<Soccer>): void {
  const { globals, config, tick } = world;
  untangle(world);
  if (globals.endsAt === 0) {
    globals.kickOffAt = tick;
    globals.endsAt = tick + world.ticks(config.matchSeconds * 1000);
  }
  if (globals.lineUpAt !== 0) {
    if (tick >= globals.lineUpAt) lineUp(world);
    return;
  }
  if (tick === globals.kickOffAt) world.emit("whistle", null);
  const [ball] = world.all("ball");
  const breached = ball && netAt(ball, config.pitch);
  if (breached) {
    awardGoal(rivalsOf(breached), ball.owner, world);
  } else if (tick >= globals.endsAt) {
    world.emit("whistle", null, { last: true });
    const place = ({ team }: Seat<Soccer>): number =>
      globals[team] < globals[rivalsOf(team)] ? 2 : 1;
    // Every goal keeps its scorer, even one who has left.
    world.finish(place, [...world.seats, ...world.departed.filter(({ score }) => score > 0)]);
  }
}
