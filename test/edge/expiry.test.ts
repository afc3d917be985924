import { runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { FINAL_CLOSE_CODES } from "../../src/wire/messages.ts";
import { ask, call, enter, eventually } from "./guests.ts";

const DAY_MS = 24 * 3_600_000;
const realNow = Date.now.bind(Date);
const skipTo = (days) => vi.spyOn(Date, "now").mockImplementation(() => realNow() + days * DAY_MS);
const stub = (code) => env.ROOMS.getByName(code);
const create = async () => (await ask("/api/rooms", { game: "arena", bots: 0 })).code;
const inStorage = (code, read) => runInDurableObject(stub(code), (_, state) => read(state.storage));
const restart = (code) =>
  runInDurableObject(stub(code), (_, state) => state.abort()).catch(() => {});
/** Null while an alarm is running, as well as when there is none. */
async function alarmDay(code) {
  const at = await inStorage(code, (storage) => storage.getAlarm());
  return at && Math.abs(Math.round((at - realNow()) / DAY_MS));
}

afterEach(() => vi.restoreAllMocks());

test("a room's one alarm is its tick's while it runs, and its expiry's while it sleeps", async () => {
  const code = await create();
  expect(await alarmDay(code)).toBe(30);
  const guest = await enter(code);
  await eventually(() => alarmDay(code)).toBe(0);
  guest.close();
  await eventually(() => alarmDay(code)).toBe(30);
});

test("use puts the end off, and being looked at does not", async () => {
  const code = await create();
  skipTo(20);
  await call(`/api/rooms/${code}`);
  await (await call(`/r/${code}`)).text();
  expect([await alarmDay(code), (await ask(`/api/rooms/${code}`)).tick]).toEqual([30, 0]);
  await enter(code, { hidden: true });
  expect(await alarmDay(code)).toBe(50);
});

test.each(["setAlarm", "put"])("a failed %s of the expiry is tried again", async (write) => {
  const errors = vi.spyOn(console, "error").mockImplementation(() => {});
  const code = await create();
  skipTo(20);
  await inStorage(code, (storage) => {
    const real = storage[write].bind(storage);
    const spy = vi.spyOn(storage, write).mockImplementation((first, ...rest) => {
      if (write === "put" && !first.expiry) return real(first, ...rest);
      spy.mockRestore();
      return Promise.reject(new Error("disk I/O error"));
    });
  });
  await enter(code, { hidden: true });
  const storedDay = async () => {
    const { at } = await inStorage(code, (storage) => storage.get("expiry"));
    return Math.round((at - realNow()) / DAY_MS);
  };
  await eventually(async () => [await alarmDay(code), await storedDay()]).toEqual([50, 50]);
  expect(errors).toHaveBeenCalledWith(expect.objectContaining({ event: "storage-failed" }));
});

test("a room whose expiry was never stored is given one when its alarm rings", async () => {
  const code = await create();
  await inStorage(code, (storage) => storage.delete("expiry").then(() => storage.sync()));
  await restart(code);
  await runDurableObjectAlarm(stub(code));
  expect(await alarmDay(code)).toBe(30);
});

test("an alarm that comes early deletes nothing, starts nothing, and is set again", async () => {
  const code = await create();
  await restart(code);
  skipTo(29.99);
  expect(await runDurableObjectAlarm(stub(code))).toBe(true);
  expect([await alarmDay(code), (await ask(`/api/rooms/${code}`)).tick]).toEqual([30, 0]);
});

test.each([
  ["still in memory", false],
  ["long since put away", true],
])("after 30 days a room that is %s deletes all that it stored", async (_, putAway) => {
  const code = await create();
  const guest = await enter(code, { hidden: true });
  guest.send({ type: "say", text: "remember me" });
  await eventually(() => guest.chat).toBeDefined();
  await inStorage(code, (storage) => storage.sync());
  if (putAway) await restart(code);
  skipTo(30.01);
  expect(await runDurableObjectAlarm(stub(code))).toBe(true);
  if (!putAway) await eventually(() => guest.closedWith).toBe(FINAL_CLOSE_CODES["unknown-room"]);
  expect((await call(`/api/rooms/${code}`)).status).toBe(404);
  const left = async (storage) => [(await storage.list()).size, await storage.getAlarm()];
  expect(await inStorage(code, left)).toEqual([0, null]);
});

test("until then it keeps its chat and the host's choices through restarts", async () => {
  const code = await create();
  const host = await enter(code, { hidden: true, name: "Ann" });
  host.send({ type: "game", game: "arena", level: "courtyard", settings: { seats: 5 } });
  host.send({ type: "say", text: "see you" });
  await eventually(() => host.chat).toBeDefined();
  await inStorage(code, (storage) => storage.sync());
  await restart(code);
  expect(await ask(`/api/rooms/${code}`)).toMatchObject({
    level: "courtyard",
    seats: 5,
    players: [{ name: "Ann" }],
  });
  const { recap } = await enter(code, { hidden: true });
  expect(recap.lines).toMatchObject([{ name: "Ann", text: "see you" }]);
});
