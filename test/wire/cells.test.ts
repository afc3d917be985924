import fc from "fast-check";
import { expect, test } from "vitest";
import { Layout } from "../../src/sim/define/layout.ts";
import { angle, choice, fixed, flag, int, ref, text, tick } from "../../src/sim/index.ts";
import { BitReader, BitWriter, WireError } from "../../src/wire/bits.ts";
import { applyDelta, readDelta, readWhole, writeDelta, writeWhole } from "../../src/wire/cells.ts";

const layout = new Layout("everything", {
  x: fixed(-20_000, 20_000, 1 / 256),
  small: int(3, 9),
  heading: angle(12),
  on: flag(),
  colour: choice(["red", "green", "blue"]),
  at: tick(),
  target: ref(),
  name: text(8),
});

const values = fc.record(
  {
    x: fc.oneof(fc.double({ min: -30_000, max: 30_000 }), fc.integer({ min: -2, max: 2 })),
    small: fc.integer({ min: 0, max: 12 }),
    heading: fc.double({ min: -20, max: 20, noNaN: true }),
    on: fc.boolean(),
    colour: fc.constantFrom("red", "green", "blue"),
    at: fc.nat(2 ** 30 - 1),
    target: fc.nat(2 ** 23 - 1),
    name: fc.oneof(fc.string({ unit: "grapheme" }), fc.stringMatching(/^[\w -]*$/)),
  },
  { requiredKeys: [] },
);

test("any change to any fields survives the wire", () => {
  fc.assert(
    fc.property(values, values, fc.nat(2 ** 30 - 1), fc.nat(7), (before, after, now, offset) => {
      const [old, wanted] = [layout.pack(before), layout.pack(after)];
      const [source, out] = [new BitWriter(), new BitWriter()];
      source.bits(0x55, offset);
      writeDelta(source, layout.columns, wanted, old.steps, now);
      out.copy(source, offset, source.length);
      const from = new BitReader(out.finish());
      expect(layout.unpack(applyDelta(old, readDelta(from, layout.columns, now)))).toEqual(
        layout.unpack(wanted),
      );
      expect(from.remaining).toBeLessThan(8);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("any whole survives the wire", () => {
  fc.assert(
    fc.property(values, fc.nat(2 ** 30 - 1), (given, now) => {
      const [cells, out] = [layout.pack(given), new BitWriter()];
      writeWhole(out, layout, cells, now);
      const read = readWhole(new BitReader(out.finish()), layout, now);
      expect(layout.unpack(read)).toEqual(layout.unpack(cells));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a field rounds, clamps and wraps what is written, and is never NaN or negative zero", () => {
  const kept = (given) => layout.unpack(layout.pack(given));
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
