import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, onTestFinished, test, vi } from "vitest";
import { build } from "../../../dist/build.ts";
import { randomCode } from "../../../src/base/room-code.ts";
import { games } from "../../../src/games/index.ts";
import { FINAL_CLOSE_CODES } from "../../../src/wire/messages.ts";
import { ask, call, enter, eventually } from "../guests.ts";
import { openSocket } from "../support.ts";
import { DAY_MS, revive, store } from "./samples.ts";

const SAMPLES = Object.fromEntries(
  Object.entries(import.meta.glob("../../formats/d007e0b/rooms/*.json", { eager: true })).map(
    ([path, { default: sample }]) => [/([\w-]+)\.json$/.exec(path)[1], sample],
  ),
);

/** Stores a room under a code of its own. Returns its rows, its code and its players' keys. */
async function open(name, ageMs) {
  const { keys, objects } = revive(SAMPLES[name], ageMs);
  const [{ rows, alarm }] = Object.values(objects);
  const code = randomCode();
  await store(env.ROOMS, { [code]: { rows: { ...rows, room: { ...rows.room, code } }, alarm } });
  return { ...rows, code, keys };
}

function replace(object, changes) {
  const before = { ...object };
  Object.assign(object, changes);
  onTestFinished(() => void Object.assign(object, before));
}

/** Reads a version 1 table without the engine's help. Each line is headed by two numbers. */
function linesOf({ columns, cells, texts }) {
  const read = ({ type, step, options }, cell) =>
    ({ text: texts[cell], flag: cell !== 0, choice: options[cell] })[type] ?? cell * step;
  const width = 2 + columns.length;
  return Array.from({ length: cells.length / width }, (_, line) => {
    const [first, second, ...values] = cells.subarray(line * width, (line + 1) * width);
    const fields = columns.map((column, i) => [column.name, read(column, values[i])]);
    return [first, second, Object.fromEntries(fields)];
  });
}

function savedWorld({ tick, random, kinds }) {
  return { tick, random, kinds: kinds.map((table) => [table.name, linesOf(table)]) };
}

/**
 * Lends a game one more command, which copies the world in the shape of `savedWorld`. A hook sees
 * every field, even those that no frame carries, whatever format the room would now save them in.
 */
function lendLook({ game: id, kinds }) {
  const game = games.find((it) => it.id === id);
  const { fields, commands } = game;
  const seen = {};
  const look = (_seat, _values, world) => {
    const engine = { $globals: [world.globals], $seat: world.seats };
    const lines = ({ name, columns }) =>
      (engine[name] ?? world.all(name)).map((thing) => [
        thing.id,
        thing.owner?.id ?? 0,
        Object.fromEntries(columns.map((column) => [column.name, thing[column.name]])),
      ]);
    seen.world = {
      tick: world.tick,
      random: world.random.state,
      kinds: kinds.map((table) => [table.name, lines(table)]),
    };
  };
  const declare = (setup) => {
    const declared = fields(setup);
    return { ...declared, commands: { ...declared.commands, look: {} } };
  };
  replace(game, { fields: declare, commands: { ...commands, look } });
  return seen;
}

/** A member's tab comes back. While it is hidden, the match stays as it was saved. */
function resume({ code, keys }, { player, tab }, hidden) {
  return enter(code, { key: keys[player], tab, hidden });
}

test("there is a sample of every game of the release, in every phase that it has", () => {
  const found = Object.values(SAMPLES).map((sample) => {
    const [{ rows }] = Object.values(revive(sample).objects);
    expect(Object.keys(rows)).toEqual(["checkpoint", "expiry", "group", "restarts", "room"]);
    const [[, , globals]] = linesOf(rows.checkpoint.kinds[0]);
    return `${rows.checkpoint.game} ${globals.$phase}`;
  });
  const matches = ["platformer", "soccer", "spacewar"].flatMap((game) =>
    ["waiting", "countdown", "playing", "results"].map((phase) => `${game} ${phase}`),
  );
  expect(new Set(found)).toEqual(new Set(["arena playing", ...matches]));
});

test.for(Object.keys(SAMPLES))("the room %s opens whole, and plays on", async (name) => {
  const errors = vi.spyOn(console, "error").mockClear();
  const seen = lendLook(Object.values(SAMPLES[name].objects)[0].rows.checkpoint);
  const saved = await open(name);
  const { code, keys, room, checkpoint, group } = saved;
  const { game, level, settings, ...choices } = room.options;
  const { members } = checkpoint;

  const host = await resume(saved, members[0], true);
  host.send({ type: "command", name: "look", values: {} });
  await eventually(() => seen.world).toBeDefined();
  expect(seen.world).toEqual(savedWorld(checkpoint));
  expect(host.role).toMatchObject({ ...choices, name: members[0].name, host: true });
  expect(host.recap.lines).toMatchObject(group.chat);

  host.send({ type: "people", open: true });
  await eventually(() => host.people?.people).toMatchObject(
    members.map(({ player, name, seat }) => ({ player, name, seat })),
  );

  const watcher = await resume(
    saved,
    members.find(({ watching }) => watching),
    false,
  );
  await eventually(() => watcher.welcome).toMatchObject({ game, level, config: settings, seat: 0 });
  expect(watcher.role.watching).toBe(true);

  const barred = await openSocket(code);
  const closed = new Promise((resolve) => barred.addEventListener("close", resolve));
  const key = keys[group.barred[0]];
  barred.send(JSON.stringify({ type: "hello", build: build.id, key, tab: key }));
  expect((await closed).code).toBe(FINAL_CLOSE_CODES.removed);

  host.send({ type: "hidden", hidden: false });
  await eventually(() => host.welcome?.seat).toBe(members[0].seat);
  await eventually(async () => (await ask(`/api/rooms/${code}`)).tick).toBeGreaterThan(
    checkpoint.tick + 5,
  );
  expect(errors.mock.calls).toEqual([]);
});

// Neither a hook nor a client is shown these, so this one test reads what is stored today.
test("a room saves again the bots' held inputs, the last id and since when members are gone", async () => {
  const saved = await open("soccer-playing");
  const kept = ({ plans, lastRoot, members }) => [linesOf(plans), lastRoot, members.slice(2)];
  const latest = () =>
    runInDurableObject(env.ROOMS.getByName(saved.code), (_, { storage }) =>
      storage.get("checkpoint"),
    );
  await resume(saved, saved.checkpoint.members[0], true);
  await eventually(async () => (await latest()).members[0].hiddenAt).not.toBeNull();
  const [plans, lastRoot, [hidden, dropped]] = kept(saved.checkpoint);
  expect(plans).toHaveLength(2);
  expect(kept(await latest())).toMatchObject([
    plans,
    lastRoot,
    [{ hiddenAt: hidden.hiddenAt }, dropped],
  ]);
});

test("a public room is still offered first to its own continent", async () => {
  const saved = await open("arena-playing");
  const { game, level } = saved.room.options;
  const from = (continent) => ({ cf: { continent } });
  const fuller = await ask("/api/rooms", { game, level, public: true }, from("NA"));
  for (let i = 0; i < 3; i++) await enter(fuller.code);
  await resume(saved, saved.checkpoint.members[0], false);
  const listed = async () => (await ask(`/api/rooms?game=${game}`)).rooms;
  await eventually(listed).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ code: fuller.code, players: 3 }),
      expect.objectContaining({ code: saved.code, players: 2 }),
    ]),
  );
  // The same sample may still be listed from an earlier test, under another code.
  const avoid = (await listed())
    .map(({ code }) => code)
    .filter((code) => code !== saved.code && code !== fuller.code);
  const quick = await ask("/api/quick", { game, level, avoid }, from(saved.room.continent));
  expect(quick.code).toBe(saved.code);
});

test.for([
  [29, 200],
  [31, 404],
])("a room that was last used %i days ago answers %i after its alarm", async ([days, status]) => {
  const { code } = await open("soccer-results", days * DAY_MS);
  await runInDurableObject(env.ROOMS.getByName(code), (object) => object.alarm());
  expect((await call(`/api/rooms/${code}`)).status).toBe(status);
});

test("a room does not restart again for a pair of builds that it has restarted for", async () => {
  const [{ rows }] = Object.values(SAMPLES["soccer-waiting"].objects);
  const [pairing] = rows.restarts.pairings;
  replace(build, { id: pairing.room });
  const { code } = await open("soccer-waiting");
  // The room starts under the one build, and then meets a Worker of the other.
  await call(`/api/rooms/${code}`);
  build.id = pairing.worker;
  const guest = await enter(code, { build: pairing.room });
  await eventually(() => guest.closedWith ?? guest.welcome?.game).toBe("soccer");
  guest.send({ type: "say", text: "still here" });
  await eventually(() => guest.closedWith ?? guest.chat?.line.text).toBe("still here");
});
