import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import app from "../../src/index.ts";
import { api, createRoom, post, readRoom, stubOf } from "./support.ts";

async function failure(response) {
  return { status: (await response).status, ...(await (await response).json()).error };
}

test("health gives the version", async () => {
  expect(await (await api("/health")).json()).toMatchObject({
    ok: true,
    version: expect.stringMatching(/^\d+\.\d+\.\d+$/),
  });
});

test("games are listed with their levels and adjustable settings", async () => {
  const { games } = await (await api("/games")).json();
  expect(games[0]).toMatchObject({ id: "arena", name: "Arena", levels: ["classic", "courtyard"] });
  expect(games[0].settings[0]).toMatchObject({
    path: "seats",
    label: "Seats",
    min: 2,
    max: 16,
    value: 16,
  });
});

test("a new room has a code that cannot be misread, and is read in either case without starting", async () => {
  const response = await post("/rooms", {
    game: "arena",
    level: "courtyard",
    settings: { seats: 5 },
  });
  const { code, url } = await response.json();
  expect([response.status, url]).toEqual([201, `https://play.example/r/${code}`]);
  expect(code).toMatch(/^[^01258BILOSUVZa-z]{6}$/);
  expect(await readRoom(code.toLowerCase())).toMatchObject({
    code,
    game: "arena",
    level: "courtyard",
    phase: "playing",
    tick: 0,
    seats: 5,
    spectators: 0,
    players: [],
  });
});

test.each([
  ["{", 400, "bad-request", "The body must be JSON."],
  ["null", 400, "bad-request", "The body must be a JSON object."],
  [{}, 400, "bad-request", "game is missing."],
  [{ game: "chess" }, 400, "unknown-game", 'There is no game "chess"; the games are arena'],
  [
    { game: "arena", level: "constructor" },
    400,
    "unknown-level",
    "its levels are classic, courtyard",
  ],
  [{ game: "arena", lvl: "x" }, 400, "bad-request", "lvl is not a known key"],
  [{ game: "arena", bots: 16 }, 400, "bad-request", "bots must be a whole number from 0 to 15"],
  [{ game: "arena", public: "yes" }, 400, "bad-request", "public must be true or false."],
  [
    { game: "arena", settings: { seats: 1 } },
    400,
    "bad-settings",
    "settings.seats must be a whole number from 2 to 16",
  ],
  [{ game: "x".repeat(5000) }, 413, "too-large", "at most 4096 bytes"],
])(
  "a bad request to create a room is refused with its cause: %#",
  async (body, status, code, message) => {
    expect(await failure(post("/rooms", body))).toEqual({
      status,
      code,
      message: expect.stringContaining(message),
    });
  },
);

test("an unknown code is a 404, on the socket too, and stores nothing", async () => {
  for (const request of [
    api("/rooms/CCCCCC"),
    api("/rooms/CCCCCC/ws", { headers: { Upgrade: "websocket" } }),
    api("/rooms/oops"),
  ]) {
    expect(await failure(request)).toMatchObject({ status: 404, code: "unknown-room" });
  }
  const stored = await runInDurableObject(stubOf("CCCCCC"), async (_, { storage }) => [
    (await storage.list()).size,
    await storage.getAlarm(),
  ]);
  expect(stored).toEqual([0, null]);
});

test("other mistakes get the same shape of error", async () => {
  expect(await failure(api("/nothing"))).toMatchObject({ status: 404, code: "not-found" });
  expect(await failure(api(`/rooms/${await createRoom()}/ws`))).toMatchObject({ status: 426 });
});

test("the owner's variable overrides a game's config, as an object or as text", async () => {
  for (const GAME_CONFIG of [{ arena: { seats: 6 } }, '\ufeff{"arena": {"seats": 6}}\r\n']) {
    const { games } = await (await app.request("/api/games", {}, { ...env, GAME_CONFIG })).json();
    expect(games[0].details.classic.seats).toBe(6);
  }
});

test.each([
  [{ GAME_CONFIG: "{seats" }, "GAME_CONFIG is not JSON"],
  [{ GAME_CONFIG: { arnea: {} } }, "GAME_CONFIG.arnea is not a game"],
  [
    { GAME_CONFIG: { arena: { seats: 0 } } },
    "GAME_CONFIG.arena.seats must be a whole number from 2 to 16",
  ],
  [{ MAX_ROOMS: "" }, 'MAX_ROOMS must be a whole number from 0 to 10000, not "".'],
  [{ MAX_ROOMS: true }, "MAX_ROOMS must be a whole number from 0 to 10000, not true."],
  [{ MAX_ROOMS: "1,000" }, 'not "1,000".'],
  [{ MAX_SEATS: 1 }, "MAX_SEATS must be a whole number from 2 to 65535, not 1."],
  [{ MAX_SEATS: 7.5 }, "MAX_SEATS must be a whole number"],
  [
    { ALLOWED_ORIGINS: "https://a.test, b.test" },
    'such as https://example.com, or "*", not "b.test".',
  ],
  [{ ALLOWED_ORIGINS: "https://*.a.test" }, "ALLOWED_ORIGINS must be a list of origins"],
  [{ ALLOWED_ORIGINS: "https://a.test/games" }, "ALLOWED_ORIGINS must be a list of origins"],
  [{ ALARM_MS: "soon" }, "ALARM_MS must be a number from 0 to 20000"],
])("the owner's mistake %j is named", async (vars, message) => {
  const create = { method: "POST", body: '{"game":"arena"}' };
  for (const [path, init] of [["/api/rooms", create], ["/api/games"]]) {
    expect(await failure(app.request(path, init, { ...env, ...vars }))).toEqual({
      status: 500,
      code: "bad-config",
      message: expect.stringContaining(message),
    });
  }
});
