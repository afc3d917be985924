import {
  type Avatar,
  approach,
  distance,
  type Initial,
  type KindRules,
  length,
  type Mover,
  overlaps,
  type Point,
  type Seat,
  type Size,
  type Surroundings,
  slide,
  type World,
} from "../../sim/index.ts";
import type { Arena, Level } from "./fields.ts";

type Character = Avatar<Arena>;

const SPAWN_TRIES = 12;
/** A prime, so that seats which are waiting settle in different ticks. */
const SETTLE_EVERY_TICKS = 127;
const SETTLE_TRIES = 100;
/** One step of a position: a body may be this much deeper than its speed explains. */
const ROUNDING_PX = 1 / 16;

export function sizeOf(
  { character }: { character: string },
  { config }: Pick<Surroundings<Arena>, "config">,
): Size {
  const { sizePx } = config.characters[character];
  return { w: sizePx, h: sizePx };
}

function walk(me: Mover<Arena, "character">, world: Surroundings<Arena>): void {
  const speed = world.config.characters[me.character].speedPxPerSecond * world.dt;
  const pace = length(me.vx, me.vy);
  if (me.dx !== 0 || me.dy !== 0) {
    const scale = speed / length(me.dx, me.dy);
    me.vx = me.dx * scale;
    me.vy = me.dy * scale;
  } else if (pace > 0) {
    // Never less than a field's step, or a slow glide would round back to where it was.
    const friction = Math.max(speed / Math.max(1, world.ticks(world.config.glideMs)), ROUNDING_PX);
    const scale = approach(pace, 0, friction) / pace;
    me.vx *= scale;
    me.vy *= scale;
  }
  slide(me, sizeOf(me, world), me.vx, me.vy, world.level.solids);
}

/** Each gives back the ground that it took in this tick, so nobody is pushed by being walked into. */
function block(a: Character, b: Character, world: Surroundings<Arena>): void {
  const apart = (sizeOf(a, world).w + sizeOf(b, world).w) / 2;
  const [x, y] = [clash(b.x - a.x, apart, a.vx, b.vx), clash(b.y - a.y, apart, a.vy, b.vy)];
  if (x.depth <= 0 || y.depth <= 0) return;
  const alongX = x.explained === y.explained ? x.depth <= y.depth : x.explained;
  const { depth, side, shareOfA } = alongX ? x : y;
  const retreat = (who: Character, by: number): void =>
    slide(who, sizeOf(who, world), alongX ? by : 0, alongX ? 0 : by, world.level.solids);
  const start = alongX ? a.x : a.y;
  retreat(a, -side * depth * shareOfA);
  retreat(b, side * (depth - Math.abs((alongX ? a.x : a.y) - start)));
}

interface Clash {
  depth: number;
  /** Which way b lies from a. */
  side: number;
  shareOfA: number;
  /** Whether they came at one another along this axis fast enough to have got this deep. */
  explained: boolean;
}

function clash(gap: number, apart: number, speedA: number, speedB: number): Clash {
  const side = gap < 0 ? -1 : 1;
  const depth = apart - Math.abs(gap);
  const byA = Math.max(0, speedA * side);
  const closing = byA + Math.max(0, -speedB * side);
  const explained = closing > 0 && depth <= closing + ROUNDING_PX;
  return { depth, side, shareOfA: closing > 0 ? byA / closing : 0.5, explained };
}

export const character: KindRules<Arena, "character"> = {
  sharp: true,
  box: sizeOf,
  move: walk,
  touch: {
    character: block,
    pickup(me, pickup, world) {
      if (world.tick < pickup.readyAt) return;
      pickup.readyAt = world.tick + world.ticks(world.config.pickups.respawnMs);
      me.weapon = pickup.weapon;
      me.ammo = world.config.weapons[pickup.weapon].ammo;
      world.emit("armed", me);
    },
  },
};

/** Looks for a clear spot a few times a tick. There may be none, so now and then the best will do. */
export function spawn(
  seat: Seat<Arena>,
  world: World<Arena>,
): Initial<Arena, "character"> | undefined {
  const { config, level, random } = world;
  if (world.tick < seat.respawnAt) return undefined;
  const size = sizeOf(seat, world);
  const largest = Math.max(
    config.bulletSizePx,
    ...Object.values(config.characters).map((c) => c.sizePx),
  );
  // Never less than the two bodies' diagonals, whatever the config asks for.
  const clearance = Math.max(config.spawnClearancePx, size.w + largest);
  const anySpot = (): Point => ({
    x: random.int(size.w, level.width - size.w),
    y: random.int(size.h, level.height - size.h),
  });
  const isFloor = (spot: Point): boolean =>
    !level.solids.some((wall) => overlaps(spot, size, wall));
  const roomAt = (spot: Point): number =>
    Math.min(
      ...(["character", "bullet"] as const).map((kind) => {
        const other = world.nearest(kind, spot, clearance);
        return other ? distance(spot, other) : Infinity;
      }),
    );
  const { character } = seat;
  const body = { character, weapon: config.characters[character].weapon };

  for (let tries = 0; tries < SPAWN_TRIES; tries++) {
    const spot = anySpot();
    if (isFloor(spot) && roomAt(spot) === Infinity) return { ...spot, ...body };
  }
  if ((world.tick + seat.id) % SETTLE_EVERY_TICKS !== 0) return undefined;
  const spots = [...Array.from({ length: SETTLE_TRIES }, anySpot), ...nooks(level, size)];
  const best = spots
    .filter(isFloor)
    .reduce(
      (most, spot) => (roomAt(spot) > roomAt(most) ? spot : most),
      spots.find(isFloor) ?? spots[0],
    );
  return { ...best, ...body };
}

/** The places against a wall to the left and one above. If a body fits anywhere, it fits in one of these. */
function nooks({ solids, width, height }: Level, { w, h }: Size): Point[] {
  const spots = solids.flatMap((left) =>
    solids.map((above) => ({ x: left.x + left.w + w / 2, y: above.y + above.h + h / 2 })),
  );
  return spots.filter(({ x, y }) => x < width && y < height);
}
