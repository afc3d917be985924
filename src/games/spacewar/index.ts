import { defineGame } from "../../sim/index.ts";
import { bot } from "./bot.ts";
import { config } from "./config.ts";
import { fields, TICK_RATE, topSpeeds } from "./fields.ts";
import { sweepRadar } from "./radar.ts";
import { lasted, ship, sufferHits } from "./ships.ts";
import { spawn } from "./spawn.ts";
import { fire, shot } from "./weapons.ts";

export const spacewar = defineGame({
  id: "spacewar",
  name: "SpaceWar",
  description: "Duel around a planet until one ship is left, or roam a galaxy of thousands.",
  config,
  levels(config) {
    const top = topSpeeds(config);
    const fastest = { ship: top.ship / TICK_RATE, shot: top.shot / TICK_RATE };
    return Object.fromEntries(
      Object.entries(config.levels).map(([id, level]) => [id, { ...level, fastest }]),
    );
  },
  room({ config, level }) {
    const top = topSpeeds(config);
    const shared = {
      tickRate: TICK_RATE,
      frameRate: config.framesPerSecond,
      interest: { ...config.interest, closingSpeed: top.ship + top.shot },
    };
    const { seats, bots, countdownMs, galaxy } = config;
    if (level.endless) {
      const { ships, humans, bots } = galaxy;
      return { ...shared, seats: ships, humans, humansWithoutRelays: 500, bots };
    }
    // With one life each, a bot minds your ship while you are away: withdrawing it would put you out.
    return { ...shared, seats, bots, match: { minPlayers: 2, countdownMs }, away: "bot" };
  },
  fields,

  kinds: { ship, shot },

  start(world) {
    for (const seat of world.seats) seat.outAt = 0;
  },

  join(seat, { config, random }, { former }) {
    if (seat.bot) seat.model = random.pick(Object.keys(config.ships));
    else if (former) Object.assign(seat, { model: former.model, respawnAt: former.respawnAt });
  },

  leave(seat, { level, tick }) {
    if (!level.endless) seat.outAt ||= tick;
  },

  spawn,

  control(me, input, world) {
    me.turn = input.turn;
    me.thrust = input.thrust;
    if (input.primary) fire("primary", me, world);
    if (input.secondary) fire("secondary", me, world);
  },

  rules(world) {
    sufferHits(world);
    sweepRadar(world);
    if (world.level.endless) return;
    if (world.seats.filter(({ outAt }) => outAt === 0).length > 1) return;
    // Leaving is one more way to go out, so it takes nobody off the result.
    const all = [...world.seats, ...world.departed];
    world.finish((seat) => 1 + all.filter((other) => lasted(other) > lasted(seat)).length, all);
  },

  commands: {
    pick(seat, { model }, world) {
      seat.model = model;
      // Until the start there is time to swap ships; after it, the pick waits for the next spawn.
      const { avatar } = seat;
      if (!avatar || world.phase !== "countdown") return;
      avatar.model = model;
      avatar.shield = world.config.ships[model].shield;
    },
  },

  bot,
});
