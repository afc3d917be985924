import {
  defineGame,
  type Entity,
  type Point,
  type Seat,
  type Surroundings,
  type World,
} from "edgecade";
import { control, walk } from "./bombers.ts";
import { bot } from "./bot.ts";
import { type Bomber, fields, MOST, POWERS } from "./fields.ts";
import {
  blastOf,
  cellOf,
  covers,
  FALL_TICKS,
  FLAME_TICKS,
  HURRY_TICKS,
  ring,
  SPIRAL,
  STARTS,
  savedTile,
  TICK_RATE,
  type Tile,
  tileAt,
} from "./maze.ts";

export const ROUNDS = 3;
const CRATE_SHARE = 0.8;
const PRIZE_SHARE = 0.35;
/** From one bomb's blast to that of the next in a chain. */
const CHAIN_TICKS = 5;

export const game = defineGame({
  id: "bomber",
  name: "Bomber",
  description: "Blast through the crates and be the last one standing. Best of three rounds.",
  fields,
  room: { seats: STARTS.length, tickRate: TICK_RATE, match: { lateJoin: true }, away: "stay" },
  kinds: {
    bomber: {
      sharp: true,
      radius: 0.25,
      snapDistance: 2,
      move: walk,
      touch: {
        prize(me, prize, world) {
          me[prize.power] = Math.min(me[prize.power] + 1, MOST[prize.power]);
          world.emit("collected", prize);
          world.remove(prize);
        },
      },
    },
    // A bomb is also its own flames, and so it lasts until they are out.
    bomb: {
      placed: true,
      move(bomb, world) {
        if (world.tick === bomb.blowsAt) world.emit("blast", bomb);
        if (world.tick >= bomb.blowsAt + FLAME_TICKS || isBuried(bomb, world)) world.remove(bomb);
      },
    },
    prize: { radius: 0.2 },
  },
  start({ globals, random, round, seats }) {
    if (round === 1) for (const seat of seats) seat.knockouts = 0;
    globals.maze.fill((x, y) => {
      const saved = savedTile(x, y);
      const tile = saved === "crate" && !random.chance(CRATE_SHARE) ? "floor" : saved;
      return { was: tile, becomes: tile, at: 0 };
    });
  },
  spawn(_seat, world) {
    if (world.phase !== "countdown") return undefined;
    return STARTS.find((start) => !covers(world.all("bomber"), start));
  },
  control,
  bot,
  rules(world) {
    const { globals, tick } = world;
    for (const bomb of world.all("bomb")) burn(bomb, world);
    for (const prize of world.all("prize")) if (isBuried(prize, world)) world.remove(prize);
    if (globals.judged) return;
    for (const bomber of world.all("bomber"))
      if (isBuried(bomber, world)) knockOut(bomber, undefined, world);
    if (!globals.closed) globals.closeAt ||= world.phaseStart + HURRY_TICKS;
    // Flames that are still burning may yet make it a draw.
    const decided = world.all("bomber").length < Math.min(2, world.seats.length);
    if (decided) globals.judgeAt ||= tick + FLAME_TICKS;
  },
  timers: {
    closeAt(world) {
      const { globals, tick } = world;
      const cell = SPIRAL[globals.closed];
      if (!cell || globals.judged) return;
      // Slower in the middle, to leave time for a last fight.
      globals.closeAt = tick + world.ticks(ring(cell) < 3 ? 250 : 750);
      // A cell holds one change at a time, so it waits for any flames that its last one shaped.
      if (tick < globals.maze.get(cell.x, cell.y).at + FLAME_TICKS) return;
      if (globals.closed++ === 0) world.emit("hurry", null);
      change(cell, "wall", FALL_TICKS, world);
    },
    judgeAt(world) {
      const winner = world.all("bomber")[0]?.owner;
      if (winner) winner.score++;
      world.globals.judged = true;
      world.globals.winner = winner?.id ?? 0;
      world.globals.nextAt = world.tick + world.ticks(2500);
      world.emit("judged", null);
    },
    nextAt(world) {
      const won = world.seats.some(({ score }) => score > ROUNDS / 2);
      if (!won && world.round < ROUNDS) world.nextRound();
      else world.finish((seat) => 1 + world.seats.filter((it) => byMerit(it, seat) < 0).length);
    },
  },
});

/** By rounds won, and then by rivals knocked out. */
export function byMerit(a: Seat<Bomber>, b: Seat<Bomber>): number {
  return b.score - a.score || b.knockouts - a.knockouts;
}

function burn(bomb: Entity<Bomber, "bomb">, world: World<Bomber>): void {
  const { tick, random } = world;
  const { maze } = world.globals;
  const blast = blastOf(maze, bomb);
  // A chain is timed as soon as it is laid, so that everyone can foresee it.
  const sparkAt = Math.max(bomb.blowsAt, tick) + CHAIN_TICKS;
  for (const other of world.all("bomb"))
    if (covers(blast, other)) other.blowsAt = Math.min(other.blowsAt, sparkAt);
  if (tick < bomb.blowsAt) return;

  for (const bomber of world.all("bomber"))
    if (covers(blast, cellOf(bomber)) && !world.globals.judged) knockOut(bomber, bomb.owner, world);
  if (tick > bomb.blowsAt) return;

  for (const prize of world.all("prize"))
    if (covers(blast, prize) && tileAt(maze, prize, tick) === "floor") world.remove(prize);
  for (const cell of blast.filter(({ x, y }) => maze.get(x, y).becomes === "crate")) {
    change(cell, "floor", FLAME_TICKS, world);
    if (random.chance(PRIZE_SHARE)) world.add("prize", { ...cell, power: random.pick(POWERS) });
  }
}

function isBuried(thing: Point, { globals, tick }: Surroundings<Bomber>): boolean {
  return tileAt(globals.maze, cellOf(thing), tick) === "wall";
}

function change(cell: Point, becomes: Tile, afterTicks: number, world: World<Bomber>): void {
  const { globals, tick } = world;
  const was = tileAt(globals.maze, cell, tick);
  globals.maze.set(cell.x, cell.y, { was, becomes, at: tick + afterTicks });
}

function knockOut(
  bomber: Entity<Bomber, "bomber">,
  by: Seat<Bomber> | undefined,
  world: World<Bomber>,
): void {
  if (by && by.id !== bomber.owner?.id) by.knockouts++;
  world.emit("out", bomber);
  world.remove(bomber);
}
