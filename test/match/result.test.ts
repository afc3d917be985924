import { describe, expect, test } from "vitest";
import { defineGame, fixed, flag, int, ownerOnly, serverOnly, text } from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { headlineOf } from "../../web/room/panels/headline.ts";
import { ranked } from "../../web/room/panels/standings.ts";

/** A match that ends when a player asks, by calling `end`. */
function contest(end = (world) => world.finish(), room = {}, kinds = {}) {
  return defineGame({
    id: "contest",
    name: "Contest",
    room: { seats: 8, match: { lateJoin: true, countdownMs: 0 }, ...room },
    fields: {
      avatar: "pawn",
      input: { go: flag() },
      globals: { round: int(0, 9), deck: serverOnly(text(9)) },
      seat: { team: int(0, 9), hand: ownerOnly(text(9)), role: serverOnly(text(9)) },
      kinds: { pawn: { x: fixed(0, 1e5), y: fixed(0, 9), tag: text(9), aim: ownerOnly(text(9)) } },
      commands: { end: {} },
    },
    kinds,
    spawn: (_, { random }) => ({ x: random.int(0, 1e5) }),
    control() {},
    leave(_, { globals }) {
      globals.round = 0;
    },
    commands: { end: (_seat, _values, world) => end(world) },
    bot: () => ({}),
  });
}

function play(game, scores, options = {}) {
  const room = new VirtualRoom(game, options);
  const players = Object.keys(scores).map((name) => room.join({ name, key: name, fps: 10 }));
  room.play();
  room.run(100);
  for (const seat of room.world.seats) seat.score = scores[seat.name] ?? 0;
  return [room, ...players];
}

function finish(room, player) {
  player.command("end", {});
  room.until(() => player.scene.result);
  room.run(200);
}

const places = ({ scene }) => scene.result.standings.map(({ seat, place }) => [seat.name, place]);
const kept = (room) => room.server.room.match.result;

describe("a result", () => {
  test("stays the same through leaves, joins, renames, restarts and sleep", () => {
    const [room, ann, bob, cy] = play(
      contest(undefined, { tickRate: 10 }),
      { Ann: 1, Bob: 5, Cy: 3 },
      { bots: 3 },
    );
    room.world.globals.round = 4;
    finish(room, ann);
    const before = JSON.stringify(ann.scene.result);
    const stored = kept(room);
    const ids = [bob, cy, ann].map(({ client }) => client.role.player);
    expect(stored.standings.map(({ player }) => player)).toEqual([...ids, null]);
    bob.leave();
    cy.client.rename("Winner");
    ann.client.setWatching(true);
    room.run(500);
    room.restart();
    const late = room.join({ name: "Late", fps: 10 });
    room.run(2000);
    const tabs = [ann, cy, late].map(({ client }) => client);
    for (const tab of tabs) tab.setHidden(true);
    room.run(5000);
    room.server.hibernate();
    for (const tab of tabs) tab.setHidden(false);
    const reloaded = room.join({ key: "Ann", fps: 10 });
    room.run(500);
    const facts = ({ id, standings }) => [
      id,
      standings.map(({ player, place }) => [player, place]),
    ];
    expect(facts(kept(room))).toEqual(facts(stored));
    for (const { scene } of [ann, reloaded]) expect(JSON.stringify(scene.result)).toBe(before);
    expect(places(late)).toEqual([
      ["Bob", 1],
      ["Cy", 2],
      ["Ann", 3],
      ["Ada", 4],
    ]);
    expect(late.scene.result).toMatchObject({ seat: undefined, globals: { round: 4 } });
  });

  test("has an id that no other match has, even with rules that never draw a number", () => {
    const game = { ...contest(), spawn: () => ({}) };
    const ids = new Set();
    for (const seed of [1, 2]) {
      const [room, ann] = play(game, { Ann: 0, Bob: 0 }, { seed });
      for (const next of ["start", "changeGame", "changeGame", "start"]) {
        finish(room, ann);
        ids.add(ann.scene.result.id);
        ann.client[next]({ game: game.id });
        room.run(500);
        expect(ann.scene.result).toBeUndefined();
        if (next !== "start") room.play();
      }
    }
    expect(ids.size).toBe(8);
  });

  test("goes by score, with ties, and counts what the hook awards after it finishes", () => {
    const end = (world) => {
      world.finish();
      world.seats[2].score += 4;
    };
    const [room, ann] = play(contest(end), { Ann: -1, Bob: 5, Cy: 1 });
    finish(room, ann);
    expect(places(ann)).toEqual([
      ["Bob", 1],
      ["Cy", 1],
      ["Ann", 3],
    ]);
    expect(headlineOf({ view: {}, scene: ann.scene })).toBe("Bob and Cy win");
  });

  test("has the places that the rules give, and those who left if the rules list them", () => {
    const end = (world) =>
      world.finish(({ name }) => (name === "Bob" ? 2 : 1), [...world.seats, ...world.departed]);
    const [room, ann, , cy] = play(contest(end), { Ann: 0, Bob: 9, Cy: 2 });
    const { player } = cy.client.role;
    cy.leave();
    room.run(2500);
    room.restart();
    room.run(2000);
    finish(room, ann);
    expect(places(ann)).toEqual([
      ["Cy", 1],
      ["Ann", 1],
      ["Bob", 2],
    ]);
    expect(ranked({}, ann.scene).map(({ name }) => name)).toEqual(["Cy", "Ann", "Bob"]);
    expect(kept(room).standings[0].player).toBe(player);
  });

  test.each([0, 1.5, Number.NaN, undefined])("names a place of %s as a mistake", (place) => {
    const [room] = play(contest(), { Ann: 0, Bob: 0 });
    expect(() => room.world.finish(() => place)).toThrow(`seat.place was given ${place} by finish`);
  });

  test("is kept when the next match starts before any tick has run", () => {
    const [room, ann] = play(contest(), { Ann: 2, Bob: 1 });
    const { match } = room.server.room;
    const { id } = match;
    ann.command("end", {});
    match.apply({ type: "wait" });
    match.apply({ type: "start" });
    room.run(100);
    room.restart();
    expect([kept(room).id, kept(room).standings.map(({ place }) => place)]).toEqual([id, [1, 2]]);
  });

  test("reaches a view that knows nothing of results, with each seat's avatar", () => {
    const view = {
      standings: {
        order: (a, b) => Number(!a.avatar) - Number(!b.avatar),
        headline: ({ seats, globals }) =>
          `${seats.find(({ avatar }) => avatar)?.name} in ${globals.round}`,
      },
    };
    const end = (world) => {
      world.remove(world.seats[0].avatar);
      world.globals.round = 3;
      world.finish();
    };
    const [room, ann, bob] = play(contest(end), { Ann: 7, Bob: 0 });
    finish(room, ann);
    bob.leave();
    room.run(500);
    expect(ann.scene.seats.map(({ name }) => name)).toEqual(["Ann"]);
    expect(headlineOf({ view, scene: ann.scene })).toBe("Bob in 3");
    const { order } = view.standings;
    expect(headlineOf({ view: { standings: { order } }, scene: ann.scene })).toBe("Bob wins");
  });

  test.each([false, true])("holds nothing hidden, with hidden avatars: %s", (hides) => {
    const kinds = hides ? { pawn: { visible: () => false } } : {};
    const [room, ann, bob] = play(contest(undefined, {}, kinds), { Ann: 0, Bob: 1 });
    Object.assign(room.seatOf(bob), { hand: "SECRET", role: "SECRET" });
    Object.assign(room.avatarOf(bob), { aim: "SECRET", tag: hides ? "SECRET" : "open" });
    room.world.globals.deck = "SECRET";
    const heard = [];
    ann.onMessage = (data) => typeof data === "string" && heard.push(data);
    finish(room, ann);
    expect(heard.join()).toContain("Bob");
    expect(JSON.stringify([heard, kept(room), ann.scene.result])).not.toContain("SECRET");
    expect(ann.scene.result.standings[0].seat.avatar?.tag).toBe(hides ? undefined : "open");
    expect(bob.scene.result.seat).toMatchObject({ hand: "SECRET", role: "" });
  });

  test("of 2,000 seats costs a viewer one short message, which has their own place", () => {
    const interest = { halfWidth: 100, halfHeight: 100 };
    const game = contest(undefined, { seats: 2000, interest });
    const [room, ann] = play(game, { Ann: -1 }, { bots: 1999 });
    const sizes = [];
    ann.onMessage = (data) => data.includes('"type":"result"') && sizes.push(data.length);
    finish(room, ann);
    ann.client.wake();
    room.join({ fps: 0 });
    room.run(500);
    expect(sizes).toHaveLength(1);
    expect(sizes[0]).toBeLessThan(2000);
    expect([ann.scene.result.seated, places(ann).at(-1)]).toEqual([2000, ["Ann", 2000]]);
  });
});
