import { expect, test } from "vitest";
import { HALF_WIDTH } from "../../../src/games/platformer/terrain.ts";
import { follower } from "../../../web/games/platformer/camera.ts";
import { formatTime, ordinal } from "../../../web/games/platformer/clock.ts";
import { scaleOf } from "../../../web/kit/camera.ts";
import { rulesetOf } from "./track.ts";

test.each([
  [390, 844],
  [844, 390],
  [1920, 1080],
])(
  "at %i × %i a runner is at least 20 px wide, and sees a jump's length ahead",
  (width, height) => {
    const { level } = rulesetOf({}, "meadow");
    const follow = follower();
    const focus = { x: 1000, y: 400, vx: level.physics.speed };
    let camera = follow({ level, focus }, { width, height }, 0);
    for (let frame = 0; frame < 120; frame++) {
      focus.x += focus.vx;
      camera = follow({ level, focus }, { width, height }, 1000 / 60);
    }
    expect(2 * HALF_WIDTH * scaleOf(camera, { width, height })).toBeGreaterThanOrEqual(20);
    expect(camera.x + camera.width / 2 - focus.x).toBeGreaterThan(7 * 32);
    expect(camera.x - camera.width / 2).toBeLessThan(focus.x - 3 * 32);
  },
);

test("times and places read as on a results board", () => {
  expect([9.999, 59.999, 67.25].map((time) => formatTime(time, 2))).toEqual([
    "0:09.99",
    "0:59.99",
    "1:07.25",
  ]);
  expect(formatTime(240)).toBe("4:00");
  expect([1, 2, 3, 4, 11, 12, 13].map(ordinal).join(" ")).toBe("1st 2nd 3rd 4th 11th 12th 13th");
});
