import fc from "fast-check";
import { expect, test } from "vitest";
import { BatchWriter, HEAD_BYTES, ITEM, readBatch } from "../../src/relay/batch.ts";

function read(batches) {
  const items = [];
  for (const batch of batches) readBatch(batch, (...item) => items.push(item));
  return items;
}

const plain = ([kind, id, data]) => [kind, id, typeof data, Buffer.from(data).toString("hex")];

test("any items come out of their batches as they went in, however often the writer is used", () => {
  const text = fc.string({ unit: "binary" });
  const data = fc.oneof(
    text,
    fc.constantFrom("", "again"),
    text.map((it) => `\uFEFF${it}`),
    fc.uint8Array({ maxLength: 9000, size: "max" }),
  );
  const id = fc.integer({ min: 0, max: 2 ** 32 - 1 });
  const item = fc.tuple(fc.constantFrom(...Object.values(ITEM)), id, data);
  const writer = new BatchWriter();
  const property = fc.property(fc.array(item), (items) => {
    for (const it of items) writer.add(...it);
    expect(read(writer.take()).map(plain)).toEqual(items.map(plain));
    expect(writer.empty).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a great deal at once goes in several batches, each far below the platform's limit", () => {
  const writer = new BatchWriter();
  for (let id = 0; id < 170; id++) writer.add(ITEM.message, id, `${id}`.padEnd(300_000));
  const batches = writer.take();
  expect(Math.max(...batches.map(({ length }) => length))).toBeLessThan(2_000_000);
  expect(read(batches).map(([, id]) => id)).toEqual(Array.from({ length: 170 }, (_, id) => id));
});

test("a text for everyone behind a relay crosses the link once", () => {
  const [writer, list] = [new BatchWriter(), "x".repeat(2000)];
  for (let id = 0; id < 170; id++) writer.add(ITEM.message, id, list);
  const batches = writer.take();
  expect(batches.map(({ length }) => length)).toEqual([list.length + 170 * HEAD_BYTES]);
  expect(read(batches).map(([, , text]) => text)).toEqual(Array(170).fill(list));
});
