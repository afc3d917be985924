import { expect, test } from "vitest";
import { soccer } from "../../../src/games/soccer/index.ts";
import { VirtualRoom } from "../../../src/testing/virtual-room.ts";
import { ballsIn, giveBall } from "./pitch.ts";

function roomOf(humans, options) {
  const room = new VirtualRoom(soccer, options);
  for (let i = 0; i < humans; i++) room.join({ fps: 0 });
  return room;
}

const teams = ({ world }) => world.seats.map(({ team }) => team[0]).join("");
const sizes = ({ world }) =>
  ["red", "blue"].map((side) => world.all("player").filter(({ team }) => team === side).length);

function pick(room, index, team) {
  room.players[index].client.command("pick", { team });
  room.run(100);
}

test("ten are put on two teams in turn, and an eleventh watches", () => {
  const room = roomOf(11);
  expect(teams(room)).toBe("rbrbrbrbrb");
  expect(room.players[10].seatId).toBe(0);
});

test("a lone human gets five bots", () => {
  const room = roomOf(1, { bots: new VirtualRoom(soccer).ruleset.bots });
  room.play();
  expect(sizes(room)).toEqual([3, 3]);
});

test("friends who pick one team play together against bots, in the rematch too", () => {
  const room = roomOf(2, { bots: 5, settings: { matchSeconds: 5 } });
  pick(room, 1, "red");
  expect(teams(room)).toBe("rr");
  for (let match = 0; match < 2; match++) {
    room.play();
    expect(teams(room)).toMatch(/^rr/);
    expect(sizes(room)).toEqual([3, 3]);
    room.until(() => room.world.phase === "results", 30_000);
  }
});

test("with no bots to fill in, the start evens the teams", () => {
  const room = roomOf(2);
  pick(room, 1, "red");
  room.play();
  expect(sizes(room)).toEqual([1, 1]);
});

test("teams are kept even as players leave, and a leaver's ball stays behind", () => {
  const room = roomOf(6);
  room.play();
  giveBall(room.world, room.avatarOf(room.players[1]), { x: 700, y: 100 });
  for (const index of [1, 3]) room.players[index].client.leave();
  room.run(200);
  expect(sizes(room)).toEqual([2, 2]);
  expect(ballsIn(room.world)).toEqual([{ x: 671, y: 100 }]);
});

test("a late joiner takes a bot's place, and a new pick holds from the next kick-off", () => {
  const room = roomOf(1, { bots: 5 });
  room.play();
  const late = room.join({ fps: 0 });
  room.run(100);
  expect([sizes(room), room.avatarOf(late).team]).toEqual([[3, 3], "blue"]);
  pick(room, 1, "red");
  expect(room.avatarOf(late).team).toBe("blue");
  room.until(() => room.world.globals.lineUpAt !== 0, 120_000);
  room.until(() => room.world.globals.lineUpAt === 0);
  expect([sizes(room), room.avatarOf(late).team]).toEqual([[3, 3], "red"]);
});

test("a bot plays for whoever is away", () => {
  const room = roomOf(2);
  room.play();
  const [, absent] = room.players;
  absent.stall(8000);
  room.until(() => room.avatarOf(absent).hasBall, 7000);
  expect(room.seatOf(absent).away).toBe(true);
});
