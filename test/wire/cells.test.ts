import fc from "fast-check";
import { expect, test } from "vitest";
import { hashText } from "../../src/base/hash.ts";
import { readTable, writeTable } from "../../src/match/saved-table.ts";
import { MAX_STEPS, MAX_TICK } from "../../src/sim/define/fields.ts";
import { Layout } from "../../src/sim/define/layout.ts";
import {
  angle,
  choice,
  fixed,
  flag,
  grid,
  int,
  list,
  ref,
  text,
  tick,
} from "../../src/sim/index.ts";
import { BitReader, BitWriter, WireError } from "../../src/wire/bits.ts";
import {
  applyDelta,
  readDelta,
  readId,
  readWhole,
  writeDelta,
  writeWhole,
} from "../../src/wire/cells.ts";
import { FrameWriter } from "../../src/wire/frame.ts";
import { decodeInput, encodeInput } from "../../src/wire/input.ts";

/** Any whole number in the range, with its ends, and each order of magnitude, often among them. */
const between = (min, max) =>
  fc.oneof(
    fc.constantFrom(min, max),
    fc.integer({ min, max }),
    fc
      .tuple(fc.nat(48), fc.integer({ min: -1, max: 1 }))
      .map(([bits, off]) => Math.max(min, Math.min(min + 2 ** bits + off, max))),
  );
const ticks = between(0, MAX_TICK);

const units = (min, max) =>
  fc.string({ unit: fc.integer({ min, max }).map((code) => String.fromCharCode(code)) });
const strings = fc.oneof(
  units(0, 0xffff),
  units(0xd800, 0xdfff),
  fc.string({ unit: "binary" }),
  fc.string({ unit: "grapheme" }),
  fc.stringMatching(/^[\w -]*$/),
  fc.constantFrom("\0", "\ufeff", "\ufffd", "\u{10ffff}", "a\n"),
);

const ranges = fc
  .tuple(between(-MAX_STEPS, MAX_STEPS), between(0, MAX_STEPS))
  .map(([low, span]) => [low, Math.min(low + span, MAX_STEPS)]);
const steps = fc.oneof(
  fc.constantFrom(0.1, 0.01, 0.3, 1 / 3, 1 / 16, 7),
  fc.double({ min: 1e-9, max: 1e9, noNaN: true }),
);

/** Any plain field that can be declared, with a generator of all that it allows. */
const plainFields = fc.oneof(
  ranges.map(([low, high]) => [int(low, high), between(low, high)]),
  fc
    .tuple(ranges, steps)
    .map(([[low, high], step]) => [
      fixed(low * step, high * step, step),
      between(low, high).map((count) => count * step),
    ]),
  fc
    .integer({ min: 1, max: 30 })
    .map((bits) => [
      angle(bits),
      between(-(2 ** (bits - 1)), 2 ** (bits - 1) - 1).map(
        (count) => (count * 2 * Math.PI) / 2 ** bits,
      ),
    ]),
  fc
    .uniqueArray(strings, { minLength: 1, maxLength: 80 })
    .map((names) => [choice(names), fc.constantFrom(...names)]),
  fc.nat(12).map((max) => [text(max), strings.map((given) => [...given].slice(0, max).join(""))]),
  fc.constant([flag(), fc.boolean()]),
  fc.constant([tick(), ticks]),
  fc.constant([ref(), between(0, MAX_STEPS)]),
);

const byName = (drawn, part) => Object.fromEntries(drawn.map((pair, i) => [`f${i}`, pair[part]]));
const recordsOf = (drawn) => [
  byName(drawn, 0),
  fc.record(byName(drawn, 1), { noNullPrototype: true }),
];
const items = fc.oneof(
  plainFields,
  fc.array(plainFields, { minLength: 1, maxLength: 3 }).map(recordsOf),
);
/** Often drawn from a few values, so that there are runs, and stretches that two lists share. */
const several = (values, size) =>
  fc.oneof(
    fc.array(values, size),
    fc.tuple(values, values).chain((few) => fc.array(fc.constantFrom(...few), size)),
  );
const fields = fc.oneof(
  { weight: 4, arbitrary: plainFields },
  fc
    .tuple(items, between(1, 300))
    .map(([[item, values], max]) => [list(item, max), several(values, { maxLength: max })]),
  fc.tuple(items, between(1, 40), between(1, 4)).map(([[cell, values], width, height]) => {
    const row = several(values, { minLength: width, maxLength: width });
    return [grid(cell, width, height), fc.array(row, { minLength: height, maxLength: height })];
  }),
);

/** With each grid as its rows. */
const unpack = (layout, cells) =>
  Object.fromEntries(
    Object.entries(layout.unpack(cells)).map(([name, value]) => [name, value.toJSON?.() ?? value]),
  );

/** A layout, and two sets of values for it. */
const cases = fc.array(fields, { minLength: 1, maxLength: 8 }).chain((drawn) => {
  const [declared, values] = recordsOf(drawn);
  return fc.tuple(fc.constant(new Layout("any", declared)), values, values);
});
const RUNS = { seed: 1, numRuns: 1000 };

function patched(layout, before, after, now, offset = 0) {
  const old = layout.pack(before);
  const [source, out] = [new BitWriter(), new FrameWriter()];
  source.bits(0x55, offset);
  writeDelta(source, layout.columns, layout.pack(after), old, now);
  out.copy(source, offset, source.length);
  const from = new BitReader(out.finish());
  const read = applyDelta(old, readDelta(from, layout.columns, now));
  expect(from.remaining).toBeLessThan(8);
  return unpack(layout, read);
}

test("any change to any fields survives the wire", () => {
  fc.assert(
    fc.property(cases, ticks, fc.nat(7), ([layout, before, after], now, offset) => {
      expect(patched(layout, before, after, now, offset)).toEqual(after);
      expect(patched(layout, after, after, now, offset)).toEqual(after);
    }),
    RUNS,
  );
});

test("any whole survives the wire", () => {
  fc.assert(
    fc.property(cases, ticks, ([layout, given], now) => {
      const out = new BitWriter();
      writeWhole(out, layout, layout.pack(given), now);
      expect(unpack(layout, readWhole(new BitReader(out.finish()), layout, now))).toEqual(given);
    }),
    RUNS,
  );
});

test("any input survives the wire, at any tick", () => {
  const leads = fc.integer({ min: -5000, max: 5000 });
  fc.assert(
    fc.property(cases, ticks, leads, ([layout, given], now, lead) => {
      const stamp = Math.max(0, now + lead);
      const times = { tick: stamp, seenTick: stamp - 9, drawnTick: stamp - 12.5 };
      const bytes = encodeInput(layout, 3, { ...times, cells: layout.pack(given) });
      const { cells, ...read } = decodeInput(layout, 3, bytes, now);
      expect([read, unpack(layout, cells)]).toEqual([times, given]);
    }),
    RUNS,
  );
});

test("any values survive a checkpoint", () => {
  fc.assert(
    fc.property(cases, ticks, ([layout, ...given], until) => {
      const saved = writeTable(
        layout,
        given.map((values) => [256, until, layout.pack(values)]),
      );
      const read = [...readTable(layout, structuredClone(saved))];
      expect(read.map(([id, at, cells]) => [id, at, unpack(layout, cells)])).toEqual(
        given.map((values) => [256, until, values]),
      );
    }),
    RUNS,
  );
});

test("a text is sent in place of another that has the same hash", () => {
  const seen = new Map();
  let word = "";
  for (let i = 0; !seen.has(hashText(word)); word = `word ${i++}`) seen.set(hashText(word), word);
  const layout = new Layout("note", { word: text(20) });
  expect(patched(layout, { word: seen.get(hashText(word)) }, { word }, 0)).toEqual({ word });
});

test("a range written in decimals has a step at each end, and none beyond", () => {
  for (const hundredths of [1, 2, 5, 10, 20, 30, 70]) {
    for (let count = 1; count <= 300; count++) {
      const [end, step] = [(count * hundredths) / 100, hundredths / 100];
      expect(fixed(-end, end, step)).toMatchObject({ min: -count, max: count });
      expect(fixed(end, end, step)).toMatchObject({ min: count, max: count });
      expect(fixed(0, end - step / 100, step).max).toBe(count - 1);
    }
  }
});

const layout = new Layout("sample", {
  x: fixed(-20_000, 20_000, 1 / 256),
  small: int(3, 9),
  heading: angle(12),
  name: text(8),
});

test("a field rounds, clamps and wraps what is written, and is never NaN or negative zero", () => {
  const kept = (given) => unpack(layout, layout.pack(given));
  expect(kept({ x: 1.001, small: 99, heading: 2 * Math.PI, name: "😀".repeat(9) })).toMatchObject({
    x: 1,
    small: 9,
    heading: 0,
    name: "😀".repeat(8),
  });
  expect([kept({ x: -0.0001 }).x, kept({ x: Number.NaN }).x]).toEqual([0, 0]);
});

test("a value outside its field's range is refused", () => {
  const out = new BitWriter();
  out.flag(true);
  out.bits(7, 3);
  const delta = readDelta(new BitReader(out.finish()), [layout.column("small")], 0);
  expect(() => applyDelta(layout.blank(), delta)).toThrow(WireError);
});

test("a character or an id that cannot exist is refused", () => {
  const ones = () => new BitReader(new Uint8Array([0b1111_1100, 0xff, 0xff, 0xff, 0xff, 0xff]));
  expect(() => ones().text()).toThrow("does not exist");
  const out = new BitWriter();
  out.bits(15, 4);
  out.count(8);
  expect(() => readId(new BitReader(out.finish()))).toThrow("too large");
});

test("a list survives the wire when items are taken out and put in, and costs only those", () => {
  const layout = new Layout("snake", { body: list({ x: int(0, 99), y: int(0, 99) }, 600) });
  const body = Array.from({ length: 500 }, (_, i) => ({ x: i % 100, y: Math.floor(i / 100) }));
  const fresh = fc.array(fc.record({ x: fc.nat(99), y: fc.nat(99) }, { noNullPrototype: true }), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(between(0, 500), fc.nat(3), fresh, fc.nat(3), (at, taken, added, dropped) => {
      const spliced = body.toSpliced(at, taken, ...added);
      const after = { body: spliced.slice(0, spliced.length - dropped) };
      expect(patched(layout, { body }, after, 0)).toEqual(after);
      const out = new BitWriter();
      writeDelta(out, layout.columns, layout.pack(after), layout.pack({ body }), 0);
      expect(out.length / 8).toBeLessThanOrEqual(8 + 4 * added.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});
