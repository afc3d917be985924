import { testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { game } from "../src/game.ts";
import { HURRY_TICKS, SPIRAL } from "../src/maze.ts";

/** One bot, and one player who does nothing. */
function duel(skill: "easy" | "normal" | "hard", seed = 1) {
  const room = testRoom(game, { bots: 1, skill, seed });
  const player = room.join({ fps: 0 });
  room.play();
  const [me] = room.world.all("bomber").filter(({ owner }) => owner?.bot);
  return { room, world: room.world, me, prey: room.avatarOf(player) };
}

test("an easy bot breaks crates, collects prizes and outlives its own bombs", () => {
  const { room, world, me } = duel("easy");
  room.run(30_000);
  const cells = SPIRAL.map(({ x, y }) => world.globals.maze.get(x, y));
  expect(cells.filter(({ was, becomes }) => was !== becomes).length).toBeGreaterThan(8);
  expect(me.bombs + me.reach + me.boots).toBeGreaterThan(3);
  expect(me.exists).toBe(true);
});

test.for([1, 2])("a hard bot digs across the maze and hunts a player down (seed %i)", (seed) => {
  const { room, world, me, prey } = duel("hard", seed);
  room.until(() => !prey.exists, 70_000);
  expect(world.tick - world.phaseStart).toBeLessThan(HURRY_TICKS);
  expect(me.exists).toBe(true);
  expect(me.owner?.knockouts).toBe(1);
});

test("a bot gets round a corner from a blast that fills its corridor", () => {
  const { room, world, me } = duel("hard");
  world.globals.maze.fill((x, y) => {
    const tile = world.globals.maze.get(x, y).was === "wall" ? "wall" : "floor";
    return { was: tile, becomes: tile, at: 0 };
  });
  Object.assign(me, { x: 8, y: 7 });
  // Its own, so that it has none to lay meanwhile.
  const bomb = world.add("bomb", { x: 7, y: 7, reach: 7, blowsAt: world.tick + 70 }, me.owner);
  room.until(() => !bomb.exists);
  expect(me.exists).toBe(true);
});
