import { expect, test, vi } from "vitest";
import { RoomLog } from "../../src/edge/room/log.ts";
import { arena } from "../../src/games/arena/index.ts";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { startedMatch } from "../../src/testing/scripted.ts";

test.each([
  [
    true,
    [
      {
        event: "game-mistake",
        game: "arena",
        kind: "character",
        field: "x",
        tick: 1,
        problem: "was given NaN",
      },
    ],
  ],
  [false, []],
])("with development %s, a mistake made twice is logged as %j", (development, lines) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const { world } = startedMatch(new RoomLog(development).watch(new Ruleset(arena)), 1, 2, 0).sim;
  for (const character of world.all("character")) character.x = Number.NaN;
  expect(warn.mock.calls.flat()).toEqual(lines);
  warn.mockRestore();
});

test("in development a setting that cannot work is logged, and the room still opens", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const ruleset = new Ruleset({ ...arena, room: { seats: 4, humans: 0 } });
  expect(new RoomLog(true).watch(ruleset)).toBe(ruleset);
  expect(warn.mock.calls.flat()).toMatchObject([{ event: "game-mistake", field: "humans" }]);
  warn.mockRestore();
});
