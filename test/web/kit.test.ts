import { expect, test, vi } from "vitest";
import { markIfOffScreen } from "../../web/kit/marker.ts";
import { dealColours, seatColour } from "../../web/kit/paint.ts";
import { Particles } from "../../web/kit/particles.ts";

vi.stubGlobal("Path2D", class {});
const context = () => new Proxy({}, { get: (calls, name) => (calls[name] ??= vi.fn()) });

test.each([
  [false, 5],
  [true, 0],
])("with calm %s, a burst of five draws %i particles", (calm, drawn) => {
  const [particles, ctx] = [new Particles(), context()];
  particles.burst({ x: 0, y: 0 }, { count: 5, colour: "#fff", speed: 9, lifeMs: 99, size: 1 });
  particles.draw(ctx, { elapsedMs: 16, calm });
  expect(ctx.fillRect).toHaveBeenCalledTimes(drawn);
});

test("a marker is on the screen and clear of both thumbs, in every direction", () => {
  const frame = { width: 844, height: 346, thumbsPx: 176, toScreen: (point) => point };
  for (let degrees = 0; degrees < 360; degrees++) {
    const angle = (degrees * Math.PI) / 180;
    const point = { x: 422 + 900 * Math.cos(angle), y: 173 + 900 * Math.sin(angle) };
    const { x, y } = markIfOffScreen(context(), frame, point, "#fff");
    expect(Math.min(x, y, 844 - x, 346 - y)).toBeGreaterThan(17);
    // A thumb may reach just above the middle, where markers stay at the edge.
    if (y > 174) expect(Math.min(x, 844 - x)).toBeGreaterThan(176);
  }
  expect(markIfOffScreen(context(), frame, { x: 1, y: 1 }, "#fff")).toBeUndefined();
});

test("up to eight players all have different colours, and keep them as others leave", () => {
  const seats = Array.from({ length: 8 }, (_, i) => ({ id: 7 * 256 * (i + 1) }));
  const [seat] = seats;
  const colours = (some) => {
    dealColours({ seats: some, seat });
    return some.map((each) => seatColour(each, seat));
  };
  const all = colours(seats);
  expect(new Set(all).size).toBe(8);
  expect(colours(seats.toSpliced(1, 2))).toEqual(all.toSpliced(1, 2));
});
