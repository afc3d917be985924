import { contract, testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { game } from "../src/game.ts";

for (const { title, run } of contract(game)) test(title, run);

test("a player with 200 ms of lag scores by running into a coin", () => {
  const room = testRoom(game);
  const player = room.join({ roundTripMs: 200 });
  room.play();
  const { x, y } = room.avatarOf(player);
  const coin = room.world.add("coin", { x: x + 80, y });
  player.press({ x: 1 });
  room.until(() => !coin.exists);
  room.run(500);
  expect(player.scene?.seat?.score).toBeGreaterThan(0);
});
