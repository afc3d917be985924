import fc from "fast-check";
import { expect, test } from "vitest";
import { approach, atan2, cos, PI, sin, turnBetween } from "../../src/sim/maths/exact.ts";
import { Random } from "../../src/sim/maths/random.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });
const SEEDED = { seed: 1, numRuns: 2000 };

test("sine, cosine and atan2 agree with the engine's own to ten places", () => {
  fc.assert(
    fc.property(between(-100, 100), fc.integer(), fc.integer(), (angle, y, x) => {
      expect(sin(angle)).toBeCloseTo(Math.sin(angle), 10);
      expect(cos(angle)).toBeCloseTo(Math.cos(angle), 10);
      expect(atan2(y, x)).toBeCloseTo(Math.atan2(y, x), 10);
    }),
    SEEDED,
  );
});

test("the axes are exact, with no negative zero", () => {
  const turns = [0, 1, 2, 3, -1].map((quarter) => [
    cos((quarter * PI) / 2),
    sin((quarter * PI) / 2),
  ]);
  expect(turns).toEqual([
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [0, -1],
  ]);
});

test("a turn goes the short way round, and an approach never overshoots", () => {
  expect(turnBetween(3, -3)).toBeCloseTo(2 * PI - 6);
  expect([approach(1, 0, 0.75), approach(0.25, 0, 0.75), approach(-5, 0, 1)]).toEqual([
    0.25, 0, -4,
  ]);
});

test("a random stream is even, and carries on from its saved state", () => {
  const random = Random.seeded(1);
  const counts = Array(6).fill(0);
  for (let i = 0; i < 60_000; i++) counts[random.int(0, 5)]++;
  for (const count of counts) expect(Math.abs(count - 10_000)).toBeLessThan(400);
  const copy = new Random(random.state);
  expect([copy.next(), copy.next()]).toEqual([random.next(), random.next()]);
});
