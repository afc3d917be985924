import {
  angle,
  angleTo,
  approach,
  axis,
  choice,
  cos,
  defineGame,
  distance,
  fixed,
  flag,
  int,
  length,
  loadConfig,
  PI,
  type Point,
  schema,
  sin,
  type TypesOf,
  tick,
} from "edgecade";
import { COLOURS } from "./profile.ts";

/** The clearing is a disc around 0, 0. */
export const RADIUS = 340;
export const DASH_TICKS = 14;
export const REST_TICKS = 90;
export const MOST_SPILLED = 3;
const FIREFLIES = 14;
const WALK_SPEED = 3.5;
const DASH_SPEED = 10;
const CATCH_REACH = 30;
const BUMP_REACH = 38;
const SAFE_TICKS = 100;
/** A firefly that has been spilled darts away for this long, and cannot be caught meanwhile. */
const STARTLED_TICKS = 25;

const CENTRE: Point = { x: 0, y: 0 };
const place = { x: fixed(-400, 400), y: fixed(-400, 400) };
const speed = fixed(-DASH_SPEED, DASH_SPEED);

export const game = defineGame({
  id: "fireflies",
  name: "Fireflies",
  description: "Gather fireflies, and dash into your rivals to spill theirs.",
  config: loadConfig(schema.group({ seconds: schema.whole(1, 600) }), { seconds: 45 }),
  // The page has no way to show a replay, so none is stored.
  room: { seats: 6, match: { minPlayers: 2 }, away: "stay", replays: false },
  fields: {
    avatar: "lantern",
    input: { x: axis(), y: axis(), dash: flag() },
    profile: { colour: choice(COLOURS) },
    seat: { colour: choice(COLOURS) },
    kinds: {
      lantern: {
        ...place,
        vx: speed,
        vy: speed,
        dx: axis(),
        dy: axis(),
        readyAt: tick(),
        safeUntil: tick(),
      },
      firefly: { ...place, heading: angle(), curl: int(-2, 2), calmAt: tick() },
    },
    events: { caught: {}, spilled: {} },
  },
  kinds: {
    lantern: {
      move(lantern, world) {
        if (!isDashing(lantern, world.tick)) {
          const pace = WALK_SPEED / (length(lantern.dx, lantern.dy) || 1);
          lantern.vx = approach(lantern.vx, lantern.dx * pace, 0.5);
          lantern.vy = approach(lantern.vy, lantern.dy * pace, 0.5);
        }
        const [x, y] = [lantern.x + lantern.vx, lantern.y + lantern.vy];
        const within = RADIUS / Math.max(RADIUS, length(x, y));
        lantern.x = x * within;
        lantern.y = y * within;
      },
    },
    firefly: {
      move(firefly, world) {
        if (distance(firefly, CENTRE) > RADIUS) firefly.heading = angleTo(firefly, CENTRE);
        else firefly.heading += (firefly.curl * PI) / 512;
        const pace = world.tick < firefly.calmAt ? 5 : 0.75;
        firefly.x += cos(firefly.heading) * pace;
        firefly.y += sin(firefly.heading) * pace;
      },
    },
  },

  join(seat, world, { profile }) {
    const unused = COLOURS.find((it) =>
      world.seats.every((other) => other === seat || other.colour !== it),
    );
    seat.colour = (seat.bot && unused) || profile.colour;
  },

  spawn(seat, { seats }) {
    const round = (2 * PI * seats.indexOf(seat)) / seats.length;
    return { x: cos(round) * 200, y: sin(round) * 200 };
  },

  control(me, { x, y, dash }, world) {
    me.dx = x;
    me.dy = y;
    if (!dash || world.tick < me.readyAt || (x === 0 && y === 0)) return;
    me.vx = (x * DASH_SPEED) / length(x, y);
    me.vy = (y * DASH_SPEED) / length(x, y);
    me.readyAt = world.tick + REST_TICKS;
  },

  rules(world) {
    const { random, tick } = world;
    const release = ({ x, y }: Point, calmAt = 0) =>
      world.add("firefly", {
        x,
        y,
        calmAt,
        heading: random.between(-PI, PI),
        curl: random.int(-2, 2),
      });

    for (const firefly of world.all("firefly")) {
      const catcher = world.nearest("lantern", firefly, CATCH_REACH);
      if (!catcher?.owner || tick < firefly.calmAt) continue;
      catcher.owner.score++;
      world.emit("caught", catcher);
      world.remove(firefly);
    }
    for (const dasher of world.all("lantern").filter((it) => isDashing(it, tick))) {
      for (const rival of world.near("lantern", dasher, BUMP_REACH)) {
        if (rival === dasher || tick < rival.safeUntil || !rival.owner) continue;
        const spilled = Math.min(MOST_SPILLED, rival.owner.score);
        rival.owner.score -= spilled;
        rival.safeUntil = tick + SAFE_TICKS;
        for (let i = 0; i < spilled; i++) release(rival, tick + STARTLED_TICKS);
        world.emit("spilled", rival);
      }
    }
    if (world.all("firefly").length < FIREFLIES && tick % 12 === 0) {
      const [round, out] = [random.between(-PI, PI), RADIUS * Math.sqrt(random.next())];
      release({ x: cos(round) * out, y: sin(round) * out });
    }
    // Those who left are listed too, so that leaving does not hide a defeat.
    if (tick - world.phaseStart >= world.ticks(world.config.seconds * 1000))
      world.finish(undefined, [...world.seats, ...world.departed]);
  },

  bot(me, world) {
    const worthIt = (it: typeof me) => it !== me && (it.owner?.score ?? 0) >= MOST_SPILLED;
    const rival = world.tick >= me.readyAt ? world.nearest("lantern", me, 110, worthIt) : undefined;
    // It leaves a firefly to whoever is nearer, or else the bots would fly as one.
    const mine = world
      .all("firefly")
      .filter((it) => world.nearest("lantern", it, 2 * RADIUS) === me);
    const [prey] = mine.sort((a, b) => distance(me, a) - distance(me, b));
    const heading = angleTo(me, rival ?? prey ?? CENTRE);
    return { x: Math.round(cos(heading)), y: Math.round(sin(heading)), dash: rival !== undefined };
  },
});

export type Fireflies = TypesOf<typeof game>;

export function isDashing({ readyAt }: { readyAt: number }, now: number): boolean {
  return readyAt - now > REST_TICKS - DASH_TICKS;
}
