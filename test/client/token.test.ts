import { afterEach, describe, expect, test, vi } from "vitest";
import { Client } from "../../src/client/client.ts";
import { lobby } from "../../src/client/index.ts";
import { BUILD } from "../../src/testing/server.ts";
import { VirtualRoom } from "../../src/testing/virtual-room.ts";
import { MAX_TOKEN_LENGTH } from "../../src/wire/messages.ts";
import { drift } from "../support/lobby-games.ts";

afterEach(() => vi.unstubAllGlobals());

/** A client in a room whose owner takes any token as an id, unless `decide` says otherwise. */
function signIn(token, decide = (id) => (id ? { account: { id } } : {})) {
  const room = new VirtualRoom(drift);
  const { clock } = room;
  const seen = [];
  const identify = (given) => {
    seen.push(given);
    return decide(given);
  };
  const dial = vi.fn(room.server.dial({}, identify));
  const [key, tab] = ["k".repeat(16), "t".repeat(16)];
  const client = new Client({
    dial,
    clock,
    random: () => 0.5,
    build: BUILD,
    key,
    tab,
    token,
    game: () => drift,
  });
  /** Lets promises settle as time passes. */
  const run = async (ms) => {
    for (let spent = 0; spent < ms; spent += 50) {
      await new Promise(setImmediate);
      room.run(50);
    }
  };
  return { room, client, seen, dial, run };
}

test.for([
  ["a string", "abc", "abc"],
  ["one read from a file", "\ufeffabc\r\n", "abc"],
  ["the longest", "x".repeat(MAX_TOKEN_LENGTH), "x".repeat(MAX_TOKEN_LENGTH)],
  ["a function", () => "abc", "abc"],
  ["an async function", async () => "abc", "abc"],
  ["a function that gives none", async () => null, undefined],
  ["none", undefined, undefined],
])("the owner is given %s", async ([, token, given]) => {
  const { client, seen, run } = signIn(token, () => ({}));
  await run(500);
  expect([client.status.state, seen]).toEqual(["playing", [given]]);
});

test("a function is asked afresh for each dial", async () => {
  let asked = 0;
  const { room, client, seen, run } = signIn(
    async () => `token ${++asked}`,
    () => ({ account: { id: "ann" } }),
  );
  await run(500);
  room.restart();
  await run(1000);
  expect([client.status.state, seen]).toEqual(["playing", ["token 1", "token 2"]]);
});

test.for([
  [
    "throws",
    () => {
      throw new Error("No session");
    },
    "Signing in failed: No session.",
  ],
  ["rejects", () => Promise.reject("offline"), "Signing in failed: offline."],
  ["hangs", () => new Promise(() => {}), "Signing in failed: no token came within 10 s."],
])(
  "while a function %s nobody comes back as a guest, and then the player does",
  async ([, fail, reason]) => {
    let token = () => "ann";
    const { room, client, seen, run } = signIn(() => token());
    await run(500);
    const { player } = client.role;
    token = fail;
    room.restart();
    await run(11_000);
    expect(client.status).toMatchObject({ state: "reconnecting", reason });
    token = () => "ann";
    await run(12_000);
    expect([client.status, client.role.player]).toEqual([{ state: "playing" }, player]);
    expect(seen).toEqual(["ann", "ann"]);
  },
);

test("a token that comes after the client has closed opens no socket", async () => {
  const { client, dial, run } = signIn(async () => "ann");
  client.close();
  await run(500);
  expect(dial).not.toHaveBeenCalled();
});

test.for([
  [{ jwt: "secret" }, "A token must be a string, and this is of type object."],
  [async () => 7, "A token must be a string, and this is of type number."],
  ["s".repeat(12_001), "A token may have at most 12000 characters, and this has 12001."],
])("what cannot be a token ends the client, and is not quoted: %#", async ([token, reason]) => {
  const { client, dial, run } = signIn(token);
  await run(500);
  expect(client.status).toEqual({ state: "ended", why: "refused", reason });
  expect(dial).not.toHaveBeenCalled();
});

describe("over HTTP", () => {
  function serve() {
    const calls = [];
    vi.stubGlobal("fetch", async (url, init) => {
      calls.push({ url, ...init });
      return Response.json({ code: "CDFGHJ" });
    });
    return calls;
  }

  test("each call as a player has a fresh token, in its header alone", async () => {
    const calls = serve();
    let asked = 0;
    const server = lobby("play.example/sub/", { token: async () => `secret${++asked}` });
    await server.room("cdfghj");
    await server.name("Ann");
    await server.create({ game: "drift" });
    await server.replays("CDFGHJ");
    const { url } = await server.quickPlay({ game: "drift" });
    expect(url).toBe("https://play.example/sub/r/CDFGHJ");
    expect(calls.map(({ headers }) => headers.Authorization)).toEqual(
      [1, 2, 3, 4, 5].map((n) => `Bearer secret${n}`),
    );
    expect(JSON.stringify(calls.map(({ headers, ...rest }) => rest))).not.toContain("secret");
    expect(calls.some(({ credentials }) => credentials)).toBe(false);
  });

  test.for([
    [() => Promise.reject(new Error("No session")), "no-token"],
    ["secret\nsecret", "refused"],
    ["secret😀", "refused"],
  ])("no call is made with a token that fails, or fits no header: %#", async ([token, code]) => {
    const calls = serve();
    const error = await lobby("play.example", { token })
      .name()
      .catch((error) => error);
    expect([error.code, calls]).toEqual([code, []]);
    expect(error.message).not.toContain("secret");
  });
});
