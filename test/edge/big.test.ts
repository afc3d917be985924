import { abortAllDurableObjects, runInDurableObject } from "cloudflare:test";
import { afterEach, expect, test, vi } from "vitest";
import { randomCode } from "../../src/base/room-code.ts";
import { RoomStore } from "../../src/edge/room/store.ts";
import { MAX_ENTITIES } from "../../src/room/limits.ts";
import { Room } from "../../src/room/room.ts";
import { createRoom, readRoom, stubOf } from "./support.ts";

const withStore = (code, work) =>
  runInDurableObject(stubOf(code), (_, { storage }) =>
    work(new RoomStore(storage, () => {}, { add() {} }), storage),
  );
const read = async (store) => (await store.get(["checkpoint"])).get("checkpoint");

/** About that many megabytes, of each sort of thing that a checkpoint has. */
const sized = (megabytes, mark) => ({
  cells: new Int32Array(megabytes * 125_000).map((_, i) => i * mark),
  late: Float64Array.of(2 ** 40 + mark),
  texts: ["\ud800", "😀é".repeat(megabytes * 80_000), String(mark)],
  members: [{ hiddenAt: null, droppedAt: 1.5 }],
});

/** Quicker than `toEqual`, by seconds. */
const same = (a, b) =>
  a.cells.length === b.cells.length &&
  a.cells.every((cell, i) => cell === b.cells[i]) &&
  JSON.stringify({ ...a, cells: 0 }) === JSON.stringify({ ...b, cells: 0 });

afterEach(() => vi.restoreAllMocks());

test("a value of any size is written in one call, in no more rows than it needs, and read back", async () => {
  const code = randomCode();
  const rowsWritten = [];
  for (const [mark, megabytes] of [1, 3, 9, 5, 1, 1].entries()) {
    const value = sized(megabytes, mark);
    await withStore(code, async (store, storage) => {
      await read(store);
      const put = vi.spyOn(storage, "put");
      expect(await store.put("checkpoint", value)).toBe(true);
      expect(put).toHaveBeenCalledOnce();
      rowsWritten.push(Object.keys(put.mock.lastCall[0]).length);
      put.mockRestore();
    });
    await abortAllDurableObjects();
    expect(same(await withStore(code, read), value)).toBe(true);
  }
  // A value that shrinks empties its spare rows, once.
  expect(rowsWritten).toEqual([1, 2, 5, 5, 3, 1]);
});

test("a write that fails at its last piece leaves the old value whole", () =>
  withStore(randomCode(), async (store, storage) => {
    await store.put("checkpoint", sized(5, 1));
    const put = storage.put.bind(storage);
    vi.spyOn(storage, "put").mockImplementationOnce((rows, options) =>
      put({ ...rows, "checkpoint:2": new Uint8Array(5_000_000) }, options),
    );
    expect(await store.put("checkpoint", sized(5, 2))).toBe(false);
    expect(same(await read(store), sized(5, 1))).toBe(true);
  }));

test("a value that has lost a piece is not mistaken for a whole one, and can be set aside", () =>
  withStore(randomCode(), async (store, storage) => {
    await store.put("checkpoint", sized(5, 1));
    await storage.put("checkpoint:2", new Uint8Array(4));
    const remains = await read(store);
    expect(Object.keys(remains)).toEqual(["own", "more"]);
    expect(await store.put("checkpoint-unreadable", remains)).toBe(true);
  }));

test("a room with all the entities that it may hold keeps them through a kill", async () => {
  const status = vi.spyOn(Room.prototype, "status");
  const code = await createRoom({ game: "platformer" });
  await readRoom(code);
  await withStore(code, async (_, storage) => {
    const room = status.mock.contexts.at(-1);
    const { sim, ruleset } = room.match;
    const name = "😀".repeat(64);
    while (sim.size < MAX_ENTITIES)
      sim.add(ruleset.seat, ruleset.seat.pack({ name, score: sim.size }));
    room.save(true);
    expect((await storage.list({ prefix: "checkpoint" })).size).toBeGreaterThan(1);
  });
  await abortAllDurableObjects();
  await readRoom(code);
  const { sim } = status.mock.contexts.at(-1).match;
  expect(new Set(status.mock.contexts).size).toBe(2);
  expect([sim.size, sim.seats.at(-1).handle.score]).toEqual([MAX_ENTITIES, MAX_ENTITIES - 1]);
});
