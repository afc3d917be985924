import { expect, onTestFinished, test, vi } from "vitest";
import { Ruleset } from "../../src/sim/define/ruleset.ts";
import { fixed, int } from "../../src/sim/index.ts";
import { Pointer } from "../../web/input/pointer.ts";
import { Pointing } from "../../web/input/pointing.ts";
import { dots } from "../support/lobby-games.ts";

/** A mouse over a canvas that shows the world at ten pixels a unit. `field` is the input's `x`. */
function desk(field) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => vi.useRealTimers());
  const canvas = Object.assign(new EventTarget(), {
    setPointerCapture() {},
    getBoundingClientRect: () => ({ left: 0, top: 0 }),
  });
  const presses = [];
  const events = { changed() {}, pressed: ({ x }) => presses.push(x) };
  const pointer = new Pointer(canvas, events, new AbortController().signal);
  const pointing = new Pointing(pointer);
  const outlook = {
    toWorld: ({ x }) => ({ x: x / 10, y: x / 10 }),
    avatar: { x: 3, y: 3 },
    fields: new Ruleset(dots("pointed", { seats: 1 }, undefined, field), {}, "near").input,
  };
  const read = () => pointing.place({ x: "x", y: "x" }, pointer.down, outlook, performance.now()).x;
  /** 20 ms later, the mouse does that. Returns the place. */
  const mouse = (type, clientX, buttons = 0) => {
    vi.advanceTimersByTime(20);
    const values = { clientX, clientY: 0, buttons, pointerId: 1, pointerType: "mouse" };
    canvas.dispatchEvent(Object.assign(new Event(`pointer${type}`), values));
    return read();
  };
  return { mouse, read, presses, inUse: () => pointer.isInUse(performance.now()) };
}

test("a smooth place starts at the avatar, follows a hover, and stays when the mouse leaves", () => {
  const { mouse, read } = desk(fixed(0, 20));
  expect([read(), mouse("move", 55), mouse("move", 900), mouse("leave", 10)]).toEqual([
    3, 5.5, 20, 20,
  ]);
});

test("a whole-numbered place ignores a hover, and follows a drag ten times a second to its end", () => {
  const { mouse, presses } = desk(int(0, 20));
  expect([mouse("move", 50), mouse("down", 12, 1)]).toEqual([0, 1]);
  expect([20, 30, 40, 50, 60, 70].map((x) => mouse("move", x, 1))).toEqual([1, 1, 1, 1, 6, 6]);
  expect([mouse("up", 80), mouse("move", 150)]).toEqual([8, 8]);
  expect(presses).toEqual([12]);
});

test("a mouse that creeps is not in use, however far it gets, and one that sweeps is for a while", () => {
  const { mouse, inUse } = desk(fixed(0, 20));
  for (let x = 0; x < 600; x += 2) {
    mouse("move", x);
    expect(inUse()).toBe(false);
  }
  for (let x = 600; x > 300; x -= 20) mouse("move", x);
  expect(inUse()).toBe(true);
  vi.advanceTimersByTime(2000);
  expect(inUse()).toBe(false);
});
