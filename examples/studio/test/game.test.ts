import { contract, testRoom } from "edgecade/testing";
import { expect, test } from "vitest";
import { game, MOST_SPILLED } from "../src/game.ts";

for (const { title, run } of contract(game)) test(title, run);

/** Ann and Bob, signed in and in play. */
function duel() {
  const room = testRoom(game);
  const ann = room.join({ fps: 0, account: { id: "ann", profile: { colour: "mint" } } });
  const bob = room.join({ fps: 0, account: { id: "bob", profile: { colour: "rose" } } });
  room.play();
  return { room, ann, bob };
}

test("a lantern has the colour of its player's profile", () => {
  const { room, ann, bob } = duel();
  expect([room.seatOf(ann).colour, room.seatOf(bob).colour]).toEqual(["mint", "rose"]);
});

test("a firefly is caught once, by the nearest lantern", () => {
  const { room, ann, bob } = duel();
  Object.assign(room.avatarOf(ann), { x: 0, y: 0 });
  Object.assign(room.avatarOf(bob), { x: 30, y: 0 });
  const firefly = room.world.add("firefly", { x: 5, y: 0 });
  room.until(() => !firefly.exists);
  expect([room.seatOf(ann).score, room.seatOf(bob).score]).toEqual([1, 0]);
});

test.for([
  { dash: true, held: 10, lost: MOST_SPILLED },
  { dash: true, held: 1, lost: 1 },
  { dash: false, held: 10, lost: 0 },
])("running into someone with $held spills $lost (dash: $dash)", ({ dash, held, lost }) => {
  const { room, ann, bob } = duel();
  const dasher = Object.assign(room.avatarOf(ann), { x: -80, y: 0 });
  Object.assign(room.avatarOf(bob), { x: 0, y: 0 });
  room.seatOf(bob).score = held;
  ann.press({ x: 1, dash });
  room.until(() => dasher.x > 30);
  const startled = room.world.all("firefly").filter(({ calmAt }) => calmAt > 0);
  expect([held - room.seatOf(bob).score, startled.length]).toEqual([lost, lost]);
});

test("a match ends on time, and its result has bots that scored and someone who left", () => {
  const results: { player: string | null; score: number }[][] = [];
  const room = testRoom(game, { bots: 3, onFinish: (it) => results.push([...it.standings]) });
  const [ann] = ["ann", "bob"].map((id) => room.join({ fps: 0, account: { id } }));
  room.play();
  ann.leave();
  room.run(44_000);
  expect(results).toEqual([]);
  room.run(2000);
  expect(results).toHaveLength(1);
  expect(results[0].flatMap(({ player }) => player ?? []).sort()).toEqual(["ann", "bob"]);
  expect(results[0][0]).toMatchObject({ player: null, score: expect.toSatisfy((n) => n > 10) });
});
