import { describe, expect, test } from "vitest";
import { REPORT_MS } from "../../src/room/reports/listing.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { dots, drift, duel } from "../support/lobby-games.ts";

test("a full room lets you follow anyone, and seats you when a player gets up", () => {
  const room = new VirtualRoom(dots("pair", { seats: 2 }));
  const [ann, bob, cy] = ["Ann", "Bob", "Cy"].map((name) => room.join({ name }));
  cy.client.follow(bob.seatId);
  room.run(300);
  expect([cy.seatId, cy.scene.focus.owner.name]).toEqual([0, "Bob"]);

  bob.client.setWatching(true);
  room.run(300);
  expect([bob.seatId, cy.scene.seat.name]).toEqual([0, "Cy"]);
  ann.client.leave();
  bob.client.connection.drop();
  room.run(1000);
  expect([bob.seatId, bob.client.role.watching]).toEqual([0, true]);
  bob.client.setWatching(false);
  room.run(300);
  expect(bob.scene.seat.name).toBe("Bob");
});

test("the list of people follows arrivals, renames, departures and a restart, for those who ask", () => {
  const listed = ({ client }) =>
    client.people
      .map(({ name, seat, host }) => `${name}${seat ? "" : " watching"}${host ? " host" : ""}`)
      .sort();
  const room = new VirtualRoom(drift);
  const [ann, bob] = ["Ann", "Bob"].map((name) => room.join({ name }));
  bob.client.listPeople(true);
  const eye = room.join({ name: "Eye", watch: true });
  room.run(500);
  expect(listed(bob)).toEqual(["Ann host", "Bob", "Eye watching"]);
  expect(bob.client.people[2].player).toBe(eye.client.role.player);
  expect(listed(eye)).toEqual([]);

  eye.client.rename("Iris");
  ann.client.leave();
  room.run(500);
  expect(listed(bob)).toEqual(["Bob host", "Iris watching"]);
  room.server.restart();
  room.join({ name: "Cy" });
  room.run(1000);
  expect(listed(bob)).toEqual(["Bob host", "Cy", "Iris watching"]);
});

test("500 who come at once for 500 seats are all seated, in one pass and with two texts each", () => {
  const interest = { halfWidth: 9, halfHeight: 9, maxEntities: 4 };
  const room = new VirtualRoom(dots("crowd", { seats: 500, tickRate: 10, interest }), {
    public: true,
  });
  const { seating } = room.server.room;
  const settle = seating.settle.bind(seating);
  let [passes, texts] = [0, 0];
  seating.settle = (now) => {
    passes++;
    settle(now);
  };
  for (let i = 0; i < 500; i++) {
    room.dial({ fps: 0, place: { city: "Oslo" } }).onMessage = (data) => {
      if (typeof data === "string") texts++;
    };
  }
  room.run(600);
  expect(new Set(room.players.map(({ seatId }) => seatId).filter(Boolean)).size).toBe(500);
  expect(new Set(room.players.map(({ client }) => client.role.name)).size).toBe(500);
  expect([passes, texts, room.server.reports.length]).toEqual([1, 1000, 1]);
});

describe("the directory", () => {
  test("hears of changes, and otherwise only once a minute", () => {
    const room = new VirtualRoom(drift, { public: true });
    const { reports } = room.server;
    const [ann] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
    room.run(500);
    expect(reports.at(-1).listing).toEqual({
      level: "near",
      phase: "playing",
      players: 2,
      seats: 6,
      open: true,
    });
    expect(reports.reduce((sum, { arrivals }) => sum + arrivals, 0)).toBe(2);
    reports.length = 0;
    ann.press({ x: 1 });
    room.run(2.5 * REPORT_MS);
    expect(reports.length).toBe(2);
    for (const { client } of room.players) client.close();
    room.run(100);
    expect(reports.at(-1).listing).toBeUndefined();
  });

  test("of the old game is told when the host changes it, and a closed match offers no seat", () => {
    const trio = dots("trio", { seats: 3, match: {} });
    const room = new VirtualRoom(drift, { public: true, otherGames: [trio] });
    const [ann] = [room.join({ fps: 0 }), room.join({ fps: 0 })];
    ann.client.changeGame({ game: "trio" });
    room.run(4000);
    const last = (id) => room.server.reports.findLast(({ game }) => game === id).listing;
    expect(last("drift")).toBeUndefined();
    expect(last("trio")).toMatchObject({ phase: "playing", players: 2, seats: 3, open: false });
  });

  test("never hears of a private room", () => {
    const room = new VirtualRoom(drift, { otherGames: [duel] });
    room.join().client.changeGame({ game: "duel" });
    room.run(1000);
    expect([room.ruleset.game.id, room.server.reports]).toEqual(["duel", []]);
  });
});
