import { testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { bot } from "../src/bot.ts";
import { game } from "../src/game.ts";
import { beside, cellOf, tileAt, WAYS } from "../src/maze.ts";
import { lawn } from "./support.ts";

const LINE = { roundTripMs: 200, jitterMs: 30 };

test("leaning on a burning crate, a player is through it and has its prize with no correction", () => {
  const { room, world, players, put } = lawn(2, LINE);
  const [player] = players;
  // The crate is at the tip of the blast, so that the cell below it is out of the flames.
  put(3, 1, "crate");
  const me = room.avatarOf(player);
  room.run(500);
  player.press({ drop: true, y: 1 });
  room.until(() => (player.scene?.you?.y ?? 0) > 2.6);
  player.press({ x: 1 });
  room.until(() => (player.scene?.you?.x ?? 0) > 2.6);
  player.press({ y: -1 });
  const [{ blowsAt }] = world.all("bomb");
  room.until(() => world.tick === blowsAt);
  expect(me).toMatchObject({ x: 3, y: 2 });
  for (const prize of world.all("prize")) world.remove(prize);
  world.add("prize", { x: 3, y: 1, power: "boots" });

  room.until(() => player.scene?.you?.boots === 1);
  // They are there before the server has even let them in.
  expect(me).toMatchObject({ y: expect.toSatisfy((y) => y > 1.5), boots: 0 });
  player.press({ x: 1 });
  room.until(() => me.x > 8);
  expect(me.boots).toBe(1);
  expect(player.corrections).toEqual([]);
});

test.for([1, 2])("a lone player who plays a whole round is never corrected (seed %i)", (seed) => {
  const room = testRoom(game, { seed });
  const [player, rival] = [room.join(LINE), room.join({ fps: 0 })];
  room.play();
  rival.leave();
  // They play as the best bot does, but from what their own screen shows.
  const { random } = room.world;
  let thinkAt = 0;
  const breaches = new Set<string>();
  player.onScene = ({ you, globals, all, tick }) => {
    if (!you) return;
    const { x, y } = cellOf(you);
    if (globals.maze.get(x, y).was === "crate") breaches.add(`${x},${y}`);
    if (tick < thinkAt) return;
    const wits = { skill: "hard" as const, aimError: 0, holdTicks: 2 };
    const wish = bot(you, { globals, all, random, tick: Math.floor(tick) }, wits);
    // With nothing else to do, they push at a crate, to be through it as soon as it goes.
    const push = WAYS.find((way) => tileAt(globals.maze, beside({ x, y }, way), tick) === "crate");
    player.press({ ...push, ...wish });
    thinkAt = tick + wits.holdTicks;
  };
  room.until(() => room.world.round === 2, 120_000);

  const count = (event: string) => player.events.filter(({ name }) => name === event).length;
  expect(count("blast")).toBeGreaterThan(15);
  expect(count("collected")).toBeGreaterThan(5);
  expect(count("hurry")).toBe(1);
  expect(breaches.size).toBeGreaterThan(20);
  expect(player.corrections).toEqual([]);
});
