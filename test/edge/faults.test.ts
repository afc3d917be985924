import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { build } from "../../dist/build.ts";
import { randomCode } from "../../src/base/room-code.ts";
import { socketUrl } from "../../src/edge/room/object.ts";
import { games } from "../../src/games/index.ts";
import { Room } from "../../src/room/room.ts";
import { Random } from "../../src/sim/maths/random.ts";
import sampleJson from "../formats/room-1.json";
import { enter } from "./guests.ts";
import { connect, createRoom, openSocket, PATIENT, readRoom, stubOf } from "./support.ts";

// JSON has no typed arrays.
const sample = JSON.parse(JSON.stringify(sampleJson), (key, value) =>
  key === "cells" ? Int32Array.from(value) : value,
);
const poll = (read) => expect.poll(read, PATIENT);
const inRoom = (code, work) => runInDurableObject(stubOf(code), work);
const closing = (socket) => new Promise((resolve) => socket.addEventListener("close", resolve));
const plays = (client) => poll(() => client.status.state).toBe("playing");
const game = (id) => games.find((it) => it.id === id);

/** Returns a function that lists what has been logged of one event. */
function watchLog() {
  const lines = [];
  for (const level of ["log", "error"])
    vi.spyOn(console, level).mockImplementation((line) => lines.push(line));
  return (event) => lines.filter((line) => line.event === event);
}

async function playing(options) {
  const code = await createRoom();
  const client = connect(code, options);
  await plays(client);
  return { code, client, seat: client.play.seatId };
}

async function stored(rows) {
  const code = randomCode();
  await inRoom(code, (_, { storage }) => storage.put({ ...rows, room: { ...rows.room, code } }));
  await abortAllDurableObjects();
  return code;
}

function deploy(id) {
  const usual = build.id;
  build.id = id;
  onTestFinished(() => {
    build.id = usual;
  });
}

afterEach(() => vi.restoreAllMocks());

test("through 20 kills, players of all four games resume in their seats, and lose no result", {
  timeout: 180_000,
}, async () => {
  const random = Random.seeded(6);
  const ticking = vi.spyOn(Room.prototype, "alarm");
  const live = (id) => ticking.mock.contexts.findLast(({ options }) => options.game === id);
  const codes = await Promise.all(games.map(({ id }) => createRoom({ game: id, bots: 2 })));
  const clients = codes.flatMap((code) => [connect(code, { game }), connect(code, { game })]);
  const phase = ({ play }) => play.confirmed.lifecycle.$phase;
  await Promise.all(clients.map(plays));
  const seats = clients.map(({ play }) => play.seatId);
  const matches = clients.filter(({ play }) => play.ruleset.match);
  await poll(() => matches.every(({ play }) => play.confirmed.lifecycle.$startable)).toBe(true);
  for (const client of matches) client.start();
  const savedMembers = (code) =>
    inRoom(code, async (_, { storage }) => (await storage.get("checkpoint"))?.members.length);
  for (const code of codes) await poll(() => savedMembers(code)).toBe(2);

  for (let kill = 1; kill <= 20; kill++) {
    // A few lives are long enough to span a regular checkpoint.
    await scheduler.wait(random.between(0, kill % 7 === 0 ? 2600 : 250));
    if (kill === 18) {
      for (const { play } of matches) {
        const { match } = live(play.ruleset.game.id);
        match.sim.get(play.seatId).handle.score = 42;
        Object.assign(match.sim.lifecycle, { $phase: "results", $phaseEnd: 0 });
      }
      await poll(() => matches.every((client) => phase(client) === "results")).toBe(true);
    }
    const before = clients.map(({ play }) => play);
    await abortAllDurableObjects();
    const resumedAt = await Promise.all(
      codes.map(
        async (code) => (await inRoom(code, (_, { storage }) => storage.get("checkpoint"))).tick,
      ),
    );
    await poll(() => clients.every(({ play }, i) => play !== before[i])).toBe(true);
    expect(clients.map(({ play }) => play.seatId)).toEqual(seats);
    before.forEach(({ confirmed, ruleset }, i) => {
      expect((confirmed.tick - resumedAt[i >> 1]) * ruleset.tickMs).toBeLessThanOrEqual(2500);
    });
  }
  const results = matches.map((client) => [
    phase(client),
    client.play.confirmed.get(client.play.seatId).handle.score,
  ]);
  expect(results).toEqual(Array(6).fill(["results", 42]));
  expect(clients.map(({ mismatches }) => mismatches)).toEqual(Array(8).fill(0));
});

test("through kills, each line of chat is said once, and one who left stays gone", {
  timeout: 120_000,
}, async () => {
  const { code, client } = await playing();
  const leaver = connect(code);
  await plays(leaver);
  const lines = ["one", "two", "three", "four"];
  const answers = [];
  for (const line of lines) {
    answers.push(await client.say(line));
    if (line === "three") await leaver.leave();
    await abortAllDurableObjects();
  }
  expect(await Promise.all(answers.map(({ saved }) => saved))).toEqual(lines.map(() => true));
  await poll(
    async () => (await inRoom(code, (_, { storage }) => storage.get("checkpoint"))).members.length,
  ).toBe(1);
  await abortAllDurableObjects();
  const latecomer = connect(code);
  await plays(latecomer);
  expect(latecomer.chat.map(({ text }) => text)).toEqual(lines);
  expect(latecomer.play.confirmed.seats.length).toBe(2);
});

test("left alone, a sleeping room closes a mute socket, and another hibernates and then carries on", async () => {
  const log = watchLog();
  const running = await playing();
  const mute = closing(await openSocket(await createRoom()));
  const { code, client, seat } = await playing();
  const redials = vi.spyOn(client.connection, "drop");
  client.setHidden(true);
  await poll(() =>
    inRoom(code, async (_, { storage }) => (await storage.getAlarm()) > Date.now() + 60_000),
  ).toBe(true);
  await inRoom(code, (object) => void Object.assign(object, { marked: true }));
  // The platform puts an object away after 10 s without an event, so it must not be polled.
  await scheduler.wait(13_000);
  const { play } = client;
  client.setHidden(false);
  await poll(() => client.play !== play).toBe(true);
  expect(await inRoom(code, (object) => "marked" in object)).toBe(false);
  expect([client.play.seatId, redials.mock.calls.length]).toEqual([seat, 0]);
  expect((await mute).reason).toBe("No hello came within 10 s.");
  expect(log("heartbeat")[0]).toMatchObject({ room: running.code, game: "arena", players: 1 });
});

test("a message of a megabyte closes its socket", async () => {
  const socket = await openSocket(await createRoom());
  socket.send(new Uint8Array(1 << 20));
  // Until its hello, a socket has room for a token too.
  expect((await closing(socket)).reason).toBe("A message may be at most 14048 bytes.");
});

describe("around a deploy", () => {
  test("a new page has an old room checkpoint and restart, and the old page is told to reload", async () => {
    const log = watchLog();
    const key = crypto.randomUUID();
    const { code, client: old, seat } = await playing({ key });
    deploy("new");
    const states = new Set();
    const fresh = connect(code);
    fresh.subscribe(({ status }) => states.add(status.state));
    await plays(fresh);
    await poll(() => old.status.why).toBe("outdated");
    const reloaded = connect(code, { key });
    await plays(reloaded);
    expect([...states]).toEqual(["connecting", "updating", "playing"]);
    expect([reloaded.play.seatId, log("restarting").length]).toEqual([seat, 1]);
    expect(reloaded.play.confirmed.tick).toBeGreaterThanOrEqual(old.play.confirmed.tick);
  });

  test("an old Worker restarts a new room once at most, and its pages wait", async () => {
    const log = watchLog();
    const { code, client, seat } = await playing();
    const viaOldWorker = async () => {
      const { webSocket } = await stubOf(code).fetch(socketUrl({}, "old"), {
        headers: { Upgrade: "websocket" },
      });
      webSocket.accept();
      webSocket.send(
        JSON.stringify({ type: "hello", build: "old", key: "k".repeat(16), tab: "t".repeat(16) }),
      );
      return (await closing(webSocket)).code;
    };
    const first = client.play;
    expect(await viaOldWorker()).toBe(4101);
    await poll(() => client.play !== first).toBe(true);
    const second = client.play;
    for (let i = 0; i < 5; i++) expect(await viaOldWorker()).toBe(4101);
    await poll(() => second.confirmed.tick).toBeGreaterThan(second.confirmed.tick + 30);
    expect([client.play === second, second.seatId, log("restarting").length]).toEqual([
      true,
      seat,
      1,
    ]);
  });
});

describe("what is stored", () => {
  test("in version 1 of every format still opens", async () => {
    const log = watchLog();
    deploy("sample-room");
    const code = await stored(sample);
    expect(await readRoom(code)).toMatchObject({
      seats: 5,
      tick: sample.checkpoint.tick,
      players: expect.arrayContaining([expect.objectContaining({ name: "Ann", score: 7 })]),
    });
    const ann = await enter(code, { key: "ann".padEnd(16, "-"), hidden: true });
    expect([ann.role.name, ann.role.skill, ann.recap.lines[0].text]).toEqual([
      "Ann",
      "hard",
      "see you",
    ]);
    deploy("sample-worker");
    const eve = connect(code, { key: "eve".padEnd(16, "-"), build: "sample-room" });
    await poll(() => eve.status.why).toBe("removed");
    expect(await inRoom(code, (_, { storage }) => storage.get("expiry"))).toEqual(sample.expiry);
    expect(log("restarting")).toEqual([]);
  });

  test("as an unreadable checkpoint is set aside and logged, and a new match starts under the link", async () => {
    const log = watchLog();
    const checkpoint = { ...sample.checkpoint, version: 99 };
    const code = await stored({ ...sample, checkpoint });
    await plays(connect(code));
    expect(log("checkpoint-unreadable")).toMatchObject([{ room: code, game: "arena" }]);
    expect(await inRoom(code, (_, { storage }) => storage.get("checkpoint-unreadable"))).toEqual(
      checkpoint,
    );
  });

  test("as an unreadable room is left untouched, and is called broken", async () => {
    const log = watchLog();
    const code = await stored({ ...sample, room: { version: 99 } });
    const client = connect(code);
    await poll(() => client.status.why).toBe("broken");
    expect(log("room-unopened").length).toBeGreaterThan(0);
    expect(await stubOf(code).create(code, sample.room.options)).toBe(false);
    expect((await readRoom(code)).error.code).toBe("internal");
  });
});

describe("when writes fail", () => {
  const failWrites = (code, message) =>
    inRoom(code, (_, { storage }) =>
      ["put", "setAlarm"].map((write) =>
        vi.spyOn(storage, write).mockRejectedValue(new Error(message)),
      ),
    );

  test("on quota, players are told when play returns", async () => {
    watchLog();
    const { code, client } = await playing();
    await failWrites(code, "Exceeded allowed rows written in Durable Objects free tier.");
    await poll(() => client.status.why).toBe("over-quota");
    expect(client.status.reason).toContain("00:00 UTC");
    const late = connect(code);
    await poll(() => late.status.why).toBe("over-quota");
  });

  test("for any other reason, play starts and goes on, and that is logged", async () => {
    const log = watchLog();
    const usual = env.ALARM_MS;
    env.ALARM_MS = 0;
    onTestFinished(() => Object.assign(env, { ALARM_MS: usual }));
    const code = await createRoom();
    await failWrites(code, "disk I/O error");
    const client = connect(code);
    await poll(() => client.play?.confirmed.tick).toBeGreaterThan(30);
    expect(log("storage-failed")[0]).toMatchObject({ room: code, error: "Error: disk I/O error" });
    expect(log("storage-failed").length).toBeLessThan(10);
  });
});

test("a game that keeps throwing is logged with its room and tick, and ends in `broken`", async () => {
  const log = watchLog();
  const rules = vi.spyOn(game("arena"), "rules");
  const { code, client } = await playing();
  rules.mockImplementation(() => {
    throw new Error("oops");
  });
  await poll(() => client.status.why).toBe("broken");
  expect(log("game-error").length).toBe(5);
  expect(log("game-error")[0]).toMatchObject({
    game: "arena",
    room: code,
    tick: expect.any(Number),
    error: "Error: oops",
  });
});
