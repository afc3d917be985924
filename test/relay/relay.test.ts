import { describe, expect, test } from "vitest";
import { spacewar } from "../../src/games/spacewar/index.ts";
import {
  ANSWER_MS,
  BATCH_MS,
  HEARTBEAT_MS,
  PARK_MS,
  RELAY_SOCKETS,
  sharesFor,
} from "../../src/relay/limits.ts";
import { HOLD_MS, IDLE_MS, INPUTS, QUIET_MS, ROLL_CALL_MS } from "../../src/room/limits.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { CLOSE_CODES } from "../../src/wire/messages.ts";
import { playSpacewar } from "../bench/matches/spacewar.ts";
import { dots } from "../support/lobby-games.ts";
import { nim } from "../support/nim.ts";
import { hello, rawSocket } from "../support/raw.ts";
import { VirtualCrowd } from "../support/relays.ts";

const walk = dots("walk", { seats: 20, tickRate: 10 });
const playing = ({ client }) => client.status.state === "playing";

/** The first player is on the room's own socket, and each relay has the next two. */
function crowded(count = 5, game = walk, options = {}) {
  const room = new VirtualRoom(game, options);
  const front = new VirtualCrowd(room, { shares: { direct: 1, perRelay: 2, relays: 4 } });
  const players = Array.from({ length: count }, () => room.join({ fps: 0, roundTripMs: 40 }));
  room.run(2500);
  const plays = () => players.map(({ client }) => client.play);
  const seats = () => players.map(({ seatId }) => seatId);
  const loads = () => front.relays.map(({ sockets }) => sockets.size);
  return { room, front, players, plays, seats, loads };
}

/** Counts each player's redials from now on. */
function redials(players) {
  const counts = players.map(() => 0);
  players.forEach(({ client: { connection } }, i) => {
    const drop = connection.drop.bind(connection);
    connection.drop = (...args) => {
      counts[i]++;
      drop(...args);
    };
  });
  return counts;
}

function putAway({ room, front }) {
  room.run(10_000);
  for (const relay of front.relays) relay.hibernate();
  room.server.hibernate();
}

test.each([8 + 250, 750, 2250])(
  "no object of a full room of %i is sent 1,000 messages a second",
  (capacity) => {
    const { direct, perRelay } = sharesFor(capacity);
    const relays = Math.ceil((capacity - direct) / perRelay);
    expect(direct * 5.4 + (relays * 1000) / BATCH_MS).toBeLessThan(1000);
    expect(perRelay * 5.4 + 60).toBeLessThan(1000);
  },
);

test("a room that one object can carry uses no relay, and stores nothing for one", () => {
  const room = new VirtualRoom(walk);
  const front = new VirtualCrowd(room);
  const players = Array.from({ length: 150 }, () => room.dial({ fps: 0 }));
  room.until(() => players.every(playing));
  expect([front.relays, front.rows]).toEqual([[], []]);
});

test("relays are filled in turn, and a place that is given up is used again", () => {
  const { room, players, loads } = crowded(6);
  expect(loads()).toEqual([2, 2, 1]);
  players[1].leave();
  room.run(3000);
  room.join();
  expect(loads()).toEqual([2, 2, 1]);
});

describe("behind a relay", () => {
  test("a galaxy's players are sent true frames, and a lone ship is predicted as well as without", () => {
    const { room, players } = crowded(5, spacewar, { level: "galaxy" });
    const relayed = room.join({ roundTripMs: 200, jitterMs: 10 });
    for (const [i, player] of [...players, relayed].entries())
      playSpacewar(room.clock, (input) => player.press(input), Random.seeded(i));
    room.run(3000);
    relayed.corrections.length = 0;
    const before = relayed.bytes.down;
    room.run(5000);
    expect(relayed.bytes.down).toBeGreaterThan(before);
    expect(relayed.corrections).toEqual([]);
    expect(room.players.map(({ client }) => client.mismatches)).toEqual([0, 0, 0, 0, 0, 0]);
  });

  test("the owner is asked who each is, and a refusal keeps its reason", () => {
    const { room } = crowded(1);
    const ann = room.join({ account: { id: "ann", name: "Ann" } });
    expect(ann.client.role.name).toBe("Ann");
    expect(() => room.join({ identify: () => ({ refuse: "Not you." }) })).toThrow("Not you.");
  });

  test.each([
    ["junk", (raw) => raw.send("{")],
    ["a long message", (raw) => raw.send("x".repeat(100_000))],
    ["a huge one", (raw) => raw.send(new Uint8Array(30_000_000))],
    ["a flood", (raw) => Array.from({ length: INPUTS.burst + 50 }, () => raw.input({ x: 1 }))],
  ])("%s closes that socket and no other", (_, abuse) => {
    const { room, players, loads } = crowded(2);
    const [counts, raw] = [redials(players), rawSocket(room)];
    raw.send(hello());
    room.until(() => raw.welcome());
    expect(loads()).toEqual([2]);
    abuse(raw);
    room.run(1000);
    expect([raw.closed.code, counts]).toEqual([CLOSE_CODES["bad-message"], [0, 0]]);
    expect(room.server.room.peers.size).toBe(2);
  });

  test("a hidden tab is kept for its pings, and one that has died is found out", () => {
    const { room, players } = crowded(4);
    const [, alive, , dead] = players;
    const neighbour = room.join({ fps: 0 });
    room.clock.every(20_000, () => neighbour.press({ x: (room.clock.now() / 20_000) & 1 }));
    const counts = redials([alive]);
    for (const { client } of [alive, dead]) client.setHidden(true);
    room.run(100);
    dead.cut();
    dead.client.close();
    const { peers, members } = room.server.room;
    room.run(QUIET_MS - 1000);
    expect(peers.size).toBe(5);
    room.run(1000 + HEARTBEAT_MS);
    expect([peers.size, members.size]).toEqual([4, 5]);
    room.run(HOLD_MS + ROLL_CALL_MS);
    expect([members.size, counts]).toEqual([4, [0]]);
  });
});

test("when a relay is killed only its players redial, and they keep their seats", () => {
  const { room, front, players, seats } = crowded();
  const [before, counts] = [seats(), redials(players)];
  front.relays[0].kill();
  room.run(1000);
  expect([counts, seats(), players.every(playing)]).toEqual([[0, 1, 1, 0, 0], before, true]);
  expect(room.server.room.peers.size).toBe(5);
});

test.each(["killed", "deployed"])(
  "when the room is %s everyone comes back to their seat",
  (how) => {
    const { room, front, players, plays, seats } = crowded();
    const [before, old] = [seats(), plays()];
    if (how === "killed") room.restart();
    else front.deploy();
    room.until(() => plays().every((play, i) => play !== old[i]), 1000);
    expect([seats(), players.every(playing)]).toEqual([before, true]);
  },
);

test("a relay that stalls holds up nobody else, and its players go to another", () => {
  const { room, front, players, seats } = crowded();
  const [before, counts] = [seats(), redials(players)];
  front.relays[0].stall(15_000);
  for (let ms = 0; ms < 5000; ms += 250) {
    const x = room.avatarOf(players[3]).x + 1;
    room.avatarOf(players[3]).x = x;
    room.run(250);
    expect(players[3].client.play.confirmed.avatarOf(before[3]).x).toBe(x);
  }
  expect([counts, seats(), players.every(playing)]).toEqual([[0, 1, 1, 0, 0], before, true]);
  room.run(25_000);
  expect([counts, room.server.room.peers.size]).toEqual([[0, 1, 1, 0, 0], 5]);
  expect(front.relays[0].awake).toBe(false);
});

test("a link that dies without a word is given up, so that the relay can be used again", () => {
  const { room, front, players, seats } = crowded(3);
  const before = seats();
  front.wires.clear();
  for (const wire of front.relays[0].wires) wire.send = () => {};
  room.run(PARK_MS + ANSWER_MS + 2000);
  expect([front.relays[0].wires.size, seats(), players.every(playing)]).toEqual([0, before, true]);
  room.join();
  expect(front.relays[0].sockets.size).toBe(1);
});

test("a link that is slow to open is kept, however its timers fall", () => {
  const { room, front } = crowded(1);
  front.hopMs = (ANSWER_MS - HEARTBEAT_MS) / 2;
  const raw = rawSocket(room);
  room.run(ANSWER_MS + 1);
  expect(raw.closed).toBeUndefined();
});

test("a crowd that has outgrown its game still has relays enough to come back through", () => {
  const room = new VirtualRoom(walk);
  const front = new VirtualCrowd(room);
  for (let i = 0; i < 2000; i++) room.server.room.members.add(`${i}`, "tab", `${i}`);
  for (let i = 0; i < 2000; i++) rawSocket(room);
  const loads = front.relays.map(({ sockets }) => sockets.size);
  expect(Math.max(...loads)).toBeLessThanOrEqual(RELAY_SOCKETS);
});

describe("when the room sleeps", () => {
  function asleep() {
    const scene = crowded();
    scene.room.run(IDLE_MS);
    putAway(scene);
    return { ...scene, counts: redials(scene.players) };
  }

  test("its relays cost nothing for an hour, and nobody loses their place", () => {
    const scene = asleep();
    const { room, front, players, counts, seats } = scene;
    const spent = () => [front.rows.length, ...front.relays.map((it) => it.dials)];
    const [before, atFirst] = [seats(), spent()];
    room.run(3_600_000);
    expect(spent()).toEqual(atFirst);
    room.server.room.callRoll();
    players[4].press({ x: 1 });
    room.until(() => room.avatarOf(players[4]).x > 0);
    room.run(5000);
    expect([counts, seats()]).toEqual([[0, 0, 0, 0, 0], before]);
  });

  test.each([0, 3])("chat from player %i still reaches everyone, time after time", (speaker) => {
    const scene = asleep();
    const { players, counts } = scene;
    for (const line of ["one", "two", "three"]) {
      players[speaker].say(line);
      putAway(scene);
    }
    for (const { chat } of players) expect(chat).toEqual(["one", "two", "three"]);
    expect(counts).toEqual([0, 0, 0, 0, 0]);
  });

  test("one who closes their tab is let go, and so are those of a relay that was killed", () => {
    const scene = asleep();
    const { room, front, players } = scene;
    for (const player of players.slice(1, 3)) player.cut();
    for (const player of players.slice(1, 4)) player.close();
    front.relays[0].kill();
    players[0].say("Anyone?");
    room.run(1000);
    expect(room.server.room.peers.size).toBe(2);
  });

  test("a socket that died with its relay does not come back to oust its player's next", () => {
    const scene = crowded(2, nim({ turnMs: 0 }));
    const { room, front, players } = scene;
    putAway(scene);
    players[0].leave();
    room.run(1000);
    players[1].say("Awake");
    room.run(1000);
    front.relays[0].kill();
    putAway(scene);
    players[1].say("Still here");
    room.run(1000);
    expect([playing(players[1]), players[1].chat]).toEqual([true, ["Awake", "Still here"]]);
  });

  test("those behind a relay that could not be summoned are not left waiting in silence", () => {
    const { room, front, players, seats } = asleep();
    const before = seats();
    front.lostSummonses = 6;
    players[0].say("Anyone?");
    room.run(HOLD_MS / 2);
    expect([players.map(({ chat }) => chat.length), seats()]).toEqual([[1, 1, 1, 1, 1], before]);
  });

  test("a line still arrives if the room is killed before the relay has dialled for it", () => {
    const { room, front, players } = asleep();
    front.hopMs = 500;
    players[0].say("Anyone?");
    room.run(300);
    front.hopMs = 1;
    room.restart();
    room.run(5000);
    for (const { chat } of players) expect(chat).toEqual(["Anyone?"]);
  });

  test("a relay that never answers does not keep the room awake", () => {
    const { room, front, players } = asleep();
    front.lostSummonses = Infinity;
    players[0].say("Anyone?");
    room.run(2 * HOLD_MS);
    expect(front.timers.size).toBe(0);
  });

  test("a room that has been thrown away stores nothing more, and summons nobody twice", () => {
    const { room, front, players } = asleep();
    const [{ peers }, rows] = [room.server.room, front.rows.length];
    front.lostSummonses = 100;
    peers.tellAll({ type: "saved", n: 0 });
    front.crowd.stop();
    room.run(2 * HOLD_MS);
    expect([front.lostSummonses, front.rows.length, peers.size]).toEqual([
      98,
      rows,
      players.length,
    ]);
  });

  test("a row that is lost or damaged costs a redial and no seat", () => {
    const { room, front, players, seats } = asleep();
    const before = seats();
    front.rows.push({ version: 1, relays: "junk" });
    room.server.hibernate();
    players[4].say("Still here");
    room.until(() => players[0].chat.length > 0);
    expect(seats()).toEqual(before);
  });
});

test("at a table that is put away between moves, a socket that has died is found out", () => {
  const scene = crowded(3, nim({ turnMs: 0 }));
  const { room, players } = scene;
  const counts = redials(players.slice(0, 2));
  room.run(60_000);
  players[2].cut();
  players[2].client.close();
  room.run(QUIET_MS);
  putAway(scene);
  players[0].say("Your move");
  room.run(1000);
  expect([room.server.room.peers.size, counts]).toEqual([2, [0, 0]]);
});

test("whenever a line is said, as a relay parks or just after, it arrives once and nobody redials", () => {
  const { room, front, players } = crowded(5, nim({ turnMs: 0 }));
  const [counts, said] = [redials(players), []];
  for (let waitMs = PARK_MS - 60; waitMs < PARK_MS + 1100; waitMs += 1) {
    if (waitMs > PARK_MS + 60 && waitMs < PARK_MS + 940) continue;
    said.push(`${waitMs}`);
    players[waitMs % 2 ? 0 : 4].say(said.at(-1));
    room.run(waitMs);
    for (const { chat } of players) expect(chat.slice(-3)).toEqual(said.slice(-3));
  }
  expect(counts).toEqual([0, 0, 0, 0, 0]);
  expect(front.relays[0].dials).toBeGreaterThan(50);
});
