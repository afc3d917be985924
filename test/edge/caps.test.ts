import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "../../src/base/ports.ts";
import { PERMIT_MS, REGISTER, RENEW_MS } from "../../src/edge/directory/register.ts";
import { Meter } from "../../src/edge/room/meter.ts";
import { PermittedAlarm } from "../../src/edge/room/permit.ts";
import { Pacer } from "../../src/room/time/pacer.ts";
import { ask, enter, eventually } from "./guests.ts";
import { connect, createRoom, readRoom } from "./support.ts";

const register = () => env.DIRECTORY.getByName(REGISTER);
const running = () =>
  runInDurableObject(
    register(),
    (_, { storage }) => storage.kv.get(REGISTER)?.rooms.map(([code]) => code) ?? [],
  );
const ticks = (code) => eventually(async () => (await readRoom(code)).tick);

/** For the Worker and for every object that is made during this test. */
function setVariables(vars) {
  const usual = Object.fromEntries(Object.keys(vars).map((name) => [name, env[name]]));
  Object.assign(env, vars);
  onTestFinished(async () => {
    Object.assign(env, usual);
    await eventually(running).toEqual([]);
  });
}

afterEach(() => vi.useRealTimers());

describe("MAX_ROOMS", () => {
  test("lets only that many of a rush run, and tells the others' players why", async () => {
    setVariables({ MAX_ROOMS: 2 });
    const codes = await Promise.all(Array.from({ length: 5 }, () => createRoom()));
    const clients = codes.map((code) => connect(code));
    await eventually(() => clients.map(({ status }) => status.why ?? status.state).sort()).toEqual([
      "over-quota",
      "over-quota",
      "over-quota",
      "playing",
      "playing",
    ]);
    const refused = clients.findIndex(({ status }) => status.why);
    expect(clients[refused].status.reason).toMatch(
      /as many rooms as it may \(2\).*in a few minutes\.$/,
    );
    expect((await readRoom(codes[refused])).tick).toBe(0);
  });

  test("holds for a sleeping room that wakes, which gets its turn when another stops", async () => {
    setVariables({ MAX_ROOMS: 1 });
    const [first, second] = [await createRoom(), await createRoom()];
    const sleeper = connect(first);
    await ticks(first).toBeGreaterThan(0);
    sleeper.setHidden(true);
    await eventually(running).toEqual([]);
    const { tick } = await readRoom(first);

    const other = connect(second);
    await ticks(second).toBeGreaterThan(0);
    sleeper.setHidden(false);
    await eventually(() => sleeper.status.why).toBe("over-quota");
    expect((await readRoom(first)).tick).toBe(tick);

    other.close();
    await eventually(running).toEqual([]);
    connect(first);
    await ticks(first).toBeGreaterThan(tick);
  });

  test("forgets a room that died, and stops the latest when it is lowered", async () => {
    await runInDurableObject(
      env.DIRECTORY.getByName("a register of its own"),
      async (it, { storage }) => {
        const now = vi.spyOn(Date, "now").mockReturnValue(0);
        onTestFinished(() => now.mockRestore());
        expect(["A", "B", "C", "B"].map((code) => it.permit(code, 2))).toEqual([
          true,
          true,
          false,
          true,
        ]);
        expect(["B", "A"].map((code) => it.permit(code, 1))).toEqual([false, true]);
        expect(storage.kv.get(REGISTER)).toEqual({ version: 1, rooms: [["A", PERMIT_MS]] });
        now.mockReturnValue(PERMIT_MS);
        expect(it.permit("C", 1)).toBe(true);
        await it.release("C");
        expect([...storage.kv.list()]).toEqual([]);
      },
    );
  });
});

describe("a room's permit", () => {
  function room(permit, vars = {}) {
    vi.useFakeTimers();
    const register = { permit: vi.fn(permit), release: vi.fn(async () => {}) };
    const inner = { set: vi.fn(), clear: vi.fn() };
    const turnAway = vi.fn(() => alarm.clear());
    const bindings = { DIRECTORY: { getByName: () => register }, ...vars };
    const alarm = new PermittedAlarm(
      inner,
      { env: bindings, meter: new Meter(bindings) },
      "CCCCCC",
      turnAway,
    );
    const runFor = async (ms) => {
      for (let left = ms; left > 0 && turnAway.mock.calls.length === 0; left -= 2000) {
        alarm.set(Date.now() + 2000);
        await vi.advanceTimersByTimeAsync(2000);
      }
    };
    return { alarm, inner, register, turnAway, runFor };
  }

  test("costs a call a minute, and one to hand it back, and delays no alarm", async () => {
    const { alarm, inner, register, runFor } = room(async () => true);
    await runFor(3_600_000);
    alarm.clear();
    await vi.advanceTimersByTimeAsync(0);
    expect(
      [register.permit, register.release, inner.set].map(({ mock }) => mock.calls.length),
    ).toEqual([60, 1, 1800]);
    expect(vi.getTimerCount()).toBe(0);
  });

  test("costs little more in a room that stops and starts all the time", async () => {
    const { alarm, inner, register } = room(async () => true);
    for (let i = 0; i < 600; i++) {
      alarm.set(Date.now() + 1);
      await vi.advanceTimersByTimeAsync(50);
      alarm.clear();
      await vi.advanceTimersByTimeAsync(50);
    }
    expect(inner.set).toHaveBeenCalledTimes(600);
    expect(register.permit.mock.calls.length + register.release.mock.calls.length).toBe(7);
  });

  test("is handed back by a room that finds at its alarm that nobody is playing", async () => {
    const { alarm, register } = room(async () => true);
    const pacer = new Pacer({ ...systemClock(Date.now), alarm, alarmMs: 2000 }, () => {});
    pacer.plan("event", { wanted: true, dueAt: Infinity });
    await vi.advanceTimersByTimeAsync(1);
    pacer.plan("alarm", { wanted: false, dueAt: Infinity });
    expect(register.release).toHaveBeenCalledOnce();
  });

  test("is handed back unused if everyone left while it was asked for", async () => {
    const { alarm, inner, register } = room(async () => true);
    alarm.set(Date.now() + 1);
    alarm.clear();
    await vi.advanceTimersByTimeAsync(0);
    expect([inner.set.mock.calls.length, register.release.mock.calls.length]).toEqual([0, 1]);
  });

  test.each([
    ["fails", () => Promise.reject(new Error("down"))],
    ["never answers", () => new Promise(() => {})],
  ])("is taken as given while the register %s, and asked for again later", async (_, down) => {
    const { inner, register, turnAway, runFor } = room(down);
    await runFor(RENEW_MS);
    expect([inner.set, register.permit, turnAway].map(({ mock }) => mock.calls.length)).toEqual([
      30, 1, 0,
    ]);
    register.permit.mockResolvedValue(false);
    await runFor(RENEW_MS);
    expect(turnAway).toHaveBeenCalledOnce();
  });

  test.each([
    [{}, /Play returns at 00:00 UTC/],
    [{ MAX_ROOMS: "0" }, /owner has paused play/],
  ])("is refused with the quota spent and %j", async (vars, reason) => {
    const spent = () =>
      Promise.reject(new Error("Exceeded allowed rows written in Durable Objects free tier."));
    const { inner, turnAway, runFor } = room(spent, vars);
    vi.setSystemTime(Date.UTC(2026, 4, 1, 21, 30));
    await runFor(2000);
    expect(turnAway.mock.calls).toEqual([[expect.stringMatching(reason)]]);
    expect(inner.set).not.toHaveBeenCalled();
  });
});

describe("MAX_SEATS", () => {
  test("caps what is offered, what may be asked for, and a room's bots", async () => {
    setVariables({ MAX_SEATS: 12 });
    const from = { vars: {} };
    const { games } = await ask("/api/games", undefined, from);
    const details = Object.fromEntries(games.map(({ id, details }) => [id, details]));
    expect(details.spacewar.galaxy).toMatchObject({ seats: 12, bots: 11, maxBots: 11 });
    expect(Object.values(details.soccer)[0].seats).toBe(10);
    const galaxy = { game: "spacewar", level: "galaxy" };
    const { error } = await ask("/api/rooms", { ...galaxy, bots: 12 }, from);
    expect(error.message).toContain("from 0 to 11");

    const { code } = await ask("/api/rooms", galaxy, from);
    const guest = await enter(code);
    await ticks(code).toBeGreaterThan(0);
    const { seats, players } = await readRoom(code);
    expect([seats, players.length]).toEqual([12, 12]);
    guest.close();
  });

  test("holds when the host changes the game, and leaves latecomers watching", async () => {
    setVariables({ MAX_SEATS: 2 });
    const code = await createRoom();
    const guests = [await enter(code), await enter(code), await enter(code)];
    guests[0].send({ type: "game", game: "spacewar", level: "galaxy" });
    await eventually(() => readRoom(code)).toMatchObject({
      level: "galaxy",
      seats: 2,
      spectators: 1,
    });
    for (const guest of guests) guest.close();
  });
});

test("a variable that goes wrong under a room that exists is named too", async () => {
  const code = await createRoom();
  setVariables({ MAX_ROOMS: "many" });
  expect((await readRoom(code)).error).toEqual({
    code: "bad-config",
    message: 'MAX_ROOMS must be a whole number from 0 to 10000, not "many".',
  });
});
