import { describe, expect, test } from "vitest";
import { arena } from "../../src/games/arena/index.ts";
import {
  HIDDEN_HOLD_MS,
  HOLD_MS,
  IDLE_MS,
  QUIET_MS,
  SILENT_MS,
  UNREAD_MS,
} from "../../src/room/limits.ts";
import { fixed } from "../../src/sim/index.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { churningRoom } from "../support/churn.ts";
import { dots, drift } from "../support/lobby-games.ts";
import { hello, rawSocket } from "../support/raw.ts";

const state = ({ client }) => client.status.state;

function pair(options = {}) {
  const room = new VirtualRoom(drift);
  const [ann, bob] = [room.join({ fps: 0, ...options }), room.join({ fps: 0 })];
  let x = 1;
  const rest = room.clock.every(20_000, () => {
    x = -x;
    bob.press({ x });
  });
  room.run(1000);
  return { room, ann, bob, rest, seat: ann.seatId };
}

describe("a half-open socket", () => {
  test("is given up by the client within 4 s, who resumes in the same seat", () => {
    const { room, ann, seat } = pair();
    const { play } = ann.client;
    ann.cut();
    room.until(() => ann.client.play !== play, 4000);
    expect([ann.seatId, room.world.seats.length]).toEqual([seat, 2]);
  });

  test("has its avatar stopped by the room, and in time its seat freed", () => {
    const { room, ann, seat } = pair();
    ann.press({ x: 1 });
    room.run(100);
    ann.cut();
    ann.client.close();
    room.run(3300);
    expect(room.world.seat(seat)).toMatchObject({ away: true, avatar: undefined });
    room.run(SILENT_MS - 3000);
    expect(room.server.room.peers.size).toBe(1);
    room.run(HOLD_MS);
    expect(room.world.seat(seat)).toBeUndefined();
  });

  test("of a hidden tab is found out by its missing pings", () => {
    const { room, ann } = pair();
    ann.client.setHidden(true);
    ann.cut();
    ann.client.close();
    room.run(QUIET_MS + HOLD_MS + 1000);
    expect([room.server.room.members.size, room.world.seats.length]).toEqual([1, 1]);
  });
});

test("a resume that overlaps its old socket is one player, and the old one's close changes nothing", () => {
  const room = new VirtualRoom(drift);
  const [old, fresh] = [rawSocket(room), rawSocket(room)];
  old.send(hello());
  room.run(100);
  fresh.send(hello());
  room.run(100);
  old.close(1000, "");
  room.run(100);
  expect([old.closed.code, fresh.closed, fresh.welcome().seat]).toEqual([
    4005,
    undefined,
    old.welcome().seat,
  ]);
  expect(room.server.room.members.all).toMatchObject([{ droppedAt: null }]);
  expect(room.server.hasTimer).toBe(true);
});

test("a crowd that loses its room does not all redial at once", () => {
  const interest = { halfWidth: 9, halfHeight: 9, maxEntities: 4 };
  const room = new VirtualRoom(dots("crowd", { seats: 300, tickRate: 10, interest }));
  for (let i = 0; i < 300; i++) room.dial({ fps: 0 });
  room.run(600);
  room.restart();
  room.run(200);
  expect(room.server.room.peers.size).toBeLessThan(100);
  room.until(() => room.server.room.peers.size === 300, 1000);
});

test("a duplicated tab is a second player", () => {
  const room = new VirtualRoom(drift);
  const tabs = [room.join({ key: "ann" }), room.join({ key: "ann" })];
  expect([room.world.seats.length, ...tabs.map(state)]).toEqual([2, "playing", "playing"]);
});

describe("a hidden tab", () => {
  test("keeps its seat for 5 minutes, gets no frames, and is current at once with no fast-forward", () => {
    const { room, ann, seat } = pair({ roundTripMs: 200, fps: 10 });
    ann.client.setHidden(true);
    room.run(300);
    const frames = [];
    ann.onMessage = (data) =>
      typeof data !== "string" && frames.push(ann.client.play.confirmed.tick);
    room.run(HIDDEN_HOLD_MS - 1000);
    expect(frames).toEqual([]);
    const { tick } = room.world;
    ann.client.setHidden(false);
    room.until(() => frames.length > 0, 500);
    expect(frames[0]).toBeGreaterThan(tick);
    room.until(() => ann.draw().you, 500);
    expect(ann.seatId).toBe(seat);
  });

  test("then gives up its seat and the host's role, and has both again when it shows", () => {
    const { room, ann, bob, seat } = pair();
    ann.client.setHidden(true);
    room.run(2 * QUIET_MS);
    expect([room.world.seat(seat), bob.client.role.host]).toEqual([undefined, true]);
    expect(ann.client.connection.up.messages).toBeLessThan(35);
    ann.client.setHidden(false);
    room.run(100);
    expect([room.seatOf(ann).away, ann.client.role.host]).toEqual([false, true]);
  });

  test("whose socket was killed redials as soon as it shows", () => {
    const { room, ann, seat } = pair();
    ann.client.setHidden(true);
    room.run(1000);
    room.restart();
    expect(state(ann)).toBe("reconnecting");
    ann.client.setHidden(false);
    // Less than the shortest wait before a redial.
    room.run(40);
    expect([state(ann), ann.seatId]).toEqual(["playing", seat]);
  });
});

test("a reader that stalls stops being sent to, gets a fresh state when it recovers, and slows nobody", () => {
  const room = new VirtualRoom(arena, { bots: 3 });
  const other = room.join({ fps: 0 });
  const raw = rawSocket(room);
  raw.send(hello());
  room.run(100);
  const { epoch, tick: stuckAt } = raw.welcome();
  let reading = false;
  room.clock.every(500, () => raw.input({}, reading ? {} : { seenTick: stuckAt }));
  room.run(UNREAD_MS + 1000);
  const [sent, tick] = [raw.frames, room.world.tick];
  room.run(20_000);
  expect(sent).toBeGreaterThan(5);
  expect([raw.frames, raw.closed, room.world.tick - tick]).toEqual([sent, undefined, 1200]);
  expect(room.world.tick - other.client.play.confirmed.tick).toBeLessThanOrEqual(60);
  reading = true;
  room.run(600);
  expect(raw.welcome().epoch).not.toBe(epoch);
  expect(raw.frames).toBeGreaterThan(sent);
});

describe("with no input for 5 minutes", () => {
  function asleep() {
    const { room, ann, bob, rest, seat } = pair({ roundTripMs: 100 });
    rest();
    room.run(IDLE_MS - 2000);
    expect(state(ann)).toBe("playing");
    room.run(3000);
    expect([state(ann), state(bob), room.server.hasTimer]).toEqual(["asleep", "asleep", false]);
    return { room, ann, bob, seat };
  }

  test.each([
    ["in memory", () => {}],
    ["hibernating", ({ room }) => room.server.hibernate()],
    ["restarted, and redialled", ({ room }) => room.restart()],
  ])("a room sleeps with tabs open, and wakes on a key while %s", (_, meanwhile) => {
    const { room, ann, bob, seat } = asleep();
    const { tick } = room.world;
    meanwhile({ room });
    room.run(3_600_000);
    expect([room.world.tick, room.server.hasAlarm, state(ann)]).toEqual([tick, false, "asleep"]);
    ann.press({ x: 1 });
    room.run(500);
    expect([state(ann), state(bob), ann.seatId]).toEqual(["playing", "playing", seat]);
    expect(room.avatarOf(ann).x).toBeGreaterThan(0);
  });

  test("a key wakes it even through a socket that died in its sleep", () => {
    const { room, ann } = asleep();
    ann.cut();
    ann.press({ x: 1 });
    room.until(() => state(ann) === "playing", 3000);
  });

  test("a sleeper whose pings go unanswered redials, and so sees the room wake", () => {
    const { room, ann, bob } = asleep();
    ann.cut();
    room.run(61_000);
    bob.press({ x: 1 });
    room.until(() => state(ann) === "playing", 500);
  });

  test("it sleeps although an unattended tab keeps redialling", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ fps: 0 });
    room.clock.every(70_000, () => ann.client.connection.drop());
    room.run(IDLE_MS + 1000);
    expect(state(ann)).toBe("asleep");
  });

  test("it says so although a message comes between the deadline and the next tick", () => {
    const room = new VirtualRoom(drift);
    const ann = room.join({ fps: 0 });
    room.run(3);
    ann.client.wake();
    room.clock.after(IDLE_MS, () => ann.client.follow(0));
    room.run(IDLE_MS + 100);
    expect(state(ann)).toBe("asleep");
  });
});

test("10,000 who join and abandon a room leave no timer, member, socket, seat or entity", () => {
  const { room, churn } = churningRoom();
  churn(10_000);
  const { hasTimer, hasAlarm, room: left } = room.server;
  expect([hasTimer, hasAlarm]).toEqual([false, false]);
  expect([left.members.size, left.peers.size, left.match.sim.size]).toEqual([0, 0, 1]);
});

test("a running room logs one heartbeat every 10 s, with no key, name or chat in it", () => {
  const room = new VirtualRoom(drift);
  const ann = room.join({ key: "secret", name: "Annabel", fps: 0, roundTripMs: 100 });
  room.join({ watch: true, fps: 0 });
  ann.client.say("whisper");
  room.run(12_000);
  ann.stall(500);
  ann.press({ x: 1 });
  room.run(18_500);
  ann.client.close();
  room.run(60_000);
  const { logs } = room.server;
  expect(logs.length).toBe(3);
  expect(logs[1]).toMatchObject({ event: "heartbeat", game: "drift", players: 1, spectators: 1 });
  expect(Math.abs(logs[1].ticks - 600)).toBeLessThanOrEqual(1);
  expect(Math.min(logs[1].bytesIn, logs[1].bytesOut)).toBeGreaterThan(100);
  expect([logs[1].lateInputs > 0, logs[2].lateInputs]).toEqual([true, 0]);
  expect(JSON.stringify(logs)).not.toMatch(/secret|Annabel|whisper/);
});

test.for([
  [true, "asleep"],
  [false, "playing"],
])("a room whose only input has drifting %s ends up %s", ([drifting, expected]) => {
  const room = new VirtualRoom(dots("aimed", { seats: 1, tickRate: 10 }, undefined, fixed(-9, 9)));
  const ann = room.join({ fps: 0 });
  let moves = 0;
  room.clock.every(1000, () => ann.client.setInput({ x: ++moves % 5 }, drifting));
  room.run(IDLE_MS + 10_000);
  expect(state(ann)).toBe(expected);
});

test("a socket whose hello was lost with the room is told to redial, not turned away", () => {
  const room = new VirtualRoom(arena);
  const { receive } = room.server.room;
  room.server.room.receive = () => {
    room.server.room.receive = receive;
    room.server.room.stop();
    room.server.hibernate();
  };
  const ann = room.dial({ fps: 0 });
  ann.say("hello");
  room.run(2000);
  expect([ann.client.status.state, ann.chat]).toEqual(["playing", ["hello"]]);
});
