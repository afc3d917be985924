// What is shown when the line is far worse than the 200 ms that games are made for.

import { expect, test } from "vitest";
import { duel, tap } from "../support/duel.ts";
import { line } from "../support/shots.ts";

/** Ann faces Bob from that far away, once her clocks have settled to that round trip. */
function facing(range, roundTripMs = 200) {
  const { room, a: ann, b: bob, place } = duel(line(200));
  place(ann, 1000, 2000);
  place(bob, 1000 + range, 2000);
  ann.lag.roundTripMs = roundTripMs;
  room.run(roundTripMs > 200 ? 10_000 : 1000);
  const hits = () => ann.events.filter(({ name }) => name === "hit").length;
  return { room, ann, bob, hits };
}

test.each([200, 1000, 2000])("what only the room can tell is played once at %i ms", (ms) => {
  const { room, ann, hits } = facing(200, ms);
  tap(room, ann, { fire: true });
  room.run(4000);
  expect([room.seatOf(ann).score, hits()]).toEqual([1, 1]);
});

test.each([
  ["the line dies", ({ ann }) => ann.cut()],
  ["the line stalls", ({ ann }) => ann.stall(2200)],
  ["the room is killed", ({ room }) => room.restart()],
])("an event is not played again when %s just after it", (_, fail) => {
  for (const afterMs of [0, 400, 800]) {
    const scene = facing(200);
    tap(scene.room, scene.ann, { fire: true });
    scene.room.until(scene.hits);
    scene.room.run(afterMs);
    fail(scene);
    scene.room.run(6000);
    expect(scene.hits()).toBe(1);
  }
});

test.each([1000, 2000])("at %i ms your bullet waits for its target no longer than 600 ms", (ms) => {
  const { room, ann } = facing(40, ms);
  const places = [];
  ann.onScene = (scene) => places.push(...scene.all("bullet").map(({ x }) => x));
  tap(room, ann, { fire: true });
  room.run(4000);
  const waitedMs = (places.filter((x) => x < 1030).length * 1000) / 60;
  expect(waitedMs).toBeGreaterThan(300);
  expect(waitedMs).toBeLessThan(700);
});
