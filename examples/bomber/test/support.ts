import type { Point } from "edgecade";
import { testRoom } from "edgecade/testing";
import { game } from "../src/game.ts";
import { FUSE_TICKS, savedTile, type Tile, tileAt } from "../src/maze.ts";

type Line = { fps?: number; roundTripMs?: number; jitterMs?: number };

/** A round in play between that many players, with no crates. */
export function lawn(count = 2, line: Line = { fps: 0 }) {
  const room = testRoom(game);
  const players = Array.from({ length: count }, () => room.join(line));
  room.play();
  const { world } = room;
  const { maze } = world.globals;
  const put = (x: number, y: number, tile: Tile) =>
    maze.set(x, y, { was: tile, becomes: tile, at: 0 });
  for (let y = 0; y < maze.height; y++)
    for (let x = 0; x < maze.width; x++) if (savedTile(x, y) === "crate") put(x, y, "floor");
  return {
    room,
    world,
    players,
    put,
    tile: (x: number, y: number) => tileAt(maze, { x, y }, world.tick),
    /** A bomb of the first player's. */
    bomb: ({ x, y }: Point, reach = 2, afterTicks = FUSE_TICKS) =>
      world.add("bomb", { x, y, reach, blowsAt: world.tick + afterTicks }, room.seatOf(players[0])),
  };
}
