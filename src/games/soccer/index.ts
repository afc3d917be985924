import { defineGame, length } from "../../sim/index.ts";
import { ball, isOverLine, kick, release } from "./ball.ts";
import { bot } from "./bot.ts";
import { config } from "./config.ts";
import { fields } from "./fields.ts";
import { TEAMS } from "./pitch.ts";
import { player } from "./players.ts";
import { lineUp, referee, spawn } from "./referee.ts";
import { evenOut, join, sendOff } from "./teams.ts";

export const soccer = defineGame({
  id: "soccer",
  name: "Soccer",
  description: "Five a side, off the boards. Dribble, pass, and save your sprint for the break.",
  config,
  levels: () => ({ stadium: { name: "Stadium" } }),
  room: ({ config }) => ({
    seats: config.seats,
    bots: config.bots,
    frameRate: config.framesPerSecond,
    match: { minPlayers: 2, lateJoin: true, countdownMs: config.countdownMs },
    away: "bot",
    inputDelayMs: config.inputDelayMs,
    // An own goal raises nobody's score.
    marks: ["goal"],
  }),
  fields,

  kinds: { player, ball },
  outcomes: ["steal", "netted"],

  start(world) {
    world.globals.kickers = world.random.pick(TEAMS);
    lineUp(world);
  },

  join: (seat, world, { former }) => join(seat, world, former),

  leave(seat, world) {
    sendOff(seat, world);
    // Between matches friends may all be on one side: bots or the kick-off will even that out.
    if (world.phase === "countdown" || world.phase === "playing") evenOut(world);
  },

  spawn,

  control(me, input, world) {
    const moving = input.x !== 0 || input.y !== 0;
    me.dx = input.x;
    me.dy = input.y;
    if (moving) me.compass = input.compass;
    me.turn = input.turn;
    me.sprint = input.sprint && moving;
    if (!me.hasBall || world.phase !== "playing") return;
    if (input.kick) {
      kick(me, world);
    } else if (isOverLine(me, world.config)) {
      // Walked over the line, it rolls on into the net.
      release(me, me.angle, Math.max(1, length(me.vx, me.vy)), world);
    }
  },

  rules: referee,

  commands: {
    pick(seat, { team }, world) {
      seat.pick = team;
      seat.overruledUntil = 0;
      if (world.phase === "waiting") seat.team = team;
    },
  },

  bot,
});
