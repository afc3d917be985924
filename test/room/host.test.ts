import { describe, expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { HOST_GRACE_MS } from "../../src/room/limits.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { drift, duel } from "../support/lobby-games.ts";

function gather(names, player = {}) {
  const room = new VirtualRoom(drift, { otherGames: [duel, arena] });
  return [room, ...names.map((name) => room.join({ name, key: name, fps: 0, ...player }))];
}
const state = (room) => room.server.room.status();
const names = (room, bot = false) =>
  state(room).players.flatMap((seat) => (seat.bot === bot ? seat.name : []));
const playing = ({ client }) => `${client.play.ruleset.game.id} ${client.play.ruleset.levelId}`;

describe("changing the game", () => {
  test("keeps players, names and chat, and has the surplus watch until there are seats again", () => {
    const [room, ...all] = gather(["Ann", "Bob", "Cy"], { roundTripMs: 200, fps: 30 });
    const [ann, bob, cy] = all;
    bob.client.say("again?");
    ann.client.changeGame({ game: "duel", level: "far" });
    room.run(1000);
    expect(all.map(playing)).toEqual(Array(3).fill("duel far"));
    expect([names(room), state(room).spectators, cy.seatId]).toEqual([["Ann", "Bob"], 1, 0]);

    ann.client.changeGame({ game: "arena", settings: { seats: 3 } });
    room.run(1000);
    expect([names(room), state(room).seats]).toEqual([["Ann", "Bob", "Cy"], 3]);
    for (const { client, scene } of all) {
      expect(scene.you).toBeDefined();
      expect(client.chat.map(({ text }) => text)).toEqual(["again?"]);
      expect(client.mismatches).toBe(0);
    }
  });

  test("ticks at the new game's rate", () => {
    const [room, ann] = gather(["Ann"]);
    room.run(5000);
    ann.client.changeGame({ game: "duel" });
    room.run(3000);
    expect(Math.abs(state(room).tick - 90)).toBeLessThanOrEqual(1);
  });

  test("drops nobody whose input or command for the old game was on its way", () => {
    const [room, ann] = gather(["Ann"]);
    const bob = room.join({ roundTripMs: 400 });
    ann.client.changeGame({ game: "duel" });
    bob.press({ x: 1 });
    bob.client.command("pick", { shade: 2 });
    room.run(1500);
    expect([bob.client.status.state, playing(bob), bob.refusals]).toEqual([
      "playing",
      "duel near",
      ['The game changed before the command "pick" arrived.'],
    ]);
  });

  test("lasts through a restart that follows at once", () => {
    const [room, ann, bob] = gather(["Ann", "Bob"]);
    ann.client.changeGame({ game: "arena", level: "courtyard", bots: 4, skill: "hard" });
    room.until(() => state(room).game === "arena");
    room.server.restart();
    room.run(1000);
    expect([playing(bob), names(room)]).toEqual(["arena courtyard", ["Ann", "Bob"]]);
    expect([names(room, true).length, room.server.room.match.bots.skill]).toEqual([3, "hard"]);
  });

  test("wakes a room that had fallen asleep", () => {
    const [room, ann] = gather(["Ann"]);
    room.until(() => ann.client.status.state === "asleep", 400_000);
    ann.client.changeGame({ game: "duel" });
    room.run(500);
    expect([ann.client.status.state, playing(ann)]).toEqual(["playing", "duel near"]);
  });

  test.each([
    [{ game: "chess" }, /no game "chess"/],
    [{ game: "duel", level: "moon" }, /no level "moon"/],
    [{ game: "arena", settings: { seats: 99 } }, /settings.seats must be/],
    [{ game: "duel", bots: 2 }, /from 0 to 1/],
  ])("refuses %j, and play goes on", (choice, cause) => {
    const [room, ann] = gather(["Ann"]);
    const { match } = room.server.room;
    ann.client.changeGame(choice);
    room.run(200);
    expect(ann.refusals).toEqual([expect.stringMatching(cause)]);
    expect(room.server.room.match).toBe(match);
  });
});

test("the host sets the bots' number and skill without ending the match", () => {
  const [room, ann, bob] = gather(["Ann", "Bob"]);
  const { match } = room.server.room;
  ann.client.setBots({ bots: 4, skill: "hard" });
  room.run(200);
  expect([names(room, true).length, match.bots.skill]).toEqual([3, "hard"]);
  expect(bob.client.role).toMatchObject({ bots: 4, skill: "hard" });
  ann.client.setBots({ bots: 0 });
  room.run(200);
  expect([names(room, true), match.bots.skill]).toEqual([[], "hard"]);
  expect(room.server.room.match).toBe(match);
});

describe("removing a player", () => {
  test("frees their seat, tells them why, and keeps them out even after a restart", () => {
    const [room, ann, bob] = gather(["Ann", "Bob"]);
    const secondTab = room.join({ key: "Bob", fps: 0 });
    ann.client.remove(bob.client.role.player);
    room.run(500);
    room.server.restart();
    const again = room.dial({ key: "Bob", name: "Not Bob" });
    room.run(1000);
    for (const { client } of [bob, secondTab, again])
      expect(client.status).toMatchObject({
        why: "removed",
        reason: expect.stringMatching(/host/),
      });
    expect(names(room)).toEqual(["Ann"]);
  });

  test("does not shut out a host who removes their own other tab", () => {
    const [room, ann] = gather(["Ann"]);
    room.join({ key: "Ann", name: "Twin" });
    ann.client.remove(ann.client.role.player);
    room.run(200);
    expect(names(room)).toEqual(["Ann"]);
    room.join({ key: "Ann", name: "Twin" });
    expect(names(room)).toEqual(["Ann", "Twin"]);
  });
});

describe("the role", () => {
  test("passes at once when the host leaves", () => {
    const [room, ann, bob, cy] = gather(["Ann", "Bob", "Cy"]);
    ann.client.leave();
    room.run(100);
    expect([bob.client.role.host, cy.client.role.host]).toEqual([true, false]);
  });

  test("is lent while the host is cut off, and cannot be used to keep them out", () => {
    const [room, ann, bob] = gather(["Ann", "Bob"]);
    ann.client.close();
    room.run(HOST_GRACE_MS - 500);
    expect(bob.client.role.host).toBe(false);
    room.run(1000);
    expect(bob.client.role.host).toBe(true);
    bob.client.remove(ann.client.role.player);
    room.run(100);
    const back = room.join({ key: "Ann" });
    expect([back.client.role.host, bob.client.role.host]).toEqual([true, false]);
    expect(bob.refusals).toEqual([expect.stringMatching(/standing in/)]);
  });

  test("and the seat cannot be had by knowing the host's public id", () => {
    const [room, ann] = gather(["Ann"]);
    const { player } = ann.client.role;
    const seat = ann.seatId;
    ann.client.close();
    const other = room.join({ key: player, tab: player, name: "Ann" });
    other.client.changeGame({ game: "duel" });
    other.client.setBots({ bots: 3 });
    other.client.remove(player);
    room.run(200);
    expect(other.refusals).toEqual(Array(3).fill(expect.stringMatching(/^Only the host/)));
    expect(other.seatId).not.toBe(seat);
    expect([state(room).game, state(room).players.length]).toEqual(["drift", 2]);
    expect(room.join({ key: "Ann" }).seatId).toBe(seat);
  });
});
