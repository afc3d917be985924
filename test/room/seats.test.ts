import { describe, expect, test } from "vitest";
import { cleanName, defaultName } from "../../src/base/names.ts";
import { arena } from "../../src/games/arena/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { hello, rawSocket } from "../support/raw.ts";

const names = (room) => room.server.room.status().players.map(({ name }) => name);

describe("a dropped player", () => {
  function dropped() {
    const room = new VirtualRoom(arena);
    room.join({ fps: 0 });
    const player = room.join({ key: "ann", fps: 0 });
    room.seatOf(player).score = 7;
    player.client.close();
    return { room, seat: player.seatId };
  }

  test("gets their seat and score back within 60 s, even in a new tab", () => {
    const { room, seat } = dropped();
    room.run(59_000);
    const back = room.join({ key: "ann" });
    expect([back.seatId, room.seatOf(back).score]).toEqual([seat, 7]);
    room.until(() => back.scene?.you);
  });

  test("loses them after that", () => {
    const { room, seat } = dropped();
    room.run(60_500);
    expect(room.world.seat(seat)).toBeUndefined();
    expect(room.seatOf(room.join({ key: "ann" })).score).toBe(0);
  });

  test("is no free target after 3 s", () => {
    const { room, seat } = dropped();
    room.run(2500);
    expect(room.world.seat(seat).avatar).toBeDefined();
    room.run(1000);
    expect(room.world.seat(seat)).toMatchObject({ away: true, avatar: undefined, score: 7 });
  });

  test("cannot be impersonated by another key", () => {
    const { room, seat } = dropped();
    expect(room.join({ key: "bob" }).seatId).not.toBe(seat);
  });
});

test("a client redials by itself after a restart, into its seat, with at most 2.5 s lost", () => {
  const room = new VirtualRoom(arena, { bots: 3 });
  const player = room.join({ roundTripMs: 200, fps: 0 });
  const { seatId } = player;
  for (let ms = 300; ms < 4500; ms += 350) {
    room.run(ms);
    const { tick } = room.world;
    room.server.restart();
    expect(tick - room.world.tick).toBeLessThanOrEqual(150);
    room.until(() => player.client.status.state === "reconnecting");
    room.until(() => player.client.status.state === "playing");
    expect(player.seatId).toBe(seatId);
  }
});

test("leaving frees a seat at once, and whoever was watching takes it", () => {
  const room = new VirtualRoom(arena, { settings: { seats: 2 } });
  const [first, , third] = [room.join(), room.join(), room.join()];
  expect([third.seatId, room.server.room.status().spectators]).toEqual([0, 1]);
  first.client.leave();
  room.until(() => third.scene?.you, 500);
});

test("three bots join a lone human, and each further human replaces one", () => {
  const room = new VirtualRoom(arena, { bots: 3 });
  const bots = () => room.world.seats.filter(({ bot }) => bot).length;
  const counts = Array.from({ length: 5 }, () => room.join({ fps: 0 }) && bots());
  expect(counts).toEqual([3, 2, 1, 0, 0]);
  for (const { client } of room.players.slice(2)) client.leave();
  room.run(100);
  expect(bots()).toBe(2);
});

test("someone who chose only to watch is still watching after a reload", () => {
  const room = new VirtualRoom(arena);
  room.join();
  const before = room.join({ key: "ann" });
  before.client.setWatching(true);
  before.client.close();
  const after = room.join({ key: "ann" });
  room.run(200);
  expect([after.seatId, after.client.role.watching]).toEqual([0, true]);
});

describe("names", () => {
  test("changed while reconnecting are not lost", () => {
    const room = new VirtualRoom(arena);
    const player = room.join({ name: "Ann" });
    player.client.connection.drop();
    player.client.rename("Zoë");
    room.run(1000);
    expect(names(room)).toEqual(["Zoë"]);
  });

  test("are the city and its flag, numbered when taken", () => {
    const room = new VirtualRoom(arena);
    for (let i = 0; i < 3; i++) room.join({ place: { city: "São Paulo", country: "BR" } });
    expect(names(room)).toEqual(["🇧🇷 São Paulo", "🇧🇷 São Paulo 2", "🇧🇷 São Paulo 3"]);
  });

  test.each([{}, { country: "T1" }, { country: "XX", city: "" }])(
    "are generated for %j",
    (place) => {
      expect(defaultName(place, "abc")).toMatch(/^[A-Z][a-z]+ [A-Z][a-z]+$/);
    },
  );

  test("can be changed, but not to nothing", () => {
    const room = new VirtualRoom(arena);
    const player = room.join({ name: "Ann" });
    player.client.rename("  Zoë\n");
    player.client.rename("\u200b \u3164");
    room.run(100);
    expect(player.scene.seat.name).toBe("Zoë");
    expect(player.refusals).toEqual(["A name needs at least one visible character."]);
  });

  test.each([
    ["東京 שלום", "東京 שלום"],
    ["a\u0000\u001b[2Jb\u202e", "a[2Jb"],
    ["x".repeat(99), "x".repeat(20)],
    ["👨‍👩‍👧‍👦".repeat(20), "👨‍👩‍👧‍👦".repeat(8)],
  ])("keep whole characters and lose controls: %j", (typed, kept) => {
    expect(cleanName(typed)).toBe(kept);
  });
});

test.each([
  [["{"], "A text message must be JSON."],
  [['{"type":"dance"}'], "type: is not a known message type"],
  [[new Uint8Array(9)], "Say hello first."],
  [[hello({ key: "short" })], "key: must be 16 to 64 letters or digits"],
  [[hello(), hello()], "Say hello only once."],
  [[hello(), "x".repeat(5000)], "A message may be at most 2048 bytes."],
  [[hello(), '{"type":"leave","n":0}'], "n: Invalid value: Expected >=1 but received 0"],
])(
  "bad messages close their own socket with the cause, and disturb nobody: %#",
  (messages, reason) => {
    const room = new VirtualRoom(arena);
    const bystander = room.join();
    const raw = rawSocket(room);
    for (const message of messages) {
      raw.send(message);
      room.run(50);
    }
    const { tick } = room.world;
    room.run(1000);
    expect(raw.closed).toEqual({ code: 4001, reason });
    expect(room.world.tick - tick).toBe(60);
    expect([bystander.client.status.state, bystander.client.mismatches]).toEqual(["playing", 0]);
  },
);
