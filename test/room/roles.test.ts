// What a player keeps when they get up and sit down, and who may start a match.

import { describe, expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import { spacewar } from "../../src/games/spacewar/index.ts";
import { HIDDEN_HOLD_MS, HOLD_MS, HOST_GRACE_MS, IDLE_MS } from "../../src/room/limits.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { sprint } from "../support/sprint.ts";

const enter = (room, name, more) => room.join({ name, key: name, fps: 0, ...more });
function gather(game, names, options) {
  const room = new VirtualRoom(game, options);
  return [room, ...names.map((name) => enter(room, name))];
}
const slow = (room) => sprint({ tickRate: 5, ...room });
const bots = (room) => room.world.seats.filter(({ bot }) => bot).length;
const startable = (room) => room.server.room.match.sim.lifecycle.$startable;

describe("getting up and sitting down again", () => {
  test.each([
    ["watching", (client) => client.setWatching(true), 100],
    ["leaving", (client) => client.leave(), 100],
    ["letting the seat lapse", (client) => client.close(), HOLD_MS + 500],
  ])("by %s wipes no score and takes back no role, even across a restart", (_, go, ms) => {
    const [room, ann, bob] = gather({ ...slow(), room: { seats: 4, tickRate: 5 } }, ["Ann", "Bob"]);
    room.seatOf(ann).score = -4;
    go(ann.client);
    room.run(ms + 2500);
    room.restart();
    room.run(2000);
    const back = ann.client.status.state === "ended" ? enter(room, "Ann", { name: "New" }) : ann;
    back.client.setWatching(false);
    room.run(1000);
    expect([room.seatOf(back).score, back.client.role.host, bob.client.role.host]).toEqual([
      -4,
      false,
      true,
    ]);
  });

  test("keeps a good score and a pick too, and gives neither to anyone else", () => {
    const [room, ann] = gather(arena, ["Ann", "Bob"]);
    const character = Object.keys(room.ruleset.config.characters).at(-1);
    Object.assign(room.seatOf(ann), { score: 7, character });
    ann.client.setWatching(true);
    expect(room.seatOf(enter(room, "Cy")).score).toBe(0);
    ann.client.setWatching(false);
    room.run(200);
    expect(room.seatOf(ann)).toMatchObject({ score: 7, character });
  });

  test("in a second tab sheds no bad score, and doubles none", () => {
    const [room, ann, twin] = gather(arena, ["Ann", "Ann"]);
    room.seatOf(ann).score = -4;
    ann.client.setWatching(true);
    ann.client.setWatching(false);
    room.run(200);
    expect([room.seatOf(twin).score, room.seatOf(ann).score]).toEqual([-4, 0]);
  });

  test("carries nothing into the next match", () => {
    const [room, ann, bob] = gather(slow(), ["Ann", "Bob", "Cy"]);
    room.play();
    room.seatOf(bob).score = 3;
    bob.client.setWatching(true);
    room.world.finish();
    ann.client.continue();
    bob.client.setWatching(false);
    room.run(1000);
    expect(room.seatOf(bob).score).toBe(0);
  });

  test("gives no role to one who came first only to watch", () => {
    const room = new VirtualRoom(slow());
    const [early, ann] = [enter(room, "Early", { watch: true }), enter(room, "Ann")];
    early.client.setWatching(false);
    room.run(1000);
    expect([early.client.role.host, ann.client.role.host]).toEqual([false, true]);
  });
});

test("a full room stays in the waiting room that its host chose, until it fills again", () => {
  const [room, ann, bob] = gather(slow({ seats: 2 }), ["Ann", "Bob"]);
  room.play();
  room.world.finish();
  ann.client.continue();
  room.run(1000);
  room.restart();
  room.run(5000);
  expect([room.world.phase, startable(room)]).toEqual(["waiting", true]);
  bob.leave();
  room.run(1000);
  enter(room, "Cy");
  room.until(() => room.world.phase === "countdown", 1000);
});

test.each([
  ["one player is left", 0, 1],
  ["only bots are left", 3, 2],
])("a latecomer to SpaceWar gets a rematch when %s", (_, count, leavers) => {
  const [room, ...first] = gather(spacewar, ["Ann", "Bob"], {
    bots: count,
    config: { countdownMs: 1000 },
  });
  room.play();
  const late = enter(room, "Late");
  for (const player of first.slice(0, leavers)) player.leave();
  room.until(() => startable(room), 500);
  (first[leavers] ?? late).client.start();
  room.until(() => room.world.phase === "countdown" && late.seatId, 500);
  room.until(() => room.world.phase === "playing");
});

test.each([
  ["bot", 0],
  ["withdraw", 1],
])("a stand-in with one bot can start at once, where away means %s", (away, count) => {
  const [room, ann, bob] = gather(slow({ away }), ["Ann", "Bob"], { bots: 1 });
  ann.client.close();
  room.until(() => bob.client.role.host, HOST_GRACE_MS + 1000);
  bob.client.start();
  room.until(() => room.world.phase === "playing", 4000);
  room.run(1000);
  expect([bots(room), room.world.all("runner").length]).toEqual([count, 2]);
});

test.each([
  ["closed", (client) => client.close(), HOST_GRACE_MS],
  ["hidden", (client) => client.setHidden(true), HIDDEN_HOLD_MS],
])("the role passes on from a %s tab while the room hibernates, and wakes no tick", (_, go, ms) => {
  const [room, ann, bob] = gather(slow(), ["Ann", "Bob"]);
  room.run(IDLE_MS + 5000);
  const { server } = room;
  const before = [room.world.tick, server.alarmWrites];
  go(ann.client);
  room.run(ms - 1000);
  server.hibernate();
  expect(bob.client.role.host).toBe(false);
  room.run(1500);
  expect([bob.client.role.host, bob.client.status.state]).toEqual([true, "asleep"]);
  expect([room.world.tick, server.alarmWrites, server.hasTimer]).toEqual([...before, false]);
});
