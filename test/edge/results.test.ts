// The owner's `onFinish`, in real Durable Objects.

import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { games } from "../../src/games/index.ts";
import { nim } from "../support/nim.ts";
import { sprint } from "../support/sprint.ts";
import { eventually } from "./guests.ts";
import { connect, stubOf } from "./support.ts";

const owner = vi.hoisted(() => ({}));
vi.mock("../../src/edge/index.ts", async (original) => {
  const real = await original();
  const onFinish = (...args) => owner.onFinish(...args);
  return { host: (options) => Object.assign(owner, real.host({ ...options, onFinish })) };
});

const DAY_MS = 24 * 3_600_000;
const realNow = Date.now.bind(Date);
const inStorage = (code, read) => runInDurableObject(stubOf(code), (_, it) => read(it.storage));
const waiting = (code) => inStorage(code, async (it) => (await it.get("deliveries"))?.waiting);
const alarmInDays = async (code) =>
  Math.round(((await inStorage(code, (it) => it.getAlarm())) - Date.now()) / DAY_MS);
const calls = () => owner.onFinish.mock.calls.map(([result]) => result);

function fail() {
  throw new Error("The database is down.");
}

async function enter(rules, options) {
  const game = { ...rules, id: `game-${games.length}` };
  games.push(game);
  const { code } = await owner.openRoom(env, { game: game.id, bots: 1, ...options });
  const player = connect(code, { game: () => game, name: "Ann" });
  await eventually(() => player.play?.seatId).toBeGreaterThan(0);
  return { code, player };
}

/** Plays a game of turns to its end, and leaves. */
async function winAtNim(options) {
  const { code, player } = await enter(nim({ stones: 1 }), options);
  await player.start();
  await eventually(() => calls().length || player.command("take", { count: 1 }).ok).toBeTruthy();
  player.close();
  return code;
}

beforeEach(() => {
  owner.onFinish = vi.fn();
  vi.spyOn(console, "error").mockImplementation(() => {});
});
afterEach(() => vi.restoreAllMocks());

test("it is given the result and the bindings, and the room is left with only its expiry", async () => {
  const code = await winAtNim({ key: "final" });
  await eventually(() => waiting(code)).toEqual([]);
  const [[result, bindings], ...more] = owner.onFinish.mock.calls;
  expect(result).toMatchObject({
    room: code,
    key: "final",
    standings: [{ place: 1 }, { place: 2 }],
  });
  expect([more, "ROOMS" in bindings]).toEqual([[], true]);
});

test("a tick runs on while it hangs, and after a kill the alarm alone hands the result over", async () => {
  owner.onFinish.mockImplementationOnce(() => new Promise(() => {})).mockImplementationOnce(fail);
  const { code, player } = await enter(sprint({ match: { countdownMs: 100 } }));
  await eventually(() => player.startable).toBe(true);
  await player.start();
  player.setInput({ x: 1 });
  await eventually(calls).toHaveLength(1);
  const { tick } = player.play.confirmed;
  await eventually(() => player.play.confirmed.tick).toBeGreaterThan(tick + 10);
  player.close();
  await eventually(() => inStorage(code, (it) => it.getAlarm())).toBeGreaterThan(Date.now() + 4000);
  await abortAllDurableObjects();

  await eventually(calls).toHaveLength(3);
  expect(calls()).toEqual(Array(3).fill(calls()[0]));
  await eventually(async () => [await waiting(code), await alarmInDays(code)]).toEqual([[], 30]);
});

test("a room whose game is gone keeps a result past its own end, and then deletes itself", async () => {
  owner.onFinish.mockImplementation(fail);
  const code = await winAtNim();
  const game = games.pop();
  onTestFinished(() => void games.push(game));
  await abortAllDurableObjects();
  const ringOnDay = (day) => {
    vi.spyOn(Date, "now").mockImplementation(() => realNow() + day * DAY_MS);
    return runDurableObjectAlarm(stubOf(code));
  };
  await ringOnDay(31);
  expect(await waiting(code)).toHaveLength(1);

  owner.onFinish = vi.fn();
  await ringOnDay(32);
  await eventually(calls).toMatchObject([{ room: code }]);
  await ringOnDay(33);
  expect((await inStorage(code, (it) => it.list())).size).toBe(0);
});

test("an endless game hands over a player who leaves", async () => {
  const { player } = await enter({ ...sprint(), room: { seats: 4 }, rules() {} });
  await player.leave();
  await eventually(calls).toMatchObject([{ endless: true, standings: [{ name: "Ann" }] }]);
});
