import { reset, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { PROMISE_MS, STALE_MS } from "../../src/edge/directory/public-rooms.ts";
import { DirectoryReports } from "../../src/edge/room/reports.ts";
import { arena } from "../../src/games/arena/index.ts";
import { ask, call, enter, eventually } from "./guests.ts";

const directory = () => env.DIRECTORY.getByName("arena");
const listed = async () => (await ask("/api/rooms?game=arena")).rooms;
const quick = async (from) => (await ask("/api/quick", { game: "arena" }, from)).code;
const open = async (seats, from) =>
  (await ask("/api/rooms", { game: "arena", public: true, bots: 0, settings: { seats } }, from))
    .code;
// Hidden, so that they hold a seat without a heartbeat, and without the cost of a tick.
const sit = (code) => enter(code, { hidden: true });

function skip(ms) {
  const now = Date.now.bind(Date);
  vi.spyOn(Date, "now").mockImplementation(() => now() + ms);
}

afterEach(async () => {
  vi.restoreAllMocks();
  await reset();
});

describe("quick play", () => {
  test("seats 100 who come at once for a 10-seat game in at most 11 rooms, overfilling none", async () => {
    const play = async () => {
      const { code } = await ask("/api/quick", { game: "soccer" });
      return { code, guest: await enter(code) };
    };
    const players = await Promise.all(Array.from({ length: 100 }, play));
    const codes = new Set(players.map(({ code }) => code));
    const rooms = await Promise.all([...codes].map((code) => ask(`/api/rooms/${code}`)));
    const humans = rooms.map(({ players }) => players.filter(({ bot }) => !bot).length);
    for (const { guest } of players) guest.close();
    expect(codes.size).toBeLessThanOrEqual(11);
    expect(humans.reduce((sum, count) => sum + count)).toBe(100);
    expect(rooms.map(({ seats, spectators }) => [seats, spectators])).toEqual(
      rooms.map(() => [10, 0]),
    );
  });

  test("answers a rush over HTTP with as few rooms as hold it", async () => {
    const answers = await Promise.all(
      Array.from({ length: 40 }, () => ask("/api/quick", { game: "arena" })),
    );
    const sizes = Object.values(Object.groupBy(answers, ({ code }) => code)).map((it) => it.length);
    expect(sizes.sort((a, b) => a - b)).toEqual([8, 16, 16]);
    expect(answers[0].url).toBe(`https://play.test/r/${answers[0].code}`);
  });

  test("makes one room for one request, even if the game has no seat for a human", async () => {
    vi.spyOn(arena, "room").mockReturnValue({ seats: 4, humans: 0 });
    const code = await quick();
    expect(await listed()).toMatchObject([{ code, seats: 0 }]);
  });

  test("makes one room for one request, even if it opens on another level", async () => {
    const code = await directory().quick({ game: "arena", level: "gone", public: true });
    expect(await listed()).toMatchObject([{ code, level: "classic" }]);
  });

  test("takes the fullest room with a seat, on the level asked for", async () => {
    const [quiet, busy, full] = [await open(4), await open(4), await open(3)];
    await Promise.all([quiet, busy, busy, full, full, full].map(sit));
    await eventually(async () => (await listed()).map(({ players }) => players)).toEqual([2, 1, 3]);
    expect([await quick(), await quick(), await quick()]).toEqual([busy, busy, quiet]);
    const { code } = await ask("/api/quick", { game: "arena", level: "courtyard" });
    expect((await ask(`/api/rooms/${code}`)).level).toBe("courtyard");
  });

  test("prefers the player's continent to a fuller room, but not to playing alone", async () => {
    const from = (continent) => ({ cf: { continent } });
    const [europe, asia] = [await open(8, from("EU")), await open(8, from("AS"))];
    await Promise.all([europe, europe, europe, asia].map(sit));
    await eventually(async () => (await listed()).map(({ players }) => players)).toEqual([3, 1]);
    expect([await quick(from("AS")), await quick(from("SA"))]).toEqual([asia, europe]);
  });

  test("tells the coasts of America apart, and takes the nearer for want of its own", async () => {
    const from = (latitude, longitude) => ({ cf: { continent: "NA", latitude, longitude } });
    const [seattle, boston] = [from("47.6", "-122.3"), from("42.4", "-71.1")];
    const [west, east] = [await open(8, seattle), await open(8, boston)];
    await Promise.all([east, east, west].map(sit));
    await eventually(async () => (await listed()).map(({ players }) => players)).toEqual([2, 1]);
    const tokyo = from("35.7", "139.7");
    expect([await quick(seattle), await quick(boston), await quick(tokyo)]).toEqual([
      west,
      east,
      west,
    ]);
  });

  test.each([
    ["Los Angeles", "34.1", "-118.2", "wnam"],
    ["Honolulu", "21.3", "-157.9", "wnam"],
    ["Miami", "25.8", "-80.2", "enam"],
    ["Madrid", "40.4", "-3.7", "weur"],
    ["Kyiv", "50.5", "30.5", "eeur"],
    ["Dubai", "25.2", "55.3", "me"],
    ["Delhi", "28.6", "77.2", "apac"],
    ["Tokyo", "35.7", "139.7", "apac-ne"],
    ["Jakarta", "-6.2", "106.8", "apac-se"],
    ["Apia", "-13.8", "-171.8", "oc"],
    ["somewhere in South America", undefined, undefined, "sam"],
  ])("hints where a room for %s belongs", async (_, latitude, longitude, locationHint) => {
    const stubs = vi.spyOn(Object.getPrototypeOf(env.ROOMS), "getByName");
    const code = await quick({ cf: { continent: "SA", latitude, longitude } });
    expect(stubs).toHaveBeenCalledWith(code, { locationHint });
  });

  test("goes by the continent of an entry that version 0.1 stored", async () => {
    const listing = { level: "classic", phase: "playing", seats: 8, open: true };
    await runInDurableObject(directory(), async (_, state) => {
      for (const [code, continent, players] of [
        ["CCCCCC", "EU", 1],
        ["DDDDDD", "AS", 5],
      ]) {
        const entry = { version: 1, continent, reportedAt: Date.now(), promises: [] };
        state.storage.kv.put(code, { ...entry, listing: { ...listing, players } });
      }
      await state.storage.sync();
      state.abort();
    }).catch(() => {});
    expect(await quick({ cf: { latitude: "51.5", longitude: "0" } })).toBe("CCCCCC");
  });

  test("is never called back by a room that it makes", async () => {
    const reports = vi.spyOn(DirectoryReports.prototype, "send");
    const code = await quick();
    expect((await listed()).map((room) => room.code)).toEqual([code]);
    expect(reports).not.toHaveBeenCalled();
    await open(4);
    expect(reports).toHaveBeenCalledOnce();
  });

  test("counts one who has arrived only once, and gives away the seat of one who never does", async () => {
    const code = await open(2);
    await sit(await quick());
    await eventually(async () => (await listed())[0].players).toBe(1);
    expect(await quick()).toBe(code);
    expect((await listed())[0].open).toBe(false);
    skip(PROMISE_MS);
    expect(await quick()).toBe(code);
  });

  test("passes over a room that the player asks to avoid", async () => {
    const avoided = await open(4);
    const { code } = await ask("/api/quick", { game: "arena", avoid: [avoided] });
    expect((await listed()).map((room) => room.code).sort()).toEqual([avoided, code].sort());
  });

  test.each([
    [{ game: "chess" }, "unknown-game"],
    [{ game: "arena", level: "moon" }, "unknown-level"],
    [{ game: "arena", bots: 1 }, "bad-request"],
  ])("refuses %j", async (body, code) => {
    const response = await call("/api/quick", body);
    expect([response.status, (await response.json()).error.code]).toEqual([400, code]);
  });
});

describe("the list", () => {
  test("follows a public room until its last player goes, and never has a private one", async () => {
    await sit((await ask("/api/rooms", { game: "arena" })).code);
    const code = await open(4);
    const guest = await sit(code);
    const room = {
      code,
      game: "arena",
      level: "classic",
      phase: "playing",
      players: 1,
      seats: 4,
      open: true,
    };
    await eventually(listed).toEqual([room]);
    expect(await ask("/api/rooms")).toEqual({ rooms: [room] });
    guest.send({ type: "game", game: "arena", level: "courtyard" });
    await eventually(listed).toEqual([{ ...room, level: "courtyard" }]);
    guest.send({ type: "leave" });
    await eventually(listed).toEqual([]);
  });

  test("drops a room that has gone quiet, and then stores nothing", async () => {
    await open(4);
    skip(STALE_MS);
    expect(await listed()).toEqual([]);
    expect(await runDurableObjectAlarm(directory())).toBe(true);
    const left = (_, { storage }) => Promise.all([[...storage.kv.list()], storage.getAlarm()]);
    expect(await runInDurableObject(directory(), left)).toEqual([[], null]);
  });

  test("outlasts the directory's memory", async () => {
    const code = await open(4);
    await runInDurableObject(directory(), (_, state) => state.abort()).catch(() => {});
    expect(await quick()).toBe(code);
  });

  test("names an unknown game", async () => {
    expect((await ask("/api/rooms?game=chess")).error.code).toBe("unknown-game");
  });
});

test("with the directory down, links, running rooms and even quick play work", async () => {
  const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
  // Rooms and the Worker get their stubs from the same class of namespace.
  const namespace = Object.getPrototypeOf(env.DIRECTORY);
  const { getByName } = namespace;
  const down = () => Promise.reject(new Error("down"));
  vi.spyOn(namespace, "getByName").mockImplementation(function (name, ...rest) {
    if (/^[a-z]/.test(name)) return { report: down, list: down, quick: down };
    return getByName.call(this, name, ...rest);
  });
  for (const code of [await open(4), await quick()]) {
    const guest = await enter(code);
    await eventually(async () => (await ask(`/api/rooms/${code}`)).tick).toBeGreaterThan(10);
    guest.close();
  }
  const response = await call("/api/rooms?game=arena");
  expect([response.status, (await response.json()).error.code]).toEqual([503, "directory-down"]);
  expect(warnings).toHaveBeenCalledWith(expect.objectContaining({ event: "report-failed" }));
});
