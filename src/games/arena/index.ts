import { defineGame } from "../../sim/index.ts";
import { bot } from "./bot.ts";
import { character, spawn } from "./characters.ts";
import { type Config, config } from "./config.ts";
import { fields, type Level } from "./fields.ts";
import { beam, bullet, fire, judgeShots } from "./weapons.ts";

const EDGE_PX = 100;

function fenced(level: Config["levels"][string]): Level {
  const { width, height, walls } = level;
  const edges = [
    { x: -EDGE_PX, y: 0, w: EDGE_PX, h: height },
    { x: width, y: 0, w: EDGE_PX, h: height },
    { x: -EDGE_PX, y: -EDGE_PX, w: width + 2 * EDGE_PX, h: EDGE_PX },
    { x: -EDGE_PX, y: height, w: width + 2 * EDGE_PX, h: EDGE_PX },
  ];
  return { ...level, solids: [...walls, ...edges] };
}

export const arena = defineGame({
  id: "arena",
  name: "Arena",
  description:
    "A top-down shoot-out with no end. Every hit takes a point from them and gives it to you.",
  config,
  levels: ({ levels }) =>
    Object.fromEntries(Object.entries(levels).map(([id, level]) => [id, fenced(level)])),
  room: ({ config }) => ({
    seats: config.seats,
    bots: config.bots,
    frameRate: config.framesPerSecond,
  }),
  fields,

  kinds: {
    character,
    bullet,
    beam,
    pickup: { box: (_, { config }) => ({ w: config.pickups.sizePx, h: config.pickups.sizePx }) },
  },

  start(world) {
    if (!world.config.pickups.enabled) return;
    for (const pickup of world.level.pickups) world.add("pickup", pickup);
  },

  join(seat, _, { former }) {
    if (former) Object.assign(seat, { character: former.character, respawnAt: former.respawnAt });
  },

  spawn,

  control(me, input, world) {
    me.dx = input.x;
    me.dy = input.y;
    if (input.fire && world.tick >= me.readyAt) fire(me, input.aim, world);
  },

  rules: judgeShots,

  commands: {
    // Nobody dies here, so a new pick brings its own respawn.
    pick(seat, { character }, world) {
      if (seat.character === character) return;
      seat.character = character;
      seat.respawnAt = world.tick + world.ticks(world.config.respawnMs);
      if (seat.avatar) world.remove(seat.avatar);
    },
  },

  bot,
});
