import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { STALE_MS } from "../../src/edge/directory/public-rooms.ts";
import { games } from "../../src/games/index.ts";
import { nim } from "../support/nim.ts";
import { ask, call, eventually } from "./guests.ts";
import { connect, createRoom, stubOf } from "./support.ts";

const DAY_MS = 24 * 3_600_000;
const realNow = Date.now.bind(Date);
const skip = (ms) => vi.spyOn(Date, "now").mockImplementation(() => realNow() + ms);
const inStorage = (code, work) => runInDurableObject(stubOf(code), (_, it) => work(it.storage));
const globals = (client) => client.play.confirmed.world.globals;

const opened = [];

/** Adds a game of its own to the Worker, and seats players in a room of it. */
async function table(rules, options = {}, humans = 2) {
  const game = nim({ id: `nim-${games.length}`, ...rules });
  games.push(game);
  const code = await createRoom({ game: game.id, ...options });
  opened.push(code);
  async function join(more) {
    const client = connect(code, { game: () => game, ...more });
    await eventually(() => client.play?.seatId).toBeGreaterThan(0);
    return client;
  }
  const keys = Array.from({ length: humans }, () => crypto.randomUUID());
  const players = [];
  for (const key of keys) players.push(await join({ key }));
  if (!options.public) await players[0].start();
  if (humans > 1) await eventually(() => players.every((it) => globals(it).stones)).toBe(true);
  const toMove = () => players.find((it) => it.play.seatId === globals(players[0]).turn);
  async function move() {
    const { stones } = globals(players[0]);
    // A move in the same tick as the last would leave the timer, and so the alarm, as it is.
    const nextTickAt = Date.now() + players[0].play.ruleset.tickMs;
    await eventually(() => Date.now()).toBeGreaterThan(nextTickAt);
    const answer = await toMove().command("take", { count: 1 });
    expect([answer.reason, await answer.saved]).toEqual([undefined, true]);
    await eventually(() => globals(players[0]).stones).toBe(stones - 1);
  }
  return { game, code, keys, players, join, toMove, move };
}

/** Lists each row that any object writes from now on. It needs no object to stay in memory. */
async function watchRows(code) {
  const rows = [];
  const [storage, kv] = await inStorage(code, (it) => [it, it.kv].map(Object.getPrototypeOf));
  const note = (owner, method, names) => {
    const real = owner[method];
    vi.spyOn(owner, method).mockImplementation(function (...args) {
      rows.push(...names(args[0]));
      return real.apply(this, args);
    });
  };
  note(storage, "put", (first) => (typeof first === "string" ? [first] : Object.keys(first)));
  note(storage, "setAlarm", () => ["alarm"]);
  note(kv, "put", () => ["listing"]);
  return rows;
}

// An earlier test's room would go on with its timers, and its rows would be counted.
beforeEach(async () => {
  for (const code of opened.splice(0)) await inStorage(code, (it) => it.deleteAlarm());
  await abortAllDurableObjects();
});
afterEach(() => vi.restoreAllMocks());

test("between moves a room is put away with its sockets open, and a move writes two rows even so", async () => {
  const [listed, timed] = [await table({}, { public: true }), await table({ turnMs: 17_000 })];
  const rows = await watchRows(listed.code);
  await listed.move();
  await listed.move();
  expect(rows.splice(0)).toEqual(["checkpoint", "alarm", "checkpoint", "alarm"]);

  await timed.move();
  rows.length = 0;
  const mark = (work) =>
    Promise.all([listed, timed].map((it) => runInDurableObject(stubOf(it.code), work)));
  await mark((object) => void Object.assign(object, { marked: true }));
  const redials = [...listed.players, ...timed.players].map((it) =>
    vi.spyOn(it.connection, "drop"),
  );
  // The platform puts an object away after 10 s with no event, and never while it has a timer.
  await scheduler.wait(13_000);
  expect(rows).toEqual([]);
  await eventually(() => globals(timed.players[0]).missed).toBe(1);
  expect(rows.splice(0)).toEqual(["checkpoint", "alarm"]);
  await listed.move();
  expect(await mark((object) => "marked" in object)).toEqual([false, false]);
  expect([rows, redials.flatMap(({ mock }) => mock.calls)]).toEqual([["checkpoint", "alarm"], []]);
});

test("a room that is killed takes the next move, and its timer rings with nobody there", async () => {
  const { code, keys, players, join, move } = await table({ turnMs: 4000 });
  await move();
  const before = players.map(({ play }) => play);
  await abortAllDurableObjects();
  await eventually(() => players.every(({ play }, i) => play !== before[i])).toBe(true);
  await move();
  const { missed } = globals(players[0]);
  for (const player of players) player.close();
  await abortAllDurableObjects();

  const rows = await watchRows(await createRoom());
  // Nothing but its own alarm calls the room.
  await eventually(() => rows).toContain("checkpoint");
  await scheduler.wait(4000);
  const { clock } = await inStorage(code, (storage) => storage.get("checkpoint"));
  expect(clock.unattended).toBeGreaterThan(0);
  const back = await join({ key: keys[0] });
  expect([globals(back).stones, globals(back).missed > missed]).toEqual([19, true]);
});

test("a bot takes over from a player who does not come back after a kill", async () => {
  const { players, move } = await table({ turnMs: 0, room: { away: "bot" } });
  await move();
  vi.spyOn(players[1].connection, "dial").mockImplementation(() => {});
  await abortAllDurableObjects();
  await eventually(() => globals(players[0]).stones).toBe(19);
});

test("with MAX_ROOMS at 0 a move is refused, and afterwards it is taken", async () => {
  const { players, toMove, move } = await table();
  const usual = env.MAX_ROOMS;
  onTestFinished(() => void Object.assign(env, { MAX_ROOMS: usual }));
  const deploy = async (MAX_ROOMS) => {
    const before = players.map(({ play }) => play);
    Object.assign(env, { MAX_ROOMS });
    await abortAllDurableObjects();
    await eventually(() => players.every(({ play }, i) => play !== before[i])).toBe(true);
  };
  await deploy(0);
  expect((await toMove().command("take", { count: 1 })).reason).toMatch(/paused/);
  await deploy(usual);
  await move();
  expect(globals(players[0]).stones).toBe(20);
});

test("a room expires 30 days after its last move, though a timer is set for later", async () => {
  // A room keeps the `Date.now` that it was opened with.
  skip(0);
  const rules = { turnMs: 90 * DAY_MS, room: { holdMs: Infinity } };
  const { code, keys, players, join } = await table(rules);
  const alarmDay = async () =>
    Math.round(((await inStorage(code, (it) => it.getAlarm())) - realNow()) / DAY_MS);
  async function ringOn(day) {
    skip(day * DAY_MS);
    await runDurableObjectAlarm(stubOf(code));
  }
  async function goAway(day, ...clients) {
    for (const client of clients) client.close();
    const sockets = () => runInDurableObject(stubOf(code), (_, it) => it.getWebSockets().length);
    await eventually(sockets).toBe(0);
    await ringOn(day + 0.01);
  }
  await goAway(0, ...players);
  skip(20 * DAY_MS);
  const back = await join({ key: keys[0] });
  const rows = await watchRows(code);
  await (await back.command("take", { count: 1 })).saved;
  expect([rows, await alarmDay()]).toEqual([["checkpoint"], 30]);

  await goAway(20, back);
  await abortAllDurableObjects();
  await ringOn(30.01);
  expect((await call(`/api/rooms/${code}`)).status).toBe(200);
  await ringOn(49.99);
  expect(await alarmDay()).toBe(50);
  await ringOn(50.01);
  const left = async (storage) => [(await storage.list()).size, await storage.getAlarm()];
  expect(await inStorage(code, left)).toEqual([0, null]);
});

test("a move whose write fails is shown to nobody, and is made once when it can be saved", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { code, players, toMove } = await table();
  const storage = await inStorage(code, Object.getPrototypeOf);
  const put = vi.spyOn(storage, "put").mockRejectedValue(new Error("disk I/O error"));
  const heard = vi.fn();
  const answer = toMove().command("take", { count: 3 });
  answer.then(heard);
  const before = players.map(({ play }) => play);
  await eventually(() => players.map(({ status }) => status.state)).not.toContain("playing");
  expect(heard).not.toHaveBeenCalled();
  expect(before.map(({ confirmed }) => confirmed.world.globals.stones)).toEqual([21, 21]);
  put.mockRestore();
  expect(await (await answer).saved).toBe(true);
  await eventually(() => players.map((it) => globals(it).stones)).toEqual([18, 18]);
});

test("a move past the day's quota is never called saved, and the players are told why", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const { code, players, toMove } = await table();
  const spent = new Error("Exceeded allowed rows written in Durable Objects free tier.");
  await inStorage(code, (storage) => void vi.spyOn(storage, "put").mockRejectedValue(spent));
  const answer = await toMove().command("take", { count: 3 });
  await eventually(() => players.map(({ status }) => status.why)).toEqual(
    Array(2).fill("over-quota"),
  );
  expect(await answer.saved).toBeFalsy();
});

test("a public room stays listed for as long as it waits, and not once its player has gone", async () => {
  const rules = { bot: undefined, room: { match: { longestWaitMs: 3_600_000 } } };
  const { game, code, players } = await table(rules, { public: true }, 1);
  const listed = async () => (await ask(`/api/rooms?game=${game.id}`)).rooms;
  await eventually(listed).toMatchObject([{ code, players: 1 }]);
  skip(20 * STALE_MS);
  expect(await listed()).toMatchObject([{ code, open: true }]);
  expect(await ask("/api/quick", { game: game.id })).toMatchObject({ code });
  players[0].close();
  await eventually(listed).toEqual([]);
});
