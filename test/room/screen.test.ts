// What the owner's `screen` makes of names and chat in a room.

import { expect, test } from "vitest";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { drift } from "../support/lobby-games.ts";
import { nim } from "../support/nim.ts";
import { hello, rawSocket } from "../support/raw.ts";

function screened(game = drift) {
  const seen = [];
  const screen = (words) => {
    seen.push(words);
    if (words.text.includes("spam")) return { refuse: "No spam." };
    return { text: words.text.replace("darn", "****").replace("grow", "\u202e".padEnd(900, "x")) };
  };
  return { room: new VirtualRoom(game, { screen }), seen };
}

test.each([drift, nim()])("a line in $id is passed, changed or refused, in order", (game) => {
  const { room, seen } = screened(game);
  const [ann, bob] = [room.join({ account: { id: "ann" } }), room.join()];
  room.server.ownerMs = 200;
  for (const text of ["hello", "buy spam", "d\u202earn it", "grow"]) ann.say(text);
  bob.say("hi");
  room.run(1000);
  expect(bob.chat).toEqual(["hello", "hi", "**** it", "x".repeat(200)]);
  expect(ann.refusals).toEqual(["No spam."]);
  expect(seen.slice(0, 2)).toEqual([
    { kind: "chat", text: "hello", player: "ann" },
    { kind: "chat", text: "hi", player: bob.client.role.player },
  ]);
});

test("a first name that is refused gives way to the default, and a later one to the last", () => {
  const { room } = screened();
  const [ann, bob] = [room.join({ name: "spam king" }), room.join({ name: "darn Bob" })];
  expect(room.seatOf(ann).name).not.toContain("spam");
  bob.client.rename("spam");
  room.run(100);
  expect([room.seatOf(bob).name, bob.refusals]).toEqual(["**** Bob", ["No spam."]]);
});

test("a name is not put to the owner again on a redial, nor when it is the owner's own", () => {
  const { room, seen } = screened();
  room.join({ name: "Bob" });
  room.join({ name: "Typed", account: { id: "ann", name: "Ann" } }).client.rename("Other");
  room.run(3000);
  room.restart();
  room.run(3000);
  expect(seen.map(({ text }) => text)).toEqual(["Bob"]);
});

test("a line that is being looked at when the room is killed is said once", () => {
  const { room } = screened();
  const [ann, bob] = [room.join(), room.join()];
  room.run(3000);
  room.server.ownerMs = 500;
  ann.say("darn");
  room.run(200);
  room.restart();
  room.run(5000);
  expect(bob.chat).toEqual(["****"]);
});

test("its speaker plays on while a line is looked at", () => {
  const { room } = screened();
  const ann = room.join();
  room.run(500);
  room.server.ownerMs = 2000;
  ann.say("hello");
  ann.press({ x: 1 });
  room.run(1000);
  expect([ann.chat, room.avatarOf(ann).x > 50]).toEqual([[], true]);
});

test("a flood does not all reach the owner, who may pay for each", () => {
  const { room, seen } = screened();
  const raw = rawSocket(room);
  raw.send(hello());
  for (let n = 1; n <= 40; n++) raw.send(JSON.stringify({ type: "say", text: "spam", n }));
  room.run(500);
  const refusals = raw.messages.filter(({ type }) => type === "refused");
  expect([seen.length, refusals.length]).toEqual([20, 40]);
});
