// Two Arena players on an open floor, and what their shots look like against what they do.

import { arena } from "../../src/games/arena/index.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";

export const OPEN = { name: "Open", width: 4000, height: 4000, walls: [], pickups: [] };

/** `network` is that of both players, or a pair. */
export function duel(network, { seed = 1, config = {} } = {}) {
  const room = new VirtualRoom(arena, {
    seed,
    level: "open",
    config: { levels: { open: OPEN }, ...config },
  });
  const [a, b] = (Array.isArray(network) ? network : [network, network]).map((it) => room.join(it));
  room.run(2000);
  const place = (player, x, y) => Object.assign(room.avatarOf(player), { x, y });
  const rivalOf = (player) => player.scene.all("character").find((c) => c !== player.scene.you);
  return { room, a, b, place, rivalOf };
}

export function tap(room, player, input, held = {}) {
  player.press({ ...held, ...input });
  room.run(40);
  player.press(held);
}

/** The share of rail shots that hit a strafing target when aimed at it as drawn. */
export function railHitRate(network, { shots = 100, rewind = true } = {}) {
  const { room, a, b, place, rivalOf } = duel(network, {
    config: { characters: { ranger: { weapon: "rail" } } },
  });
  if (!rewind) room.server.room.match.sim.authority.asSeenBy = (_, { x, y }) => ({ x, y });
  const random = Random.seeded(7);
  place(a, 1700, 2000);
  place(b, 2000, 2000);
  const strafe = () => {
    const { y } = room.avatarOf(b);
    b.press({ y: Math.abs(y - 2000) > 150 ? Math.sign(2000 - y) : random.pick([-1, 1]) });
    room.clock.after(random.between(200, 600), strafe);
  };
  strafe();
  for (let shot = 0; shot < shots; shot++) {
    room.run(random.between(850, 950));
    const [me, target] = [a.scene.you, rivalOf(a)];
    tap(room, a, { fire: true, aim: Math.atan2(target.y - me.y, target.x - me.x) });
  }
  room.run(1000);
  return room.seatOf(a).score / shots;
}

/** Whether two boxes that are `reach` from touching overlapped, given their offsets in two frames. */
export function crossed(from, to, reach) {
  for (let share = 0; share <= 1; share += 1 / 16) {
    const [x, y] = [from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share];
    if (Math.abs(x) < reach && Math.abs(y) < reach) return true;
  }
  return false;
}

function watchForContact(player, target) {
  const seen = { hit: false, bullet: false };
  let last = null;
  player.onScene = (scene) => {
    const [bullet] = scene.all("bullet");
    const body = target();
    const offset = bullet && { x: bullet.x - body.x, y: bullet.y - body.y };
    if (offset) seen.bullet = true;
    // A bullet that has hit is taken away, so its last frame is carried on for the length of one more.
    const next = offset ?? (last && { x: last.x + last.dx, y: last.y + last.dy });
    if (next && crossed(last ?? next, next, 12)) seen.hit = true;
    last = offset && {
      ...offset,
      dx: offset.x - (last ?? offset).x,
      dy: offset.y - (last ?? offset).y,
    };
  };
  return seen;
}

/**
 * Single bullets at an opponent who crosses the line of fire at full speed, 60 to 500 px away, led
 * with an error of up to 30 px. Returns the share of those that the shooter saw hit which scored,
 * and the share of those that the target saw miss which did not.
 */
export function bulletHonesty(network, { shots = 150, seed = 1 } = {}) {
  const { room, a, b, place } = duel(network, { seed });
  const random = Random.seeded(10 + seed);
  const results = [];
  for (let shot = 0; shot < shots; shot++) {
    const range = random.between(60, 500);
    const flightSeconds = range / 480;
    place(a, 1000, 2000);
    // It will be level with the shooter when the bullet arrives, give or take the error.
    const lagSeconds = network.roundTripMs / 2000;
    place(b, 1000 + range, 2000 - 240 * (0.9 + lagSeconds + flightSeconds));
    b.press({ y: 1 });
    room.run(900);
    const [me, target] = [a.scene.you, room.avatarOf(b)];
    const meets = {
      x: target.x,
      y: target.y + 240 * (lagSeconds + flightSeconds) + random.between(-30, 30),
    };
    const byShooter = watchForContact(a, () =>
      a.scene.all("character").find((c) => c !== a.scene.you),
    );
    const byTarget = watchForContact(b, () => b.scene.you);
    const before = room.seatOf(a).score;
    tap(room, a, { fire: true, aim: Math.atan2(meets.y - me.y, meets.x - me.x) });
    room.run(1000 * flightSeconds + 700);
    results.push({
      scored: room.seatOf(a).score > before,
      byShooter: { ...byShooter },
      byTarget: { ...byTarget },
    });
    for (const bullet of room.world.all("bullet")) room.world.remove(bullet);
  }
  const drawnHits = results.filter(({ byShooter }) => byShooter.hit);
  const drawnMisses = results.filter(({ byTarget }) => byTarget.bullet && !byTarget.hit);
  return {
    drawnHits: drawnHits.length,
    drawnMisses: drawnMisses.length,
    hitsThatScore: drawnHits.filter(({ scored }) => scored).length / drawnHits.length,
    missesThatMiss: drawnMisses.filter(({ scored }) => !scored).length / drawnMisses.length,
  };
}
