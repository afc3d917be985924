import { env } from "cloudflare:workers";
import { afterEach, describe, expect, test, vi } from "vitest";
import { randomCode } from "../../src/base/room-code.ts";
import { MAX_BODY_BYTES } from "../../src/edge/http/body.ts";
import { Recent } from "../../src/edge/http/recent.ts";
import { READ_BURST, READ_EVERY_MS } from "../../src/edge/http/statuses.ts";
import app from "../../src/index.ts";
import { quotaMessage } from "../../src/wire/quota.ts";
import { ask, call } from "./guests.ts";

const UPGRADE = { Upgrade: "websocket" };
const ARENA = { game: "arena", bots: 0 };
const PLAYER_SOCKET = `/api/players/${"a".repeat(24)}/ws`;

const create = async () => (await ask("/api/rooms", ARENA)).code;
const from = (address, headers, vars = {}) => ({
  vars,
  headers: { "CF-Connecting-IP": address, ...headers },
});

async function statusOf(...args) {
  const { status, webSocket } = await call(...args);
  webSocket?.accept();
  webSocket?.close(1000, "");
  return status;
}

/** The local rate limiter starts again with each minute, so one may be crossed once. */
async function untilRefused(limit, attempt) {
  for (let allowed = 0; allowed <= 2 * limit; allowed++) {
    if ((await attempt(allowed)) === 429) return allowed;
  }
  return Infinity;
}

/** Stands in for a rate limiter in which the minute never ends. */
function limiter(limit) {
  const counts = new Map();
  return {
    counts,
    async limit({ key }) {
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return { success: counts.get(key) <= limit };
    },
  };
}

/** Stands in for every object of a class. */
const objects = (answer) => ({ getByName: () => new Proxy({}, { get: () => answer }) });

afterEach(() => vi.restoreAllMocks());

describe("one address", () => {
  test.each(
    [
      ["new rooms", 90, "/api/rooms", ARENA],
      ["codes", 180, () => `/api/rooms/${randomCode()}`],
      ["names", 1200, "/api/name", { key: "k" }],
    ].map(([what, limit, path, body]) => ({ what, limit, path, body })),
  )("is allowed $limit $what a minute by wrangler.toml", async ({ limit, path, body }) => {
    const caller = from("192.0.2.1", {}, { ROOMS: objects(async () => true) });
    const allowed = await untilRefused(limit, () => statusOf(path.call?.() ?? path, body, caller));
    expect(allowed).toBeGreaterThanOrEqual(limit);
    expect(allowed).toBeLessThanOrEqual(2 * limit);
  });

  test.each([
    ["new rooms", "ROOM_RATE", "/api/rooms", ARENA, {}],
    ["requests for quick play", "ROOM_RATE", "/api/quick", { game: "arena" }, {}],
    ["requests for the public rooms", "CALL_RATE", "/api/rooms", undefined, {}],
    ["requests for a name", "CALL_RATE", "/api/name", { key: "k" }, {}],
    ["requests about rooms", "CALL_RATE", "/api/rooms/FFFFFF", undefined, {}],
    ["connections to rooms", "CALL_RATE", "/api/rooms/CCCCCC/ws", undefined, UPGRADE],
    ["connections to buddies", "CALL_RATE", "/api/players/ws", undefined, UPGRADE],
    ["connections to buddies", "CALL_RATE", PLAYER_SOCKET, undefined, UPGRADE],
  ])(
    "is refused too many %s with the cause, and no object is called",
    async (what, binding, path, body, headers) => {
      const called = vi.fn();
      const untouched = {
        ROOMS: objects(called),
        DIRECTORY: objects(called),
        PLAYERS: objects(called),
      };
      const response = await call(
        path,
        body,
        from("192.0.2.2", headers, { [binding]: limiter(0), ...untouched }),
      );
      expect([response.status, response.headers.get("Retry-After")]).toEqual([429, "60"]);
      expect((await response.json()).error).toEqual({
        code: "too-many",
        message: `Too many ${what} have come from your network. Try again in a minute.`,
      });
      expect(called).not.toHaveBeenCalled();
    },
  );

  test("that has guessed too much cannot tell a real code from a wrong one, but keeps its own room", async () => {
    const [own, secret] = [await create(), await create()];
    const vars = { CODE_RATE: limiter(4) };
    const probe = async (code, address = "192.0.2.3") => [
      await statusOf(`/api/rooms/${code}`, undefined, from(address, {}, vars)),
      await statusOf(`/api/rooms/${code}/ws`, undefined, from(address, UPGRADE, vars)),
      (await (await call(`/r/${code}`, undefined, from(address, {}, vars))).text()).includes(
        "og:title",
      ),
    ];
    expect(await probe(own)).toEqual([200, 101, true]);
    const burst = Array.from({ length: 20 }, () =>
      statusOf(`/api/rooms/${randomCode()}`, undefined, from("192.0.2.3", {}, vars)),
    );
    expect((await Promise.all(burst)).filter((status) => status === 404)).toHaveLength(3);

    expect(await probe(secret)).toEqual([429, 429, false]);
    expect(await probe("CCCCCC")).toEqual([429, 429, false]);
    expect(await probe(own)).toEqual([200, 101, true]);
    expect(await probe(secret, "192.0.2.4")).toEqual([200, 101, true]);
  });

  test.each([
    ["2001:db8:0:1::5", "2001:0DB8:0000:0001:aaaa:bbbb:cccc:dddd", 429],
    ["2001:db8::1", "2001:db8::ffff:1:2:3", 429],
    ["2001:db8:0:1::5", "2001:db8:0:2::5", 200],
    ["192.0.2.5", "::ffff:192.0.2.5", 429],
    ["::ffff:192.0.2.5", "::ffff:192.0.2.6", 200],
    ["127.0.0.1", "127.0.0.1", 200],
    ["::1", "::1", 200],
    ["::ffff:127.0.0.1", "::ffff:127.0.0.1", 200],
  ])(
    "is an IPv4 address or a /64, and never loopback: after %s, %s gets %i",
    async (first, second, status) => {
      const vars = { CALL_RATE: limiter(1) };
      expect(await statusOf("/api/name", { key: "k" }, from(first, {}, vars))).toBe(200);
      expect(await statusOf("/api/name", { key: "k" }, from(second, {}, vars))).toBe(status);
    },
  );

  test("lets thirty people each open the lobby, make a room and play", async () => {
    const school = from("192.0.2.30");
    const person = async (_, i) => {
      const statuses = [
        await statusOf("/api/name", { key: `key-${i}` }, school),
        await statusOf("/api/rooms", undefined, school),
        await statusOf("/api/players/ws", undefined, from("192.0.2.30", UPGRADE)),
      ];
      const made = await ask("/api/rooms", ARENA, school);
      const { code } = await ask("/api/quick", { game: "arena" }, school);
      statuses.push(await statusOf(`/api/rooms/${made.code}`, undefined, school));
      statuses.push(
        await statusOf(`/api/rooms/${code}/ws`, undefined, from("192.0.2.30", UPGRADE)),
      );
      return statuses;
    };
    const all = await Promise.all(Array.from({ length: 30 }, person));
    expect(all).toEqual(Array(30).fill([200, 200, 101, 200, 101]));
  });

  test("that reads one room too often gets the latest answer, and no preview", async () => {
    const code = await create();
    const caller = from("192.0.2.9", {}, { CALL_RATE: limiter(1) });
    const first = await ask(`/api/rooms/${code}`, undefined, caller);
    const called = vi.fn();
    caller.vars.ROOMS = objects(called);
    expect(await ask(`/api/rooms/${code}`, undefined, caller)).toEqual({ ...first, game: "arena" });
    expect(await (await call(`/r/${code}`, undefined, caller)).text()).not.toContain("og:title");
    expect(called).not.toHaveBeenCalled();
  });

  test("is let through when the limiter fails or has been removed", async () => {
    for (const ROOM_RATE of [{ limit: () => Promise.reject(new Error("down")) }, undefined]) {
      expect(await statusOf("/api/rooms", ARENA, from("192.0.2.7", {}, { ROOM_RATE }))).toBe(201);
    }
  });

  test("cannot make the Worker remember without bound", () => {
    const recent = new Recent(2);
    for (const key of ["a", "b", "a", "c"]) recent.set(key, key);
    expect(["a", "b", "c"].map((key) => recent.get(key))).toEqual(["a", undefined, "c"]);
  });
});

test("1,000 status reads in a second are all answered, and few reach the room or the limiter", async () => {
  let now = Date.now();
  vi.spyOn(Date, "now").mockImplementation(() => now);
  const start = now;
  const read = vi.fn(async () => ({ tick: now - start }));
  const vars = { ROOMS: objects(read), CODE_RATE: limiter(1) };
  const path = `/api/rooms/${randomCode()}`;
  for (; now < start + 1000; now++) {
    const { tick } = await ask(path, undefined, from("192.0.2.8", {}, vars));
    expect(now - start - tick).toBeLessThan(READ_EVERY_MS);
  }
  expect(read.mock.calls.length).toBeLessThanOrEqual(READ_BURST + 1000 / READ_EVERY_MS);
  expect([...vars.CODE_RATE.counts.values()]).toEqual([1]);
});

describe("a request from a page", () => {
  test.each([
    [undefined, "", true],
    ["https://play.test", "", true],
    ["https://other.test", "", false],
    ["http://play.test", "", false],
    ["https://play.test:8443", "", false],
    ["https://play.test.other.test", "", false],
    ["null", "", false],
    ["https://other.test", "https://a.test, HTTPS://Other.test:443/", true],
    ["https://other.test", ["https://a.test", "https://other.test"], true],
    ["https://sub.other.test", "https://other.test", false],
    ["https://other.test", "*", true],
  ])("at %s, with ALLOWED_ORIGINS %j, is let in: %s", async (Origin, ALLOWED_ORIGINS, allowed) => {
    const vars = { ALLOWED_ORIGINS };
    const headers = Origin ? { Origin } : {};
    for (const path of [`/api/rooms/${await create()}/ws`, "/api/players/ws", PLAYER_SOCKET]) {
      expect(await statusOf(path, undefined, { vars, headers: { ...headers, ...UPGRADE } })).toBe(
        allowed ? 101 : 403,
      );
    }
    const { error } = await ask("/api/rooms", ARENA, { vars, headers });
    expect(error?.code).toBe(allowed ? undefined : "foreign-origin");
  });
});

test("the API's answers, refusals included, are never cached, sniffed or run", async () => {
  for (const path of ["/api/health", "/api/rooms/oops", "/api/nothing", "/assets/gone.js"]) {
    expect(Object.fromEntries((await call(path)).headers)).toMatchObject({
      "cache-control": "no-store",
      "content-security-policy": expect.stringContaining("default-src 'none'"),
      "content-type": "application/json",
      "x-content-type-options": "nosniff",
    });
  }
});

describe("with the objects' quota spent", () => {
  const spent = objects(() =>
    Promise.reject(new Error("Exceeded allowed volume of requests in Durable Objects free tier.")),
  );
  const vars = { ROOMS: spent, DIRECTORY: spent, PLAYERS: spent };
  const WHEN = /Play returns at 00:00 UTC, in \d/;

  test.each([
    ["/api/rooms", ARENA],
    ["/api/quick", { game: "arena" }],
    ["/api/rooms", undefined],
    ["/api/rooms/DDDDDD", undefined],
  ])("%s with %j says when play returns", async (path, body) => {
    vi.spyOn(Date, "now").mockReturnValue(Date.UTC(2026, 4, 1, 21, 30));
    const response = await call(path, body, { vars });
    expect([response.status, response.headers.get("Retry-After")]).toEqual([503, "9000"]);
    expect((await response.json()).error).toEqual({
      code: "over-quota",
      message:
        "This server has used up today's allowance. Play returns at 00:00 UTC, in 2 h 30 min.",
    });
  });

  test.each(["/api/rooms/DDDDDD/ws", PLAYER_SOCKET])(
    "%s closes for good, and says the same",
    async (path) => {
      vi.spyOn(Date, "now").mockReturnValue(Date.UTC(2026, 4, 1, 21, 30));
      const { webSocket } = await call(path, undefined, { vars, headers: UPGRADE });
      const closed = new Promise((resolve) => webSocket.addEventListener("close", resolve));
      webSocket.accept();
      const { code, reason } = await closed;
      expect([code, reason]).toEqual([4008, expect.stringMatching(WHEN)]);
    },
  );

  test.each([0, 14])("%i minutes after midnight it promises no day's wait", async (minute) => {
    vi.spyOn(Date, "now").mockReturnValue(Date.UTC(2026, 4, 1, 0, minute, 5));
    const response = await call("/api/rooms", ARENA, { vars });
    expect(response.headers.get("Retry-After")).toBe("60");
    expect((await response.json()).error.message).toContain("in a few minutes");
  });

  test("a room's link is still the page", async () => {
    expect(await (await call("/r/DDDDDD", undefined, { vars })).text()).toContain('<div id="app">');
  });

  test.each([
    [0, 15, 0, "23 h 45 min."],
    [23, 0, 0, "1 h."],
    [23, 59, 59, "1 min."],
  ])("the wait at %i:%i:%i is %s", (hour, minute, second, wait) => {
    expect(quotaMessage(Date.UTC(2026, 4, 1, hour, minute, second)).split(", in ")[1]).toBe(wait);
  });
});

test("a paid plan's spending limit is not said to end at midnight", async () => {
  const capped = new Error("Exceeded the account's spending cap for Durable Objects.");
  const response = await call("/api/rooms", ARENA, {
    vars: { ROOMS: objects(() => Promise.reject(capped)) },
  });
  expect([response.status, response.headers.get("Retry-After")]).toEqual([503, null]);
  expect((await response.json()).error).toEqual({
    code: "over-quota",
    message: expect.stringContaining("spending limit"),
  });
});

describe("a request body", () => {
  const post = (path, body) => app.request(path, { method: "POST", body }, env);

  test("may be as long as the limit and no longer", async () => {
    const padded = (bytes) => '{"key": "k"}'.padEnd(bytes);
    expect((await post("/api/name", padded(MAX_BODY_BYTES))).status).toBe(200);
    expect((await post("/api/name", padded(MAX_BODY_BYTES + 1))).status).toBe(413);
  });

  test.each(["/api/rooms", "/api/quick", "/api/name"])(
    "that never ends is cut off by %s",
    async (path) => {
      let pulled = 0;
      const endless = new ReadableStream({
        pull(controller) {
          pulled += 1024;
          if (pulled > 1e6) controller.close();
          else controller.enqueue(new Uint8Array(1024));
        },
      });
      expect((await post(path, endless)).status).toBe(413);
      expect(pulled).toBeLessThan(3 * MAX_BODY_BYTES);
    },
  );
});
