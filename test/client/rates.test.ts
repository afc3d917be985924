import { expect, test } from "vitest";
import { duel } from "../support/duel.ts";

test.each([30, 60, 144, 240])(
  "at %i frames a second, speed and message rate are the same and motion is even",
  (fps) => {
    const { room, a, place } = duel({ roundTripMs: 100, fps });
    place(a, 100, 2000);
    room.run(3000);
    const steps = [];
    let last = a.scene.you.x;
    a.onScene = ({ you }) => {
      steps.push(you.x - last);
      last = you.x;
      // As a page does: the pointer is read again on every frame.
      a.press({ x: 1, fire: true, aim: room.clock.now() / 500 });
    };
    room.run(1000);
    const [x, sent] = [last, a.client.connection.up.messages];
    steps.length = 0;
    room.run(5000);
    expect(Math.abs((last - x) / 5 - 240)).toBeLessThan(2);
    expect(Math.abs((a.client.connection.up.messages - sent) / 5 - 5)).toBeLessThan(0.5);
    for (const step of steps) expect(Math.abs(step * fps - 240)).toBeLessThan(12);
  },
);
