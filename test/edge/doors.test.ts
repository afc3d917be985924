// The owner's `authenticate`, `screen` and `openRoom`, in real Durable Objects.

import { abortAllDurableObjects } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { sign, verify } from "hono/jwt";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { build } from "../../dist/build.ts";
import { playerId } from "../../src/base/player-id.ts";
import { host } from "../../src/edge/host.ts";
import { games } from "../../src/games/index.ts";
import { BUDDY_PROTOCOL } from "../../src/wire/buddies.ts";
import { CLOSE_CODES } from "../../src/wire/messages.ts";
import { ask, call, eventually } from "./guests.ts";
import { createRoom, stubOf } from "./support.ts";

// Our own Worker, with whichever hooks a test puts here.
const owner = vi.hoisted(() => ({}));
vi.mock("../../src/edge/index.ts", async (original) => {
  const real = await original();
  const hooks = {
    authenticate: (caller) => owner.authenticate(caller),
    screen: (words) => owner.screen(words),
  };
  return { host: (options) => Object.assign(owner, real.host({ ...options, ...hooks })) };
});

const SECRET = "a secret for these tests";
const tokenFor = (sub, claims, secret = SECRET) => sign({ sub, ...claims }, secret, "HS256");
const bearer = async (id) => ({ headers: { Authorization: `Bearer ${await tokenFor(id)}` } });
const openRoom = (room) => owner.openRoom(env, { game: "arena", bots: 0, ...room });

beforeEach(() => {
  owner.screen = () => undefined;
  owner.authenticate = async ({ token }) => {
    if (!token) return { guest: true };
    const { sub, name } = await verify(token, SECRET, "HS256");
    return { id: sub, name };
  };
});
afterEach(() => vi.restoreAllMocks());

/** Says hello, and waits to be let in or turned away. */
async function knock(path, hello = {}, { headers, vars } = {}) {
  const from = { headers: { Upgrade: "websocket", ...headers }, vars };
  const { webSocket } = await call(`/api${path}/ws`, undefined, from);
  const seen = { send: (message) => webSocket.send(JSON.stringify(message)) };
  webSocket.accept();
  onTestFinished(() => seen.closed ?? webSocket.close(1000, ""));
  webSocket.addEventListener("message", ({ data }) => {
    if (typeof data === "string") seen[JSON.parse(data).type] = JSON.parse(data);
  });
  webSocket.addEventListener("close", ({ code }) => void Object.assign(seen, { closed: code }));
  const [key, tab] = [crypto.randomUUID(), crypto.randomUUID()];
  seen.send({ type: "hello", build: build.id, protocol: BUDDY_PROTOCOL, key, tab, ...hello });
  await eventually(() => seen.role ?? seen.contacts ?? seen.closed).toBeDefined();
  return seen;
}
const enter = (code, ...rest) => knock(`/rooms/${code}`, ...rest);

describe("authenticate", () => {
  test("takes a token of 11 kB, and its id is the same player in a room, to buddies and by name", async () => {
    const token = await tokenFor(42, { name: "Ann", pad: "x".repeat(8000) });
    const id = playerId("", { id: "42" });
    const code = await createRoom();
    expect((await enter(code, { token })).role).toMatchObject({ player: id, name: "Ann" });
    expect((await knock("/players", { token })).you.player).toBe(id);
    expect((await knock(`/players/${id}`, { token })).contacts).toBeDefined();
    const headers = { Authorization: `Bearer ${token}` };
    const naming = await ask("/api/name", { key: crypto.randomUUID(), name: "Admin" }, { headers });
    expect(naming).toEqual({ name: "Ann", named: true, account: id });
  });

  test("is given the request as the Worker saw it, and the bindings", async () => {
    const authenticate = vi.spyOn(owner, "authenticate");
    const code = await createRoom();
    await enter(code, {}, { headers: { "User-Agent": "Ours" } });
    const [[{ token, request, env }]] = authenticate.mock.calls;
    expect([token, request.url, request.headers.get("User-Agent"), "ROOMS" in env]).toEqual([
      undefined,
      `https://play.test/api/rooms/${code}/ws`,
      "Ours",
      true,
    ]);
  });

  test.each([
    ["https://play.test", "", true],
    ["https://named.test", "*, https://named.test", true],
    ["https://other.test", "*, https://named.test", false],
    ["null", "*", false],
    ["*", "*", false],
  ])("from %s, with %j allowed, has the cookies: %s", async (Origin, ALLOWED_ORIGINS, trusted) => {
    const authenticate = vi.spyOn(owner, "authenticate");
    const ambient = {
      Cookie: "id=ann",
      Authorization: "Basic ann",
      "Cf-Access-Jwt-Assertion": "ann",
    };
    const from = { headers: { Origin, ...ambient }, vars: { ALLOWED_ORIGINS } };
    await enter(await createRoom(), {}, from);
    await knock("/players", {}, from);
    await ask("/api/name", { key: crypto.randomUUID(), name: "" }, from);
    const given = authenticate.mock.calls.map(([{ request }]) =>
      Object.keys(ambient).filter((name) => request.headers.has(name)),
    );
    expect(given).toEqual(Array(3).fill(trusted ? Object.keys(ambient) : []));
  });

  test("refuses with the owner's reason, whole", async () => {
    const refuse = "Ваша подписка закончилась. ".repeat(10).trim();
    owner.authenticate = () => ({ refuse });
    const { closed, reason, welcome } = await enter(await createRoom());
    expect([closed, reason.reason, welcome]).toEqual([CLOSE_CODES.refused, refuse, undefined]);
  });

  test("that throws lets nobody in, and its log holds no token and no cookie", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const token = await tokenFor("ann", {}, "a forger's secret");
    const code = await createRoom();
    expect((await enter(code, { token })).closed).toBe(CLOSE_CODES.refused);
    owner.authenticate = ({ request }) => {
      throw new Error(`No session ${request.headers.get("Cookie").split("=")[1]}`);
    };
    await enter(code, {}, { headers: { Cookie: "session=0123456789abcdef" } });
    const log = JSON.stringify(logged.mock.calls);
    expect(log).toMatch(/authenticate-failed.*signature.*No session/);
    for (const secret of [...token.split("."), "0123456789abcdef"])
      expect(log).not.toContain(secret);
  });

  test.each([
    [undefined],
    [null],
    [true],
    ["ann"],
    [{}],
    [{ id: "" }],
    [{ id: null }],
    [{ id: "ann", refuse: "" }],
    [{ guest: "no" }],
    [{ id: "ann", profile: [] }],
  ])("that answers %j lets nobody in", async (answer) => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    owner.authenticate = () => answer;
    expect((await enter(await createRoom())).closed).toBe(CLOSE_CODES.refused);
  });

  test("that hangs lets nobody in, while others come and talk", async () => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    owner.authenticate = ({ token }) => (token ? new Promise(() => {}) : { guest: true });
    const code = await createRoom();
    const order = [];
    const hanging = enter(code, { token: "slow" }).then(({ closed }) => order.push(closed));
    const bob = await enter(code);
    bob.send({ type: "say", text: "hello" });
    await eventually(() => bob.chat).toBeDefined();
    order.push("talked");
    await hanging;
    expect(order).toEqual(["talked", CLOSE_CODES.refused]);
  });
});

describe("screen", () => {
  test("sees a room's chat with its code, and names asked for over HTTP", async () => {
    owner.screen = vi.fn(({ text }) =>
      text === "spam" ? { refuse: "No spam." } : text.toUpperCase(),
    );
    const code = await createRoom();
    const ann = await enter(code, { token: await tokenFor("ann") });
    ann.send({ type: "say", text: "hello" });
    await eventually(() => JSON.stringify(ann.chat)).toContain("HELLO");
    expect(owner.screen.mock.calls).toMatchObject([[{ kind: "chat", player: "ann", room: code }]]);
    const name = (name) => ask("/api/name", { key: crypto.randomUUID(), name });
    expect([await name("bob"), await name("spam")]).toMatchObject([
      { name: "BOB" },
      { error: { message: "No spam." } },
    ]);
  });

  test.each([
    ["throws", () => Promise.reject(new Error("Down."))],
    ["hangs", () => new Promise(() => {})],
    ["answers false", () => false],
  ])("that %s lets nothing through, and says so", async (_, screen) => {
    vi.spyOn(console, "error").mockImplementation(() => {});
    const ann = await enter(await createRoom());
    owner.screen = screen;
    ann.send({ type: "say", text: "hello", n: 1 });
    await eventually(() => ann.refused?.message).toMatch(/could not be checked/);
    expect(ann.chat).toBeUndefined();
  });
});

describe("openRoom", () => {
  test("makes one room for a key, however many ask at once, and finds it after a restart", async () => {
    const key = crypto.randomUUID();
    const opened = await Promise.all(Array.from({ length: 8 }, () => openRoom({ key })));
    const { code } = opened[0];
    expect(opened.map((it) => it.code)).toEqual(Array(8).fill(code));
    expect(opened.filter(({ created }) => created)).toHaveLength(1);
    await abortAllDurableObjects();
    expect(await openRoom({ key, game: "soccer" })).toEqual({ code, created: false });
    expect((await ask(`/api/rooms/${code}`)).game).toBe("arena");
    expect((await openRoom({ key: `${key} ` })).code).not.toBe(code);
  });

  test("does not take a stranger's room that has the key's code for its own", async () => {
    const key = crypto.randomUUID();
    const asked = [];
    const ROOMS = {
      idFromName: (name) => env.ROOMS.idFromName(name),
      getByName(code) {
        asked.push(code);
        throw new Error("Only looking.");
      },
    };
    await expect(owner.openRoom({ ...env, ROOMS }, { game: "arena", key })).rejects.toThrow();
    await stubOf(asked[0]).create(asked[0], { game: "soccer", public: false });
    const { code } = await openRoom({ key });
    expect(code).not.toBe(asked[0]);
    expect(await openRoom({ key })).toEqual({ code, created: false });
  });

  test("with players guards the door, the status and the preview, through a restart", async () => {
    const key = crypto.randomUUID();
    const { code } = await openRoom({ key, players: ["ann", "bob"] });
    await abortAllDurableObjects();
    const status = async (from) => (await call(`/api/rooms/${code}`, undefined, from)).status;
    expect([await status(), await status(await bearer("eve"))]).toEqual([403, 403]);
    const seen = await ask(`/api/rooms/${code}`, undefined, await bearer("ann"));
    expect([seen.game, JSON.stringify(seen).includes("bob")]).toEqual(["arena", false]);
    expect(await (await call(`/r/${code}`)).text()).not.toContain("Arena");
    expect((await enter(code, { token: await tokenFor("eve") })).closed).toBe(CLOSE_CODES.refused);

    const bob = await enter(code, { token: await tokenFor("bob") });
    await openRoom({ key, players: ["ann", "eve"] });
    await eventually(() => bob.closed).toBe(CLOSE_CODES.refused);
    expect((await enter(code, { token: await tokenFor("eve") })).role.locked).toBe(true);
  });

  test.each([{ data: { stake: 1 } }, { players: ["eve"] }, { key: "final" }, { locked: true }])(
    "is the only way to give a room %j",
    async (forged) => {
      expect((await call("/api/rooms", { game: "arena", ...forged })).status).toBe(400);
    },
  );

  test.each([
    [{ game: "chess" }, /chess/],
    [{ key: "" }, /key must be text of 1 to 256/],
    [{ players: "ann" }, /players must be a list/],
    [{ players: ["ann"], public: true }, /cannot be public/],
    [{ data: { big: "x".repeat(16_000) } }, /data may be at most 16000/],
    [{ player: ["ann"] }, /player/],
  ])("names what is wrong with case %#", async (room, message) => {
    await expect(openRoom(room)).rejects.toThrow(message);
  });

  test("takes no players where nobody can sign in", async () => {
    const opening = host({ games, build }).openRoom(env, { game: "arena", players: ["ann"] });
    await expect(opening).rejects.toThrow("players needs authenticate");
  });
});
