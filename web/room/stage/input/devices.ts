import { type Signal, signal } from "@preact/signals";
import type { Point } from "../../../../src/sim/maths/exact.ts";
import { isIdlePane } from "../../../dev/pane-name.ts";
import type { Control } from "../../../kit/controls.ts";
import { Fingers } from "./fingers.ts";
import { Gamepads } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";
import { Pointer, type PointerKind } from "./pointer.ts";
import { type Outlook, Pointing } from "./pointing.ts";
import { REST } from "./sticks.ts";

export type DeviceName = "keyboard" | "touch" | "gamepad";

/** Turns keyboard, mouse, touch and gamepad into a game's input, by its one list of controls. */
export class Devices {
  controls: readonly Control[] = [];
  /** The one that was used last. The help and the touch controls follow it. */
  readonly latest: Signal<DeviceName> = signal(
    matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
  );
  /** Whether any control has been used yet. */
  readonly used: Signal<boolean> = signal(false);
  readonly keyboard: Keyboard;
  readonly fingers: Fingers;
  readonly pointer: Pointer;
  /** Whether the input last read followed a mouse that nobody is using, and nothing else. */
  drifting = false;
  readonly #pointing: Pointing;
  readonly #gamepads = new Gamepads();
  #focused = !isIdlePane();

  /** `onChange` is called within each event, so even a tap shorter than a frame is seen. */
  constructor(
    canvas: HTMLCanvasElement,
    onChange: () => void,
    onPress: (at: Point) => void,
    signal: AbortSignal,
  ) {
    const changedBy = (device: DeviceName) => (): void => {
      this.latest.value = device;
      this.#gamepads.recentre();
      onChange();
    };
    this.fingers = new Fingers(onChange);
    this.keyboard = new Keyboard(() => this.controls, changedBy("keyboard"), signal);
    const changed = (kind: PointerKind): void =>
      changedBy(kind === "mouse" ? "keyboard" : "touch")();
    this.pointer = new Pointer(canvas, { changed, pressed: onPress }, signal);
    this.#pointing = new Pointing(this.pointer);
    const focus = ({ type }: Event): void => {
      this.#focused = type === "focus";
      if (!this.#focused) this.release();
    };
    const noticeTouch = ({ pointerType }: PointerEvent): void => {
      if (pointerType === "touch") changedBy("touch")();
    };
    addEventListener("blur", focus, { signal });
    addEventListener("focus", focus, { signal });
    addEventListener("pointerdown", noticeTouch, { signal });
    document.addEventListener("visibilitychange", () => this.release(), { signal });
  }

  release(): void {
    this.keyboard.release();
    this.pointer.release();
    this.#gamepads.poll(false, performance.now());
    // Last, because it reports the change.
    this.fingers.lift(() => true);
  }

  /** Call once a frame. */
  poll(): void {
    if (this.#gamepads.poll(this.#focused, performance.now())) this.latest.value = "gamepad";
  }

  read(now: number, outlook: Outlook): Record<string, number | boolean> {
    const input: Record<string, number | boolean> = {};
    const { down, kind } = this.pointer;
    let inUse = this.pointer.isInUse(now);
    this.#pointing.hovered = false;
    for (const control of this.controls) {
      const { x, y } = this.#tiltOf(control, now);
      const active = x !== 0 || y !== 0;
      if (active) this.used.value = true;
      inUse ||= active;
      switch (control.type) {
        case "button":
          input[control.field] = active;
          break;
        case "axis":
          input[control.field] = x;
          break;
        case "direction":
          input[control.x] = x;
          input[control.y] = y;
          break;
        case "aim":
          input[control.angle] = this.#pointing.angle(
            control,
            active ? { x, y } : undefined,
            outlook,
          );
          // A finger aims with its stick.
          input[control.fire] = active || (down && kind === "mouse");
          break;
        case "pointer": {
          const place = this.#pointing.place(control, active || down, outlook, now);
          input[control.x] = place.x;
          input[control.y] = place.y;
          if (control.pressed) input[control.pressed] = active || down;
          if (down) this.used.value = true;
        }
      }
    }
    this.drifting = this.#pointing.hovered && !inUse;
    return input;
  }

  #tiltOf(control: Control, now: number): Point {
    const ways = [
      this.keyboard.read(control),
      this.fingers.read(control, now),
      this.#gamepads.read(control, this.controls, now),
    ];
    return ways.find(({ x, y }) => x !== 0 || y !== 0) ?? REST;
  }
}
