import { expect, onTestFinished, test, vi } from "vitest";
import { fieldLines } from "../../src/cli/field-lines.ts";
import { load } from "../../src/cli/load.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { nim } from "../support/nim.ts";

test("watch shows a game of turns as its shared fields, with names for seats and seconds for timers", () => {
  const room = new VirtualRoom(nim(), { bots: 1 });
  room.join({ fps: 0, name: "Ann" });
  const watcher = room.join({ fps: 0, watch: true });
  room.play();
  room.run(10_500);
  expect(fieldLines(watcher.draw(), room.ruleset)).toEqual([
    "  stones 21",
    "  turn Ann",
    "  deadline in 20 s",
    "  missed 0",
    expect.stringMatching(/^ {2}seat \d+: name "Ann", score 0, host$/),
    expect.stringMatching(/^ {2}seat \d+: name "Ada", score 0, bot$/),
  ]);
});

test("load says why it will not play a game of turns, before it calls the server", async () => {
  const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("No server."));
  onTestFinished(() => fetch.mockRestore());
  const loading = load("play.test", [nim()], { game: "nim" }, () => {});
  await expect(loading).rejects.toThrow("Nim is a game of turns. It has no tick to measure");
});
