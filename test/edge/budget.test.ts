import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { build } from "../../dist/build.ts";
import { budgetMessage, today } from "../../src/edge/budget.ts";
import { Directory } from "../../src/edge/directory/object.ts";
import { PERMIT_MS, REGISTER, RENEW_MS } from "../../src/edge/directory/register.ts";
import { host } from "../../src/edge/index.ts";
import { price } from "../../src/edge/prices.ts";
import { Meter } from "../../src/edge/room/meter.ts";
import { Permit } from "../../src/edge/room/permit.ts";
import { dailyBudget } from "../../src/edge/variables.ts";
import { games } from "../../src/games/index.ts";
import { nim } from "../support/nim.ts";
import { ask, call, eventually } from "./guests.ts";
import { connect, createRoom, readRoom, stubOf } from "./support.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const MIDNIGHT = Date.UTC(2031, 4, 2);
/** Of a room of six at 10 messages a second, from docs/cost.md, less its reports and expiry. */
const ROOM_HOUR = 12_660 * 0.15e-6 + 460.8 * 12.5e-6 + 3660 * 1e-6;
const SPENT = /^This server has used up today's budget\. Play returns at 00:00 UTC, in \d+ min\.$/;

const logged = (level, event) =>
  console[level].mock.calls.map(([line]) => line).filter((line) => line.event === event);

beforeEach(() => {
  for (const level of ["log", "warn", "error"])
    vi.spyOn(console, level).mockImplementation(() => {});
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

describe("DAILY_BUDGET_USD", () => {
  test.each([
    [undefined, undefined],
    ["", undefined],
    [" ", undefined],
    [5, 5],
    [" 5.00 ", 5],
    ["$5", 5],
    ["$ .25", 0.25],
    ["0.0001", 0.0001],
    [0.0000001, 0.0000001],
  ])("may be %j", (DAILY_BUDGET_USD, dollars) => {
    expect(dailyBudget({ DAILY_BUDGET_USD })).toBe(dollars);
  });

  test.each([
    0,
    "0.00",
    -5,
    "-$5",
    "5,00",
    "1,000",
    "1.000.000",
    "€5",
    "0x10",
    "1e999",
    "five",
    "$",
    true,
    [[5]],
    {},
  ])("may not be %j", async (value) => {
    const from = { vars: { DAILY_BUDGET_USD: value } };
    const message = `DAILY_BUDGET_USD must be a number of dollars above 0 with no comma, such as 5 or 0.25, or "" for no budget, not ${JSON.stringify(value)}.`;
    const answers = [ask("/api/games", null, from), ask("/api/rooms", { game: "arena" }, from)];
    expect(await Promise.all(answers)).toEqual(
      Array(2).fill({ error: { code: "bad-config", message } }),
    );
  });

  test.each([
    [1, "1 min"],
    [HOUR_MS, "1 h"],
    [10 * HOUR_MS + 10 * MINUTE_MS, "10 h 10 min"],
    [24 * HOUR_MS - MINUTE_MS, "23 h 59 min"],
  ])("spent %d ms before midnight is a wait of %s", (ms, wait) => {
    vi.useFakeTimers({ now: MIDNIGHT - ms });
    expect(budgetMessage().split("00:00 UTC, in ")[1]).toBe(`${wait}.`);
  });
});

describe("in virtual time", () => {
  /** The real register over a Map, and rooms that run as a ticking one does. */
  function server(DAILY_BUDGET_USD, startAt = MIDNIGHT - 12 * HOUR_MS) {
    vi.useFakeTimers({ now: startAt });
    const rows = new Map();
    const storage = {
      kv: { get: (key) => rows.get(key), put: vi.fn((key, value) => rows.set(key, value)) },
      setAlarm: vi.fn(),
      deleteAll: async () => rows.clear(),
    };
    const real = Object.assign(Object.create(Directory.prototype), { ctx: { storage } });
    const register = Object.fromEntries(
      ["permit", "release", "charge"].map((name) => [
        name,
        vi.fn(async (...args) => real[name](...args)),
      ]),
    );
    const env = { DAILY_BUDGET_USD, DIRECTORY: { getByName: () => register } };
    const running = new Set();
    const it = { rows, storage, register, real, env, running, used: 0 };
    it.open = (code, checkpoint) => {
      const meter = new Meter(env);
      meter.open(checkpoint);
      const room = { meter, refusals: [] };
      room.permit = new Permit({ env, meter }, code, {
        granted() {},
        refused: (reason) => running.delete(room) && room.refusals.push(reason),
      });
      room.permit.hold();
      running.add(room);
      return room;
    };
    it.run = async (ms) => {
      for (let left = ms; left > 0; left -= 2000) {
        await vi.advanceTimersByTimeAsync(2000);
        for (const { meter, permit } of running) {
          meter.noteEvent({ alarms: 1, rows: 2, messages: 120 });
          permit.hold();
          it.used += price({ alarms: 1, rows: 2, messages: 120, awakeMs: 2000 }).dollars;
        }
      }
    };
    it.stop = async (room) => {
      running.delete(room);
      room.permit.release();
      await vi.advanceTimersByTimeAsync(0);
    };
    it.calls = () => Object.values(register).map(({ mock }) => mock.calls.length);
    it.total = () => real.charge().dollars;
    return it;
  }

  test("an hour comes to the documented price, for one row a day more than with no budget", async () => {
    const counts = [];
    for (const budget of [5, ""]) {
      const it = server(budget);
      const room = it.open("A");
      await it.run(HOUR_MS);
      await it.stop(room);
      const { kv, setAlarm } = it.storage;
      counts.push([...it.calls(), kv.put.mock.calls.length, setAlarm.mock.calls.length]);
      if (budget) expect(it.total() / ROOM_HOUR).toBeCloseTo(1, 3);
      else expect([it.rows.size, room.meter.stow({ a: 1 })]).toEqual([0, { a: 1 }]);
    }
    // The last write takes the place of deleting everything.
    expect(counts).toEqual([
      [61, 1, 0, 62, 1],
      [61, 1, 0, 61, 0],
    ]);
    expect(logged("log", "spending")).toHaveLength(61);
  });

  test("rooms that run for seconds are counted, and the total outlasts them", async () => {
    const it = server(5);
    for (let i = 0; i < 20; i++) {
      const room = it.open(`room ${i}`);
      await it.run(6000);
      await it.stop(room);
    }
    expect(it.total()).toBeCloseTo(it.used + price({ requests: 40, rows: 40 }).dollars, 10);
    expect(it.rows.get(REGISTER)).toMatchObject({ version: 2, rooms: [] });
  });

  test("a room that is killed every 20 s is counted from its checkpoints", async () => {
    const it = server(5);
    let checkpoint = {};
    for (let i = 0; i < 30; i++) {
      const room = it.open("A", checkpoint);
      await it.run(20_000);
      checkpoint = structuredClone(room.meter.stow({}));
      it.running.delete(room);
    }
    await it.stop(it.open("A", checkpoint));
    expect(it.total() / it.used).toBeGreaterThan(1);
    expect(it.total() / it.used).toBeLessThan(1.1);
  });

  test("200 rooms overshoot by at most a minute of each, and the owner is told once", async () => {
    const it = server(0.2);
    const rooms = [];
    for (let i = 0; i < 200; i++) {
      rooms.push(it.open(`room ${i}`));
      if (i % 7 === 0) await it.run(2000);
    }
    await it.run(10 * MINUTE_MS);
    expect(new Set(rooms.map(({ refusals }) => refusals.join().slice(0, 38)))).toEqual(
      new Set(["This server has used up today's budget"]),
    );
    expect(it.total()).toBeGreaterThan(0.2);
    expect(it.total()).toBeLessThan(0.2 + (200 * ROOM_HOUR) / 60);
    expect(it.rows.get(REGISTER).rooms).toEqual([]);
    expect(logged("warn", "budget-spent")).toEqual([
      { event: "budget-spent", dollars: expect.closeTo(0.2, 3), budget: 0.2 },
    ]);
  });

  test("a lone room stops within one alarm of the budget", async () => {
    const it = server(0.0003);
    it.open("A");
    await it.run(5 * MINUTE_MS);
    expect(it.total()).toBeGreaterThan(0.0003);
    expect(it.total()).toBeLessThan(0.0003 + ROOM_HOUR / 1800 + 2e-6);
  });

  test("a room that runs through midnight starts the new day from nothing", async () => {
    const it = server(ROOM_HOUR / 4, MIDNIGHT - 10 * MINUTE_MS);
    const room = it.open("A");
    await it.run(20 * MINUTE_MS);
    await it.stop(room);
    expect([room.refusals, it.total() / (ROOM_HOUR / 6)]).toEqual([[], expect.closeTo(1, 1)]);
  });

  test("relays count as objects that are awake, and their room can report after their calls have crossed", async () => {
    const it = server(5);
    const meter = new Meter(it.env);
    meter.open({});
    const permits = Array.from(
      { length: 13 },
      (_, i) => new Permit({ env: it.env, meter }, `A/${i}`, { granted() {} }),
    );
    for (const step of ["hold", "hold", "release"]) {
      await vi.advanceTimersByTimeAsync(RENEW_MS);
      for (const permit of permits) permit[step]();
    }
    await vi.advanceTimersByTimeAsync(0);
    meter.add({ rows: 100 });
    meter.settle();
    await vi.advanceTimersByTimeAsync(0);
    const used = { awakeMs: 13 * 2 * RENEW_MS, requests: 40, rows: 140 };
    expect(it.total()).toBeCloseTo(price(used).dollars, 10);
  });

  test("a clock that is behind does not turn the day back", () => {
    const { real } = server(5, MIDNIGHT - 1);
    const add = (day, dollars) => real.charge({ day, dollars, budget: 5 }).dollars;
    expect([add(today(), 4), add(today() + 1, 1), add(today(), 2)]).toEqual([4, 1, 3]);
  });

  const outages = [
    ["is down", () => Promise.reject(new Error("down"))],
    ["never answers", () => new Promise(() => {})],
    ["is from before budgets", async () => true],
  ];

  test.each(outages)("what is spent while the register %s is counted later", async (_, answer) => {
    const it = server(5);
    it.register.permit.mockImplementation(answer);
    const room = it.open("A");
    await it.run(10 * MINUTE_MS + 4000);
    expect([it.total(), room.refusals]).toEqual([0, []]);
    await it.stop(room);
    expect(it.total() / it.used).toBeCloseTo(1, 1);
  });

  test.each(outages)(
    "while the register %s, a room stops once it alone has spent it all",
    async (_, answer) => {
      const it = server(ROOM_HOUR / 6);
      it.register.permit.mockImplementation(answer);
      const room = it.open("A");
      await it.run(11 * MINUTE_MS);
      expect(room.refusals).toEqual([expect.stringContaining("today's budget")]);
      expect(it.used / (ROOM_HOUR / 6)).toBeCloseTo(1, 1);
    },
  );

  test("a room from before budgets is answered as it was, and leaves the total alone", async () => {
    const { real, total } = server(5);
    real.charge({ day: today(), dollars: 6, budget: 5 });
    expect([real.permit("A", 1), real.permit("B", 1)]).toEqual([true, false]);
    expect([await real.release("A"), total()]).toEqual([undefined, 6]);
  });

  test("a register of version 1 keeps its rooms", () => {
    const { real, rows } = server(5);
    rows.set(REGISTER, { version: 1, rooms: [["A", Date.now() + PERMIT_MS]] });
    const charge = { day: today(), dollars: 1, budget: 5 };
    expect([real.permit("B", 1, charge), real.permit("A", 1, charge)]).toEqual([
      { granted: false, dollars: 1 },
      { granted: true, dollars: 2 },
    ]);
  });
});

describe("on workerd", () => {
  const realNow = Date.now.bind(Date);
  const register = () => env.DIRECTORY.getByName(REGISTER);
  const inStorage = (stub, work) => runInDurableObject(stub, (_, { storage }) => work(storage));
  const spending = () => host({ games, build }).spending(env);
  const spend = (dollars) => register().charge({ day: today(), dollars, budget: 5 });
  const globals = (client) => client.play.confirmed.world.globals;
  let aheadMs = 0;
  /** Each row that any object has written. */
  let written = [];
  const opened = [];

  // It is always 23:56, wherever the real day has got to, and alarms ring by that clock.
  beforeEach(async () => {
    env.DAILY_BUDGET_USD = 5;
    aheadMs = MIDNIGHT - 4 * MINUTE_MS - realNow();
    vi.spyOn(Date, "now").mockImplementation(() => realNow() + aheadMs);
    const [storage, kv] = await inStorage(register(), (it) =>
      [it, it.kv].map(Object.getPrototypeOf),
    );
    const wrap = (owner, method, around) => {
      const real = owner[method];
      vi.spyOn(owner, method).mockImplementation(function (...args) {
        return around(real.bind(this), ...args);
      });
    };
    const writing =
      (names) =>
      (real, ...args) => {
        written.push(...names(args[0]));
        return real(...args);
      };
    wrap(
      storage,
      "put",
      writing((first) => (typeof first === "string" ? [first] : Object.keys(first))),
    );
    wrap(
      kv,
      "put",
      writing((key) => [key]),
    );
    wrap(storage, "setAlarm", (real, at, options) =>
      writing(() => ["alarm"])(real, at - aheadMs, options),
    );
    wrap(storage, "getAlarm", (real) => real().then((at) => at && at + aheadMs));
    written = [];
  });
  afterEach(async () => {
    env.DAILY_BUDGET_USD = "";
    await abortAllDurableObjects();
    for (const stub of [...opened.splice(0).map(stubOf), register()])
      await inStorage(stub, (it) => it.deleteAll());
    await abortAllDurableObjects();
  });

  async function open(options) {
    opened.push(await createRoom(options));
    return opened.at(-1);
  }

  async function table(rules) {
    const game = nim({ id: `nim-${games.length}`, stones: 99, turnMs: 10 * MINUTE_MS, ...rules });
    games.push(game);
    const code = await open({ game: game.id });
    async function join() {
      const told = [];
      const client = connect(code, { game: () => game, onRefused: (it) => told.push(it) });
      await eventually(() => client.play).toBeDefined();
      return Object.assign(client, { told });
    }
    const players = [await join(), await join()];
    await players[0].start();
    await eventually(() => players.every((it) => globals(it).stones)).toBe(true);
    function offer() {
      // So that every move changes the timer, however fast they come.
      aheadMs += 1000;
      const player = players.find((it) => it.play.seatId === globals(players[0]).turn);
      return player.command("take", { count: 1 });
    }
    async function move() {
      const { stones } = globals(players[0]);
      const answer = await offer();
      expect([answer.reason, await answer.saved]).toEqual([undefined, true]);
      await eventually(() => globals(players[0]).stones).toBe(stones - 1);
    }
    async function restart() {
      const before = players.map(({ play }) => play);
      await abortAllDurableObjects();
      await eventually(() => players.every(({ play }, i) => play !== before[i])).toBe(true);
    }
    const states = () => players.map(({ status }) => status.state);
    return { code, players, join, offer, move, restart, states };
  }

  test("a running room stops, and goes on with the same seats when the budget is raised", async () => {
    const [code, key] = [await open(), crypto.randomUUID()];
    const player = connect(code, { key });
    await eventually(async () => (await readRoom(code)).tick).toBeGreaterThan(0);
    // The room's own minute is what takes the total past the budget.
    await spend(5 - ROOM_HOUR / 200);
    aheadMs += RENEW_MS;
    await runDurableObjectAlarm(stubOf(code));
    await eventually(() => player.status).toEqual({
      state: "ended",
      why: "over-quota",
      reason: expect.stringMatching(SPENT),
    });
    const { tick } = await readRoom(code);
    expect(logged("warn", "budget-spent")).toHaveLength(1);

    await abortAllDurableObjects();
    const late = connect(code, { key });
    await eventually(() => late.status.reason).toMatch(SPENT);
    expect((await readRoom(code)).tick).toBe(tick);

    env.DAILY_BUDGET_USD = 6;
    await abortAllDurableObjects();
    const back = connect(code, { key });
    await eventually(() => back.status.state).toBe("playing");
    await eventually(async () => (await readRoom(code)).tick).toBeGreaterThan(tick);
    expect(back.play.seatId).toBe(player.play.seatId);
    expect((await spending()).dollars).toBeGreaterThan(5);
  });

  test.each(["/api/rooms", "/api/quick"])(
    "%s says when play returns, and stores nothing",
    async (path) => {
      await spend(5);
      written = [];
      const logged = vi.spyOn(console, "error").mockClear();
      const response = await call(path, { game: "arena" });
      const { error } = await response.json();
      expect(logged).not.toHaveBeenCalled();
      expect([response.status, error.code, written]).toEqual([503, "over-quota", []]);
      expect(error.message).toMatch(SPENT);
      expect(Number(response.headers.get("Retry-After"))).toBeCloseTo(225, -1.5);
    },
  );

  test("a room can be made while the register is down", async () => {
    const DIRECTORY = { getByName: () => ({ charge: () => Promise.reject(new Error("down")) }) };
    const { code } = await ask("/api/rooms", { game: "arena" }, { vars: { DIRECTORY } });
    opened.push(code);
    expect((await readRoom(code)).game).toBe("arena");
    expect(logged("warn", "register-failed")).toHaveLength(1);
  });

  test("the total outlasts a kill of the register, which stores nothing once the day is over", async () => {
    await register().permit("a room that died", 1, { day: today(), dollars: 2, budget: 5 });
    await abortAllDurableObjects();
    expect(await spending()).toEqual({ dollars: 2, budget: 5 });
    expect(await inStorage(register(), (it) => it.getAlarm())).toBe(MIDNIGHT);
    aheadMs += 4 * MINUTE_MS;
    await runDurableObjectAlarm(register());
    const left = async (it) => [(await it.list()).size, await it.getAlarm()];
    expect(await inStorage(register(), left)).toEqual([0, null]);
  });

  test("with no budget, a game of turns never calls the register", async () => {
    env.DAILY_BUDGET_USD = "";
    const charge = vi.spyOn(Directory.prototype, "charge");
    const { code, move } = await table();
    aheadMs += RENEW_MS;
    await move();
    const checkpoint = await inStorage(stubOf(code), (it) => it.get("checkpoint"));
    expect([charge.mock.calls, checkpoint.meter, await spending()]).toEqual([
      [],
      undefined,
      undefined,
    ]);
    expect(written).not.toContain(REGISTER);
  });

  test("a move still writes two rows, and a minute's moves are reported together, through a kill", async () => {
    const { players, move, restart } = await table();
    const start = written.length;
    for (let i = 0; i < 5; i++) await move();
    aheadMs += RENEW_MS;
    await move();
    await eventually(() => written.slice(start)).toContain(REGISTER);
    await move();
    expect(written.slice(start).toSorted()).toEqual([
      REGISTER,
      ...Array(7).fill("alarm"),
      ...Array(7).fill("checkpoint"),
    ]);

    for (let i = 0; i < 10; i++) await move();
    await restart();
    for (const player of players) player.close();
    // Each row has a price of its own, and a save's duration and requests add a little.
    const rows = () => price({ rows: written.length }).dollars;
    await eventually(async () => (await spending()).dollars / rows()).toBeGreaterThan(0.9);
    expect((await spending()).dollars / rows()).toBeLessThan(1.25);
  });

  test("a game of turns pauses with everyone told, and at midnight goes on with its timer", async () => {
    const { code, players, join, offer, move, restart, states } = await table();
    await spend(5);
    aheadMs += RENEW_MS;
    // The room hears of the pause in answer to this move, which stands.
    await move();
    await eventually(states).toEqual(["asleep", "asleep"]);
    const visitor = await join();
    for (const it of [...players, visitor])
      await eventually(() => [it.status.reason, it.told[0]]).toEqual(
        Array(2).fill(expect.stringMatching(SPENT)),
      );
    visitor.close();
    await restart();
    const alarm = () => inStorage(stubOf(code), (it) => it.getAlarm());
    await eventually(alarm).toBe(MIDNIGHT);
    expect((await offer()).reason).toMatch(SPENT);

    aheadMs += MIDNIGHT - Date.now();
    await runDurableObjectAlarm(stubOf(code));
    await eventually(states).toEqual(["playing", "playing"]);
    await eventually(async () => Math.round(((await alarm()) - MIDNIGHT) / MINUTE_MS)).toBe(10);
    await move();
    expect(globals(players[0])).toMatchObject({ stones: 97, missed: 0 });
  });

  test("a table that spends the last of the budget by itself pauses, and resumes with nobody there", async () => {
    env.DAILY_BUDGET_USD = price({ rows: 50.001 }).dollars;
    const { code, players, offer, states } = await table({ room: { holdMs: Infinity } });
    const saved = () => inStorage(stubOf(code), (it) => it.get("checkpoint"));
    const spent = ({ meter }) => meter.total + meter.unreported >= env.DAILY_BUDGET_USD;
    while (!spent(await saved())) await (await offer()).saved;
    // No further message comes to wake it.
    await eventually(states).toEqual(["asleep", "asleep"]);
    await eventually(() => logged("warn", "budget-spent")).toHaveLength(1);
    for (const player of players) player.close();
    await abortAllDurableObjects();

    aheadMs += MIDNIGHT - Date.now();
    await runDurableObjectAlarm(stubOf(code));
    await eventually(async () => (await saved()).clock.at).toBeGreaterThanOrEqual(MIDNIGHT);
  });

  test.each([6, ""])(
    "a paused game of turns goes on when the budget becomes %j",
    async (budget) => {
      const { move, restart, states } = await table();
      await spend(5);
      aheadMs += RENEW_MS;
      await move();
      await eventually(states).toEqual(["asleep", "asleep"]);
      env.DAILY_BUDGET_USD = budget;
      await restart();
      await move();
    },
  );
});
