import { bot } from "../../../src/games/platformer/bot.ts";
import { platformer } from "../../../src/games/platformer/index.ts";
import { LEVELS } from "../../../src/games/platformer/levels.ts";
import { Random } from "../../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";

const PAUSE_TICKS = 12;
const SIXTH_MS = 1000 / 6;

/**
 * Races from what the player's own screen shows, choosing keys as a normal bot does: it runs, jumps
 * what is in the way, waits for platforms, pauses now and then, and fumbles one jump in forty.
 */
export function playPlatformer(player, random) {
  let memory = { plan: 0, planFrom: 0, planUntil: 0 };
  player.onScene = ({ seat, level, tick: present, phase }) => {
    if (phase !== "playing" || !seat?.avatar) return;
    const tick = Math.floor(present);
    const me = { ...seat.avatar.toJSON(), ...memory };
    player.press(bot(me, { level, tick, random }, { skill: "normal", holdTicks: PAUSE_TICKS }));
    memory = { plan: me.plan, planFrom: me.planFrom, planUntil: me.planUntil };
  };
}

/** Far busier than racing needs: presses or releases jump, or turns, six times a second. */
export function mashPlatformer(player, random, clock) {
  const input = { run: 1, jump: false };
  const mash = () => {
    if (input.run < 0 || random.chance(0.1)) input.run *= -1;
    else input.jump = !input.jump;
    player.press({ ...input });
    clock.after(random.between(0.5, 1.5) * SIXTH_MS, mash);
  };
  mash();
}

/** `meadow` three times over, so that nobody has finished and gone quiet within 90 s. */
function longMeadow() {
  const lines = LEVELS.meadow.map.split("\n");
  const width = Math.max(...lines.map(({ length }) => length));
  return lines.map((line) =>
    [/F/, /[SF]/, /S/].map((mark) => line.padEnd(width).replace(mark, " ")).join(""),
  );
}

/** Nothing but pits and spikes, and long enough for a minute. */
export const HAZARDS = [
  `      S   ${"  C     ^^          ^^        ".repeat(30)}  F `,
  `##########${"#############   ########   ###".repeat(30)}####`,
];

/**
 * The reference race: 16 players, at 30 frames a second, from the moment that it starts.
 * Racers steer by their screens, so `network` must not set `fps` to 0.
 */
export function platformerMatch(
  network = { roundTripMs: 100 },
  { seed = 1, players = 16, play = playPlatformer, map = longMeadow(), ...options } = {},
) {
  const config = { levels: { meadow: { map } } };
  const room = new VirtualRoom(platformer, { seed, level: "meadow", config, ...options });
  for (let i = 0; i < players; i++)
    play(room.join(network), Random.seeded(100 * (seed - 1) + i), room.clock);
  room.play();
  return room;
}
