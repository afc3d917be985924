import { expect, test } from "vitest";
import { weigh } from "./wire.ts";

const at = (...times) => times.map((at) => ({ at, bytes: 10 }));

test("a message has a frame, a record and a segment, and a mask on its way up", () => {
  expect(weigh({ down: at(0), up: [] }).down.wire).toBe(10 + 2 + 22 + 52);
  expect(weigh({ down: [], up: at(0) }).up.wire).toBe(10 + 6 + 22 + 52);
});

test("a long message takes several segments, and every second one is acknowledged", () => {
  const { down, up } = weigh({ down: [{ at: 0, bytes: 5000 }], up: [] });
  expect(down).toEqual({ messages: 1, payload: 5000, acks: 0, wire: 5000 + 4 + 22 + 4 * 52 });
  expect(up).toEqual({ messages: 0, payload: 0, acks: 2 * 52, wire: 2 * 52 });
});

test("an acknowledgement waits 40 ms for a second segment, or for data to travel with", () => {
  const bare = (down, up) => weigh({ down, up }).up.acks / 52;
  expect(bare(at(0, 33, 66, 99), [])).toBe(2);
  expect(bare(at(0, 50, 100, 150), [])).toBe(4);
  expect(bare(at(0, 50), at(30, 80))).toBe(0);
  expect(bare(at(0), at(45))).toBe(1);
});
