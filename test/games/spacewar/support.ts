import { spacewar } from "../../../src/games/spacewar/index.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";

export const { defaults } = spacewar.config;

export const speedOf = ({ vx, vy }) => Math.hypot(vx, vy) * 30;
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function put(ship, values) {
  return Object.assign(ship, { vx: 0, vy: 0, heading: 0, ...values });
}

/** A match under way with no countdown and a far-off boundary, and its ships at rest in a row. */
export function duel({
  level = "void",
  players = 2,
  config = {},
  network = { fps: 0 },
  ...rest
} = {}) {
  const quick = { countdownMs: 0, closing: { afterSeconds: 600 }, ...config };
  const room = new VirtualRoom(spacewar, { level, config: quick, ...rest });
  const all = Array.from({ length: players }, () => room.join(network));
  room.play();
  room.run(500);
  const ships = all.map((player, i) => put(room.avatarOf(player), { x: 400 + 300 * i, y: 400 }));
  return { room, world: room.world, players: all, ships, ann: all[0], bob: all[1] };
}

/** Presses a key for an instant, and returns the shot that it fired. */
export function fire(room, player, slot = "primary") {
  const before = new Set(room.world.all("shot"));
  const fired = () => room.world.all("shot").find((shot) => !before.has(shot));
  player.press({ [slot]: true });
  room.until(fired);
  player.press({});
  return fired();
}
