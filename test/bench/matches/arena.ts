import { arena } from "../../../src/games/arena/index.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";

export const DIRECTIONS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
];
const THIRD_MS = 1000 / 3;
const CLICK_MS = 80;

/** Changes direction three times a second and clicks three times a second, each out of step. */
export function playArena(clock, press, random) {
  const input = { x: 0, y: 0, fire: false, aim: 0 };
  const set = (change) => press({ ...Object.assign(input, change) });
  const thrice = (act) =>
    clock.after(random.between(0, THIRD_MS), () => clock.every(THIRD_MS, act));
  thrice(() => {
    const [x, y] = random.pick(DIRECTIONS.filter(([x, y]) => x !== input.x || y !== input.y));
    set({ x, y });
  });
  thrice(() => {
    set({ fire: true, aim: random.between(-Math.PI, Math.PI) });
    clock.after(CLICK_MS, () => set({ fire: false }));
  });
}

/** The reference match: 8 players on `classic`, at 30 frames a second. */
export function arenaMatch(network = { roundTripMs: 100 }, { seed = 1, ...options } = {}) {
  const room = new VirtualRoom(arena, { seed, level: "classic", ...options });
  for (let i = 0; i < 8; i++) {
    const player = room.join(network);
    playArena(room.clock, (input) => player.press(input), Random.seeded(100 * (seed - 1) + i));
  }
  room.run(2000);
  return room;
}
