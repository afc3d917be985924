import { testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { MOST } from "../src/fields.ts";
import { game } from "../src/game.ts";
import { SPIRAL } from "../src/maze.ts";
import { lawn } from "./support.ts";

test("four players start in the four corners, with crates between them", () => {
  const room = testRoom(game, { bots: 3 });
  room.join();
  room.play();
  expect(room.world.all("bomber").map((it) => `${Math.round(it.x)},${Math.round(it.y)}`)).toEqual([
    "1,1",
    "13,11",
    "13,1",
    "1,11",
  ]);
  const crates = SPIRAL.filter(({ x, y }) => room.world.globals.maze.get(x, y).was === "crate");
  expect(crates.length).toBeGreaterThan(50);
});

test("a blast breaks the first crate in each arm, within its reach and not through walls", () => {
  const { room, put, tile, bomb } = lawn();
  const crates = [
    [6, 5],
    [7, 5],
    [3, 5],
    [5, 8],
    [4, 7],
  ];
  for (const [x, y] of crates) put(x, y, "crate");
  bomb({ x: 5, y: 5 });
  bomb({ x: 4, y: 3 }, 7);
  room.run(3500);
  expect(crates.map(([x, y]) => tile(x, y))).toEqual(["floor", "crate", "floor", "crate", "crate"]);
});

test("one bomb sets off another, and a crate shelters a third", () => {
  const { room, put, bomb } = lawn();
  put(5, 6, "crate");
  const bombs = [bomb({ x: 5, y: 5 }, 2, 10), bomb({ x: 7, y: 5 }), bomb({ x: 5, y: 7 })];
  room.run(1200);
  expect(bombs.map(({ exists }) => exists)).toEqual([false, false, true]);
});

test("a player can step off their bomb but not back on, and has no second", () => {
  const { room, world, players } = lawn();
  players[0].press({ x: 1, drop: true });
  room.run(600);
  players[0].press({ x: -1, drop: true });
  room.run(900);
  expect(world.all("bomb")).toMatchObject([{ x: 1, y: 1 }]);
  expect(room.avatarOf(players[0]).x).toBe(2);
});

test("with two keys held, a player takes the newer at the first opening", () => {
  const { room, players } = lawn();
  players[0].press({ x: 1 });
  room.run(250);
  players[0].press({ x: 1, y: 1 });
  room.run(1200);
  expect(room.avatarOf(players[0]).x).toBe(3);
  expect(room.avatarOf(players[0]).y).toBeGreaterThan(3);
});

test("prizes add to a player's powers, up to the most", () => {
  const { room, world, players } = lawn();
  for (let x = 2; x < 8; x++) world.add("prize", { x, y: 1, power: "boots" });
  world.add("prize", { x: 8, y: 1, power: "reach" });
  world.add("prize", { x: 9, y: 1, power: "bombs" });
  players[0].press({ x: 1 });
  room.until(() => world.all("prize").length === 0);
  expect(room.avatarOf(players[0])).toMatchObject({ boots: MOST.boots, reach: 3, bombs: 2 });
});

test("a blast burns a prize that lies in the open", () => {
  const { room, world, bomb } = lawn();
  const prize = world.add("prize", { x: 6, y: 5 });
  bomb({ x: 5, y: 5 }, 2, 5);
  room.run(200);
  expect(prize.exists).toBe(false);
});

test("two rounds won end the match, and a rematch starts from nothing", () => {
  const { room, world, players, bomb } = lawn(2, { fps: 10 });
  for (const round of [1, 2]) {
    room.until(() => world.round === round && world.phase === "playing");
    bomb(room.avatarOf(players[1]), 2, 5);
  }
  room.until(() => players[1].scene?.result);
  expect(players[1].scene?.result?.standings).toMatchObject([
    { place: 1, seat: { id: room.seatOf(players[0]).id, score: 2, knockouts: 2 } },
    { place: 2, seat: { score: 0 } },
  ]);
  room.play();
  expect(room.seatOf(players[0])).toMatchObject({ score: 0, knockouts: 0 });
});

test("a round that nobody survives is drawn, and knockouts settle a level match", () => {
  const { room, world, players, bomb } = lawn(2, { fps: 10 });
  for (const round of [1, 2, 3]) {
    room.until(() => world.round === round && world.phase === "playing");
    bomb(room.avatarOf(players[1]), 2, 5);
    bomb(room.avatarOf(players[0]), 2, 20);
  }
  room.until(() => players[0].scene?.result);
  expect(players[0].scene?.result?.standings).toMatchObject([
    { place: 1, seat: { score: 0, knockouts: 3 } },
    { place: 2, seat: { score: 0, knockouts: 0 } },
  ]);
});

test("after a minute the walls close in, so a round always ends", () => {
  const { room, world, players, tile } = lawn();
  Object.assign(room.avatarOf(players[0]), { x: 7, y: 5 });
  room.run(59_000);
  expect(tile(1, 1)).toBe("floor");
  room.until(() => world.globals.judged, 15_000);
  expect(tile(1, 1)).toBe("wall");
  expect(world.globals.winner).toBe(room.seatOf(players[0]).id);
});
