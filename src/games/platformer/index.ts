import { defineGame } from "../../sim/index.ts";
import { bot } from "./bot.ts";
import { config } from "./config.ts";
import { fields } from "./fields.ts";
import { levels } from "./level.ts";
import { TICK_RATE } from "./physics.ts";
import { judge, lineUp, rejoin } from "./race.ts";
import { runner, spawn } from "./runner.ts";

export const platformer = defineGame({
  id: "platformer",
  name: "Platformer",
  description:
    "A race to the flag over hills, springs and saws. Other people's heads are a shortcut.",
  config,
  levels,
  room: ({ config }) => ({
    seats: config.seats,
    bots: config.bots,
    tickRate: TICK_RATE,
    frameRate: config.framesPerSecond,
    match: config.match,
  }),
  fields,
  kinds: { runner },
  outcomes: ["hurt", "checkpoint", "finished"],
  start: lineUp,
  join: (seat, _, { former }) => former && rejoin(seat, former),
  spawn,

  control(me, input) {
    me.run = input.run;
    me.jump = input.jump;
  },

  rules: judge,
  bot,
});
