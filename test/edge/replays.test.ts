// Replays in real Durable Objects: from a match to its link, and the ledger behind them.

import { abortAllDurableObjects, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { ROW_BYTES } from "../../src/edge/replay/file.ts";
import { LEDGER, OVERHEAD_BYTES } from "../../src/edge/replay/ledger.ts";
import { MAX_REPLAY_BYTES } from "../../src/edge/replay/object.ts";
import { games } from "../../src/games/index.ts";
import { readReplay } from "../../src/replay/reader.ts";
import { Random } from "../../src/sim/maths/random.ts";
import { nim } from "../support/nim.ts";
import { sprint } from "../support/sprint.ts";
import { ask, call, enter, eventually } from "./guests.ts";
import { connect, createRoom, stubOf } from "./support.ts";

// Our own Worker, in which a token is its bearer's id.
const owner = vi.hoisted(() => ({}));
vi.mock("../../src/edge/index.ts", async (original) => {
  const real = await original();
  const hooks = {
    authenticate: ({ token }) => (token ? { id: token } : { guest: true }),
    onFinish: (result) => owner.onFinish(result),
  };
  return { host: (options) => Object.assign(owner, real.host({ ...options, ...hooks })) };
});

const DAY_MS = 24 * 3_600_000;
const realNow = Date.now.bind(Date);
const skipTo = (days) => vi.spyOn(Date, "now").mockImplementation(() => realNow() + days * DAY_MS);
const stub = (id) => env.REPLAYS.getByName(id);
const inStorage = (id, read) => runInDurableObject(stub(id), (_, it) => read(it.storage));
const rowsOf = (id) => inStorage(id, (it) => [...it.kv.list()].length);
const listOf = async (code, from) => (await ask(`/api/rooms/${code}/replays`, null, from)).replays;
const statusOf = async (path, from) => (await call(path, null, from)).status;
const as = (id) => ({ headers: { Authorization: `Bearer ${id}` } });
const fileOf = async (id) => (await call(`/api/replays/${id}/data`)).bytes();

function configure(vars) {
  const usual = Object.fromEntries(Object.keys(vars).map((name) => [name, env[name]]));
  onTestFinished(() => void Object.assign(env, usual));
  Object.assign(env, vars);
}

async function begin(rules, options, token) {
  const game = { ...rules, id: `game-${games.length}` };
  games.push(game);
  const { code } = await owner.openRoom(env, { game: game.id, bots: 1, ...options });
  const player = connect(code, { game: () => game, token: token && (() => token) });
  await eventually(() => player.startable).toBe(true);
  await player.start();
  return { game, code, player };
}

/** Plays a game of turns to its end. */
async function finish(options, token) {
  const match = await begin(nim({ stones: 1 }), options, token);
  await match.player.command("take", { count: 1 });
  await eventually(() => owner.onFinish.mock.calls).toHaveLength(1);
  const [[{ replay: link }]] = owner.onFinish.mock.calls;
  return { ...match, link, id: link?.split("/").at(-1) };
}

beforeEach(() => {
  owner.onFinish = vi.fn();
});
afterEach(() => vi.restoreAllMocks());

describe("a match", () => {
  test("has a link that works by the time onFinish is given it, and is listed by its room", async () => {
    let found = null;
    owner.onFinish.mockImplementation(({ replay }) => {
      found = stub(replay.split("/").at(-1)).summary();
      return found;
    });
    const { game, code, link, id } = await finish();
    expect([link, await found]).toMatchObject([`https://play.example/w/${id}`, { ended: true }]);
    const file = await fileOf(id);
    const replay = await readReplay(file);
    const facts = {
      id,
      game: game.id,
      level: "main",
      seconds: replay.ms / 1000,
      bytes: file.length,
    };
    expect(await listOf(code)).toMatchObject([{ ...facts, url: `https://play.test/w/${id}` }]);
    const info = await ask(`/api/replays/${id}`);
    expect([info, replay.damaged]).toMatchObject([{ ...facts, config: {} }, false]);

    const page = await (await call(`/w/${id}`)).text();
    expect(page).toContain('<meta property="og:title" content="Watch a replay of Nim (0:0');
    expect(JSON.stringify([link, info, page])).not.toContain(code);
  });

  test("that the cap refuses gives onFinish no link, at any try", async () => {
    configure({ REPLAY_MB: 1 });
    const random = Random.seeded(1);
    const noise = Array.from({ length: 40_000 }, () => Math.floor(random.between(0, 1e6)));
    owner.onFinish.mockRejectedValueOnce(new Error("It is down."));
    const { player } = await begin(nim({ stones: 1, levels: () => ({ main: { noise } }) }));
    await player.command("take", { count: 1 });
    await eventually(() => owner.onFinish.mock.calls).toHaveLength(2);
    expect(owner.onFinish.mock.calls.map(([it]) => it.replay)).toEqual([undefined, undefined]);
  });

  test("tells its players whether only a list of them may see it", async () => {
    const { game, player } = await begin(nim(), { key: "heat" }, "ann");
    expect(player.replays).toEqual({ type: "replays", clips: false });
    await owner.openRoom(env, { game: game.id, key: "heat", players: ["ann"] });
    await eventually(() => player.replays.guarded).toBe(true);
  });

  test("has a preview with the length that its page shows, whatever a chat app took for the link", async () => {
    const { id } = await finish();
    const copy = { ...(await stub(id).summary()), id: [...id].reverse().join("") };
    const piece = { index: 0, bytes: await fileOf(id), seconds: 59.7, ended: true };
    await stub(copy.id).store(copy, piece);
    for (const typed of [`${copy.id}.`, `${copy.id}/`, `${copy.id})`, copy.id.toUpperCase()]) {
      expect(await (await call(`/w/${typed}`)).text()).toContain("Watch a replay of Nim (0:59)");
    }
  });

  test("that is killed in play, with nobody coming back, is stored up to its last checkpoint", async () => {
    const { code, player } = await begin(sprint({ match: { countdownMs: 100 } }));
    const { tick, ruleset } = player.play.confirmed;
    await eventually(() => player.play.confirmed.tick).toBeGreaterThan(tick + ruleset.ticks(5000));
    // Locally, an alarm that rings just as its object is aborted is lost, where Cloudflare tries again.
    const alarmInMs = async (_, { storage }) => (await storage.getAlarm()) - Date.now();
    await eventually(() => runInDurableObject(stubOf(code), alarmInMs)).toBeGreaterThan(1000);
    vi.spyOn(player.connection, "dial").mockImplementation(() => {});
    await abortAllDurableObjects();
    const ledger = () =>
      inStorage(LEDGER, (it) => it.sql.exec("SELECT * FROM replays_1").toArray());
    // Asking the room would wake it, which only its alarm should.
    await eventually(async () => JSON.stringify(await ledger().catch(String))).toContain(code);
    const [{ id }] = await listOf(code);
    expect((await readReplay(await fileOf(id))).ms).toBeGreaterThan(2500);
  });

  test("in a room with a list is shown only to those who are on it now", async () => {
    const room = { key: "semi-final", players: ["ann", "bob"] };
    const { game, code, id } = await finish(room, "ann");
    const paths = [`/api/rooms/${code}/replays`, `/api/replays/${id}`, `/api/replays/${id}/data`];
    const statuses = (from) => Promise.all(paths.map((path) => statusOf(path, from)));
    expect([await statuses(), await statuses(as("eve"))].flat()).toEqual(Array(6).fill(403));
    expect(await statuses(as("bob"))).toEqual([200, 200, 200]);
    expect(await (await call(`/w/${id}`)).text()).not.toContain("Watch a replay");

    await owner.openRoom(env, { game: game.id, key: room.key, players: ["ann", "eve"] });
    expect([await statuses(as("bob")), await statuses(as("eve"))].flat()).toEqual([
      403, 403, 403, 200, 200, 200,
    ]);
  });

  test("keeps its link and its guard when its room and its game are gone", async () => {
    configure({ REPLAY_DAYS: 60 });
    const { code, player, id } = await finish({ key: "tie", players: ["ann"] }, "ann");
    player.close();
    games.pop();
    await abortAllDurableObjects();
    skipTo(31);
    await runDurableObjectAlarm(env.ROOMS.getByName(code));
    const info = await ask(`/api/replays/${id}`, null, as("ann"));
    expect([info.id, info.config, await statusOf(`/api/replays/${id}`)]).toEqual([
      id,
      undefined,
      403,
    ]);
    await env.ROOMS.getByName(code).create(code, {
      game: "arena",
      level: Object.keys(games[0].levels(games[0].config.defaults))[0],
      public: false,
    });
    expect(await listOf(code)).toEqual([]);
  });

  test("is deleted by the owner's code, by its link or its id", async () => {
    const { code, link, id } = await finish();
    expect(await owner.deleteReplay(env, `${link}#t=1.5`)).toBe(true);
    expect([await listOf(code), await owner.deleteReplay(env, id)]).toEqual([[], false]);
    for (const pasted of [` ${id}\r\n`, `\uFEFF${link} `])
      expect(await owner.deleteReplay(env, pasted)).toBe(false);
    expect((await ask(`/api/replays/${id}/data`)).error.code).toBe("unknown-replay");
    await expect(owner.deleteReplay(env, LEDGER)).rejects.toThrow("not the id or the link");
  });

  test.each([{ REPLAY_DAYS: 0 }, { REPLAYS: undefined }])(
    "is not recorded with %o",
    async (vars) => {
      configure(vars);
      const { code, link } = await finish();
      expect([link, await listOf(code)]).toEqual([undefined, []]);
      const saved = await runInDurableObject(env.ROOMS.getByName(code), (_, { storage }) =>
        storage.get("checkpoint"),
      );
      expect(saved).not.toHaveProperty("recording");
      expect(await statusOf(`/api/replays/${"0".repeat(20)}`)).toBe(404);
    },
  );
});

test("a clip of an endless game is stored, and its asker is told of it", async () => {
  const code = await createRoom({ bots: 2 });
  const guest = await enter(code);
  await eventually(async () => (await ask(`/api/rooms/${code}`)).tick).toBeGreaterThan(30);
  guest.send({ type: "clip", n: 1 });
  await eventually(() => guest.replays.clip).toBeDefined();
  expect(await listOf(code)).toMatchObject([{ id: guest.replays.clip, game: "arena", clip: true }]);
  expect((await readReplay(await fileOf(guest.replays.clip))).ms).toBeGreaterThan(300);
  guest.close();
});

test("a wrong id, code or variable is named", async () => {
  for (const path of ["/api/replays/nope", "/api/replays/$ledger/data"])
    expect((await ask(path)).error.code).toBe("unknown-replay");
  expect((await ask("/api/rooms/BCD234/replays")).error.code).toBe("unknown-room");
  expect(await statusOf("/w/nope")).toBe(200);
  const { error } = await ask("/api/games", null, { vars: { REPLAY_MB: "1 GB" } });
  expect(error.message).toBe('REPLAY_MB must be a whole number from 1 to 100000, not "1 GB".');
});

describe("a replay's object", () => {
  let made = 0;
  const label = (shelf, clip = false) => {
    const id = String(++made).padStart(20, "0");
    return { id, shelf, game: "arena", level: "main", clip };
  };
  const piece = (size, more) => {
    const bytes = new Uint8Array(size).fill(more?.fill ?? 1);
    return { index: 0, bytes, seconds: 1, ended: true, ...more };
  };
  /** One that counts for that many kB. Resolves to its id, or to false. */
  async function keep(shelf, kB, clip) {
    const it = label(shelf, clip);
    skipTo(made / 86_400);
    return (await stub(it.id).store(it, piece(kB * 1000 - OVERHEAD_BYTES))) && it.id;
  }
  const idsOn = async (shelf) => (await stub(LEDGER).list(shelf)).map(({ id }) => id);
  const total = () => inStorage(LEDGER, (it) => it.kv.get("total").bytes);

  beforeEach(async () => {
    await inStorage(LEDGER, (it) => it.deleteAll());
    await abortAllDurableObjects();
  });

  test("keeps rows of at most 1 MB, and takes repeats and late tries without harm", async () => {
    const it = label("rows");
    const store = (size, more) => stub(it.id).store(it, piece(size, { ended: false, ...more }));
    await store(10, { seconds: 60 });
    await store(2.5 * ROW_BYTES, { index: 7, seconds: 90, fill: 2 });
    const sizes = await inStorage(it.id, ({ kv }) =>
      [...kv.list()].map(([, row]) => row.data.length),
    );
    expect(sizes).toEqual([10, ROW_BYTES, ROW_BYTES, ROW_BYTES / 2]);
    expect(await store(5, { seconds: 30, fill: 9 })).toBe("overtaken");
    expect(await store(MAX_REPLAY_BYTES, { index: 7, seconds: 91 })).toBe(false);
    await store(3, { index: 7, seconds: 95, fill: 3, ended: true });
    await store(4, { index: 7, seconds: 99, fill: 9 });
    expect([...(await fileOf(it.id))]).toEqual([...Array(10).fill(1), 3, 3, 3]);
    expect(await total()).toBe(13 + OVERHEAD_BYTES);
  });

  test("deletes itself when its days are up, by the owner's setting as it is then", async () => {
    const id = await keep("old", 20);
    const days = async () => ((await inStorage(id, (it) => it.getAlarm())) - realNow()) / DAY_MS;
    expect(await days()).toBeCloseTo(30);
    configure({ REPLAY_DAYS: 40 });
    skipTo(31);
    await runDurableObjectAlarm(stub(id));
    expect([await idsOn("old"), Math.round(await days())]).toEqual([[id], 40]);
    skipTo(41);
    expect([await idsOn("old"), await statusOf(`/api/replays/${id}`)]).toEqual([[], 404]);
    await runDurableObjectAlarm(stub(id));
    expect([await rowsOf(id), await total()]).toEqual([0, 0]);
  });

  test.each([29, 31])("starts its days afresh if its match goes on after %i", async (days) => {
    const it = label("slow");
    await stub(it.id).store(it, piece(10, { ended: false }));
    skipTo(days);
    await stub(it.id).store(it, piece(20, { seconds: 2 }));
    skipTo(days + 29);
    await runDurableObjectAlarm(stub(it.id));
    expect([await idsOn("slow"), (await fileOf(it.id)).length]).toEqual([[it.id], 20]);
    skipTo(days + 31);
    await runDurableObjectAlarm(stub(it.id));
    expect([await rowsOf(it.id), await total()]).toEqual([0, 0]);
  });

  test("that the owner deleted is not brought back by a piece that was on its way", async () => {
    const it = label("barred");
    await owner.deleteReplay(env, it.id);
    expect(await stub(it.id).store(it, piece(10))).toBe(false);
    await runDurableObjectAlarm(stub(it.id));
    expect(await rowsOf(it.id)).toBe(0);
  });

  test("makes space within its room's share: clips first, and no match for a clip", async () => {
    configure({ REPLAY_MB: 1 });
    const other = await keep("other", 30, true);
    const [first, clip, second] = [
      await keep("a", 30),
      await keep("a", 30, true),
      await keep("a", 30),
    ];
    const third = await keep("a", 30);
    expect(await idsOn("a")).toEqual([third, second, first]);
    expect([await keep("a", 30, true), await keep("a", 101)]).toEqual([false, false]);
    const fourth = await keep("a", 30);
    expect([await idsOn("a"), await idsOn("other")]).toEqual([[fourth, third, second], [other]]);
    await eventually(() => Promise.all([clip, first].map(rowsOf))).toEqual([0, 0]);
    expect(await total()).toBe(120_000);
  });

  test("makes space under the cap: anyone's clips first, and then the oldest match", async () => {
    configure({ REPLAY_MB: 1 });
    const ids = [];
    for (let room = 0; room < 10; room++) ids.push(await keep(`room ${room}`, 100, room === 5));
    await keep("late", 100);
    expect([await idsOn("room 5"), await idsOn("room 0")]).toEqual([[], [ids[0]]]);
    expect(await keep("later", 100, true)).toBe(false);
    await keep("later", 100);
    await eventually(() => Promise.all([0, 1, 5].map((i) => rowsOf(ids[i])))).toEqual([0, 1, 0]);
    expect(await total()).toBe(1_000_000);
  });
});
