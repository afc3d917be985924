// Signed-in players, and rooms that the owner made. test/edge/doors.test.ts has the hooks themselves.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { playerId } from "../../src/base/player-id.ts";
import { axis, choice, defineGame, fixed, int, list } from "../../src/sim/index.ts";
import { testRoom } from "../../src/testing/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { CLOSE_CODES } from "../../src/wire/messages.ts";
import { drift, duel } from "../support/lobby-games.ts";
import { nim } from "../support/nim.ts";
import { hello, rawSocket } from "../support/raw.ts";

const hats = defineGame({
  id: "hats",
  name: "Hats",
  room: { seats: 4 },
  fields: {
    input: { x: axis() },
    avatar: "dot",
    kinds: { dot: { x: fixed(-9000, 9000), y: fixed(0, 10) } },
    seat: { hat: choice(["none", "top", "cap"]), level: int(0, 99) },
    globals: { stake: int(0, 999) },
    profile: { hat: choice(["none", "top", "cap"]), level: int(0, 99), badges: list(int(0, 9), 3) },
    data: { stake: int(0, 999) },
  },
  start(world) {
    world.globals.stake = world.data.stake;
  },
  join(seat, _world, { profile }) {
    Object.assign(seat, { hat: profile.hat, level: profile.level + profile.badges.length });
  },
  spawn: () => ({ x: 0, y: 0 }),
  control(me, input) {
    me.x += input.x;
  },
  bot: () => ({ x: 0 }),
});

const ANN = { id: "ann" };
const ending = ({ client }) => [client.status.why, client.status.reason];
function ended(room, player) {
  room.until(() => player.client.status.state === "ended");
  return ending(player);
}

describe("an account", () => {
  test("has an id that no key gives, and that no other account has", () => {
    const text = fc.string({ unit: "binary" });
    fc.assert(
      fc.property(text, text, (id, other) => {
        const own = playerId("any", { id });
        const keys = [other, id, `"${id}"`, `account ${JSON.stringify(id)}`];
        expect(keys.map((key) => playerId(key))).not.toContain(own);
        expect(playerId(other, { id })).toBe(own);
        expect(playerId("any", { id: other }) === own).toBe(other === id);
      }),
      { seed: 1 },
    );
    expect(playerId("", { id: "\ud800" })).not.toBe(playerId("", { id: "\ud801" }));
  });

  test("holds one seat however many tabs and devices it has, and the latest plays", () => {
    const room = new VirtualRoom(drift);
    const phone = room.join({ account: ANN });
    room.seatOf(phone).score = 7;
    const seat = phone.seatId;
    const desk = room.join({ account: ANN });
    expect(ended(room, phone)).toEqual(["replaced", expect.stringMatching(/another/)]);
    expect([desk.seatId, room.seatOf(desk).score, room.world.seats.length]).toEqual([seat, 7, 1]);
    desk.press({ x: 1 });
    room.until(() => room.world.seat(seat).avatar?.x > 20);
  });

  test("holds one seat when its tabs come at the same moment", () => {
    const room = new VirtualRoom(drift);
    room.server.ownerMs = 300;
    const tabs = [1, 2, 3].map(() => room.dial({ account: ANN }));
    room.run(3000);
    expect(tabs.map(({ client }) => client.status.state).sort()).toEqual([
      "ended",
      "ended",
      "playing",
    ]);
    expect(room.world.seats).toHaveLength(1);
  });

  test("is not taken back by a tab whose line was down when another took over", () => {
    const room = new VirtualRoom(drift);
    const phone = room.join({ account: ANN });
    phone.cut();
    const desk = room.join({ account: ANN });
    room.run(15_000);
    expect([phone.client.status.why, desk.client.status.state]).toEqual(["replaced", "playing"]);
  });

  test("keeps its seat and its profile through a kill, and comes back on another device", () => {
    const room = new VirtualRoom(hats);
    const account = { id: "ann", profile: { hat: "top" } };
    const phone = room.join({ account });
    const seat = phone.seatId;
    room.run(3000);
    phone.close();
    room.restart();
    const desk = room.join({ account });
    expect([desk.seatId, room.seatOf(desk).hat, room.world.seats.length]).toEqual([seat, "top", 1]);
  });

  test("is not the guest who has the same browser", () => {
    const room = new VirtualRoom(drift);
    const browser = { key: "shared", tab: "shared" };
    const [ann, guest] = [room.join({ ...browser, account: ANN }), room.join(browser)];
    expect(guest.client.role.player).not.toBe(ann.client.role.player);
    expect(room.world.seats).toHaveLength(2);
  });

  test("that was removed stays out on any device", () => {
    const room = new VirtualRoom(drift);
    const [host, ann] = [room.join(), room.join({ account: ANN })];
    host.client.remove(ann.client.role.player);
    expect(ended(room, ann)[0]).toBe("removed");
    room.restart();
    expect(ended(room, room.dial({ account: ANN }))[0]).toBe("removed");
  });

  test("has the name that the owner gives, which only the owner changes", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ name: "Admin", account: { id: "ann", name: "Ann" } });
    ann.client.rename("Admin");
    room.run(100);
    expect([room.seatOf(ann).name, ann.client.role.named]).toEqual(["Ann", true]);
    expect(ann.refusals).toEqual([expect.stringMatching(/account/)]);
    const later = room.join({ account: { id: "ann", name: "Annie" } });
    expect(room.seatOf(later).name).toBe("Annie");
  });

  test("is shown to nobody else", () => {
    const room = new VirtualRoom(hats);
    const other = rawSocket(room);
    other.send(hello({ people: true }));
    room
      .join({ account: { id: "ann@example.com", profile: { email: "ann@example.com" } } })
      .say("hi");
    room.run(3000);
    expect(other.messages.map(({ type }) => type)).toEqual(
      expect.arrayContaining(["people", "chat"]),
    );
    expect(JSON.stringify([other.messages, room.server.room.status()])).not.toContain("example");
  });
});

describe("while the owner decides", () => {
  test("a socket is sent nothing, the match goes on, and what it sent is then done in order", () => {
    const room = new VirtualRoom(drift);
    const bob = room.join();
    room.server.ownerMs = 4000;
    const raw = rawSocket(room, () => ({ account: ANN }));
    raw.send(hello());
    for (const n of [1, 2]) raw.send(JSON.stringify({ type: "say", text: `${n}`, n }));
    const { tick } = room.world;
    room.run(3900);
    expect([raw.messages, raw.frames, bob.chat]).toEqual([[], 0, []]);
    expect(room.world.tick - tick).toBeGreaterThan(230);
    room.run(300);
    expect(bob.chat).toEqual(["1", "2"]);
  });

  test("one who hangs up is given no seat", () => {
    const room = new VirtualRoom(drift);
    room.server.ownerMs = 1000;
    const raw = rawSocket(room, () => ({ account: ANN }));
    raw.send(hello());
    raw.close(1000);
    room.run(2000);
    expect([room.server.room.members.size, room.server.hasAlarm]).toEqual([0, false]);
  });

  test("a second hello does not get past the first one's refusal", () => {
    const room = new VirtualRoom(drift);
    const raw = rawSocket(room, () => ({ refuse: "No." }));
    raw.send(hello());
    raw.send(hello({ who: { account: ANN }, account: ANN }));
    room.run(100);
    expect([raw.closed.code, room.server.room.members.size]).toEqual([CLOSE_CODES.refused, 0]);
  });

  test("only so much may wait", () => {
    const room = new VirtualRoom(drift);
    const raw = rawSocket(room, () => ({ account: ANN }));
    raw.send(hello());
    for (let n = 1; n <= 101; n++) raw.send(JSON.stringify({ type: "say", text: "x", n }));
    expect(raw.closed.reason).toMatch(/At most 100/);
  });
});

describe("a refusal", () => {
  test("comes whole, however long, and leaves nothing stored", () => {
    const room = new VirtualRoom(drift);
    const refuse = "Ваша подписка закончилась. ".repeat(10);
    const raw = rawSocket(room, () => ({ refuse }));
    raw.send(hello());
    room.run(100);
    expect([raw.messages, room.server.saves]).toEqual([[{ type: "reason", reason: refuse }], []]);
  });

  test("by a hook that failed is final for a newcomer, and waited out by one who was playing", () => {
    const room = new VirtualRoom(drift);
    let answer = { account: ANN };
    const ann = room.join({ identify: () => answer });
    const seat = ann.seatId;
    room.run(3000);
    answer = { refuse: "Signing in failed.", fault: true };
    room.restart();
    expect(ended(room, room.dial({ identify: () => answer }))).toEqual(["refused", answer.refuse]);
    room.run(3000);
    expect(ann.client.status.state).toBe("reconnecting");
    answer = { account: ANN };
    room.until(() => ann.client.status.state === "playing", 30_000);
    expect(ann.seatId).toBe(seat);
  });
});

describe("a profile", () => {
  test("reaches join, with defaults for what is left out, for guests and for bots", () => {
    const room = testRoom(hats, { bots: 2 });
    const profile = { hat: "cap", level: null, badges: [1, 2], coins: 5 };
    const [ann, guest] = [room.join({ account: { id: "ann", profile } }), room.join()];
    const bot = room.world.seats.find((seat) => seat.bot);
    expect([room.seatOf(ann), room.seatOf(guest), bot].map((it) => [it.hat, it.level])).toEqual([
      ["cap", 2],
      ["none", 0],
      ["none", 0],
    ]);
  });

  test.each([
    [{ hat: "crown" }, "profile.hat must be one of none, top, cap"],
    [{ level: 100 }, "profile.level must be a whole number from 0 to 99"],
    [{ level: "3" }, "profile.level must be a whole number"],
    [{ level: 1.5 }, "profile.level must be a whole number"],
    [{ badges: [1, 2, 3, 4] }, "profile.badges must be a list of at most 3"],
    [{ badges: [10] }, "profile.badges[0] must be"],
  ])("%j is refused by name", (profile, problem) => {
    const room = new VirtualRoom(hats);
    expect(() => room.join({ account: { id: "ann", profile } })).toThrow(problem);
    expect(room.server.logs).toMatchObject([{ event: "bad-profile" }]);
  });

  test("goes with its player to another game", () => {
    const room = new VirtualRoom(drift, { otherGames: [hats], data: { stake: 5 } });
    const ann = room.join({ account: { id: "ann", profile: { hat: "top", level: 500 } } });
    ann.client.changeGame({ game: "hats" });
    room.until(() => room.ruleset.game === hats && room.world.seats.length > 0);
    const [{ hat, level }] = room.world.seats;
    expect([hat, level, room.world.globals.stake]).toEqual(["top", 0, 5]);
  });
});

describe("a room that the owner made", () => {
  test("gives the game its data, before and after a kill", () => {
    const room = testRoom(hats, { data: { stake: 250, tie: "final" } });
    room.join();
    room.run(3000);
    room.restart();
    expect([room.world.globals.stake, room.world.data]).toEqual([250, { stake: 250 }]);
    expect(() => testRoom(hats, { data: { stake: -1 } })).toThrow("data.stake must be");
  });

  test.each([drift, nim()])("of $id admits only its players, even to watch", (game) => {
    const room = new VirtualRoom(game, { players: ["ann", "bob"] });
    const [ann, bob] = ["ann", "bob"].map((id) => room.join({ account: { id } }));
    for (const who of [{}, { account: { id: "eve" } }, { account: { id: "eve" }, watch: true }])
      expect(() => room.join(who)).toThrow("This room is for other players.");
    room.server.room.admitOnly(["ann"]);
    expect(ended(room, bob)[0]).toBe("refused");
    room.run(100);
    room.restart();
    expect(() => room.join({ account: { id: "bob" } })).toThrow("for other players");
    room.run(3000);
    expect([ann.client.status.state, room.server.room.members.size]).toEqual(["playing", 1]);
  });

  test("may be started by its host, who can change nothing else", () => {
    const room = new VirtualRoom(duel, { locked: true, otherGames: [drift] });
    const [ann, bob] = [room.join(), room.join()];
    ann.client.changeGame({ game: "drift" });
    ann.client.setBots({ bots: 1 });
    ann.client.remove(bob.client.role.player);
    room.play();
    expect(ann.refusals).toEqual(Array(3).fill(expect.stringMatching(/^Nobody can/)));
    expect([room.ruleset.game, room.world.seats.length, ann.client.role.locked]).toEqual([
      duel,
      2,
      true,
    ]);
  });
});
