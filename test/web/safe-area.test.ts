import fc from "fast-check";
import { expect, test } from "vitest";
import { keepInView, scaleOf } from "../../web/kit/camera.ts";
import { fitOrFollow } from "../../web/kit/follow.ts";
import { insetsAround } from "../../web/room/stage/safe-area.ts";

const SCREEN = { width: 1000, height: 600 };
const SEEDED = { seed: 1 };
const number = (min, max) => fc.double({ min, max, noNaN: true });
const points = fc.record({ x: number(-3000, 3000), y: number(-3000, 3000) });

function onScreen(camera, { x, y }) {
  const angle = Math.atan2(y - camera.y, x - camera.x) + (camera.rotation ?? 0);
  const px = Math.hypot(x - camera.x, y - camera.y) * scaleOf(camera, SCREEN);
  return { x: 500 + px * Math.cos(angle), y: 300 + px * Math.sin(angle) };
}

test("a camera at any angle brings a point to the nearest place in the safe area", () => {
  const insets = fc.record({
    left: number(0, 500),
    right: number(0, 500),
    top: number(0, 300),
    bottom: number(0, 300),
  });
  const property = fc.property(points, number(-7, 7), insets, (point, rotation, safe) => {
    const camera = { x: 40, y: -70, width: 2000, height: 900, rotation };
    const before = onScreen(camera, point);
    const after = onScreen(keepInView(camera, point, { ...SCREEN, safe }), point);
    expect(after.x).toBeCloseTo(Math.min(Math.max(before.x, safe.left), 1000 - safe.right));
    expect(after.y).toBeCloseTo(Math.min(Math.max(before.y, safe.top), 600 - safe.bottom));
  });
  fc.assert(property, SEEDED);
});

test("fitOrFollow looks past the area's edge only to keep its focus in the safe area", () => {
  const [area, corner] = [
    { x: 0, y: 0, width: 4000, height: 4000 },
    { x: 2000, y: -2000 },
  ];
  const safe = { left: 0, top: 0, right: 220, bottom: 0 };
  expect(fitOrFollow(area, corner, SCREEN, 1, 0)).toEqual({ x: 1500, y: -1700, ...SCREEN });
  expect(fitOrFollow(area, corner, { ...SCREEN, safe }, 1, 0)).toMatchObject({ x: 1720, y: -1700 });
});

test("each panel is cut off from the edge that costs least, and the middle is never cut off", () => {
  const scoreboard = { left: 780, top: 0, right: 1000, bottom: 250 };
  const hud = { left: 0, top: 0, right: 200, bottom: 60 };
  const sheet = { left: 250, top: 100, right: 750, bottom: 500 };
  expect(insetsAround([scoreboard, hud, sheet], SCREEN)).toEqual({
    left: 0,
    top: 60,
    right: 220,
    bottom: 0,
  });
});
