import { afterEach, describe, expect, test, vi } from "vitest";
import { Fingers, PRESSED } from "../../web/input/fingers.ts";
import { Gamepads } from "../../web/input/gamepad.ts";
import { keepScreenOn } from "../../web/room/stage/wake-lock.ts";

const RUN = { type: "axis" };
const AIM = { type: "aim" };
const JUMP = { type: "button" };
const FIRE = { type: "button" };

afterEach(() => vi.unstubAllGlobals());

describe("a gamepad", () => {
  /** `hold` keeps the first axis of each device at a value, and returns which way the player runs. */
  function plugIn(...devices) {
    const pads = devices.map((pad) => ({ id: "pad", mapping: "", buttons: [], ...pad }));
    vi.stubGlobal("navigator", { getGamepads: () => [null, ...pads] });
    const gamepads = new Gamepads();
    let now = 0;
    const hold = (x, ms = 500) => {
      for (const pad of pads) pad.axes = [x, 0, 0, 0];
      for (const end = now + ms; now < end; now += 16) gamepads.poll(true, now);
      return gamepads.read(RUN, [RUN], now).x;
    };
    return { gamepads, pads, hold };
  }

  test.each([
    ["", -1],
    ["", 1],
    ["", 0.4],
    ["standard", -1],
  ])("of mapping %j that rests at %d does not steer, or count as used", (mapping, rest) => {
    const { gamepads, hold } = plugIn({ mapping });
    expect([hold(rest), hold(rest * 0.95), gamepads.poll(true, 1000)]).toEqual([0, 0, false]);
  });

  test("that is a pedal does not steer when it is pressed and let go", () => {
    const { hold } = plugIn({});
    expect([hold(-1), hold(0, 50), hold(1), hold(0, 50), hold(-1)]).toEqual([0, 0, 0, 0, 0]);
  });

  test.each(["", "standard"])(
    "of mapping %j that is first seen pushed works once let go",
    (mapping) => {
      const { hold } = plugIn({ mapping });
      expect([hold(-1), hold(0), hold(-1), hold(1)]).toEqual([0, 0, -1, 1]);
    },
  );

  test("with a worn stick steers both ways, and stops", () => {
    const { hold } = plugIn({ mapping: "standard" });
    expect([hold(0.35), hold(1), hold(0.35), hold(-1), hold(0.35)]).toEqual([0, 1, 0, -1, 0]);
  });

  test.each([
    ["", 0],
    ["standard", -1],
  ])("of mapping %j that goes from 0 to -1 reads %d once a key is used", (mapping, after) => {
    const { gamepads, hold } = plugIn({ mapping });
    expect([hold(0), hold(-1)]).toEqual([0, -1]);
    gamepads.recentre();
    expect(hold(-1)).toBe(after);
  });

  test("does not add its drift to another's", () => {
    expect(plugIn({}, {}).hold(0.18)).toBe(0);
  });

  test("with a switch that is always on does not hold that button", () => {
    const { gamepads, pads, hold } = plugIn({});
    const jumps = [true, true, false, true].map((pressed) => {
      pads[0].buttons = [{ pressed }];
      hold(0);
      return gamepads.read(JUMP, [JUMP], 0).x;
    });
    expect(jumps).toEqual([0, 0, 0, 1]);
  });

  const forbidden = () => {
    throw new DOMException("Disallowed by permissions policy.", "SecurityError");
  };
  test.each([undefined, forbidden])("is at rest where getGamepads is %o", (getGamepads) => {
    vi.stubGlobal("navigator", { getGamepads });
    expect(new Gamepads().poll(true, 0)).toBe(false);
  });
});

describe("two fingers", () => {
  function glass() {
    const fingers = new Fingers(() => {});
    return {
      place: (id, control, x, neighbour) =>
        fingers.place(id, { control, origin: { x: 0, y: 0 }, tilt: { x, y: 0 }, neighbour }),
      lift: (lifted) => fingers.lift((_, id) => id === lifted),
      read: (control) => fingers.read(control, 0).x,
    };
  }

  test.each([
    ["◀ and ▶ go by the latest", RUN, -1, -1],
    ["a stick go by the first", AIM, -1, 1],
    ["a button hold it", JUMP, 1, 1],
  ])("on %s, and whichever stays down keeps it", (_, control, second, both) => {
    for (const [lifted, left] of [
      [1, second],
      [2, 1],
    ]) {
      const { place, lift, read } = glass();
      place(1, control, 1);
      place(2, control, second);
      // The first finger trembles.
      place(1, control, 1);
      expect(read(control)).toBe(both);
      lift(lifted);
      expect(read(control)).toBe(left);
      lift(3 - lifted);
      expect(read(control)).toBe(0);
    }
  });

  test("keep a button down when one only rolls over it", () => {
    const { place, read } = glass();
    place(1, FIRE, PRESSED.x);
    place(2, JUMP, PRESSED.x, FIRE);
    place(2, JUMP, PRESSED.x);
    expect([read(JUMP), read(FIRE)]).toEqual([1, 1]);
  });
});

test("a wake lock that needs a gesture is taken at the first, held once, and taken again when lost", async () => {
  const page = new EventTarget();
  const locks = [];
  let inGesture = false;
  const request = async () => {
    if (!inGesture) throw new DOMException("Permission was denied", "NotAllowedError");
    const lock = { released: false, release: () => Object.assign(lock, { released: true }) };
    locks.push(lock);
    return lock;
  };
  vi.stubGlobal("document", page);
  vi.stubGlobal("navigator", { wakeLock: { request } });
  const heldAfter = async (...gestures) => {
    inGesture = true;
    for (const type of gestures) page.dispatchEvent(new Event(type));
    inGesture = false;
    await new Promise(setImmediate);
    return locks.filter(({ released }) => !released).length;
  };

  const left = new AbortController();
  keepScreenOn(left.signal);
  expect(await heldAfter()).toBe(0);
  expect(await heldAfter("pointerup", "touchend")).toBe(1);
  expect([await heldAfter("keydown"), locks.length]).toEqual([1, 2]);
  locks[0].release();
  expect(await heldAfter("keydown")).toBe(1);
  left.abort();
  expect(await heldAfter("keydown")).toBe(0);
});
