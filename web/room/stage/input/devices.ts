import { type Signal, signal } from "@preact/signals";
import type { Point } from "../../../../src/sim/maths/exact.ts";
import type { Control } from "../../../kit/controls.ts";
import { Fingers } from "./fingers.ts";
import { Gamepads } from "./gamepad.ts";
import { Keyboard } from "./keyboard.ts";
import { Mouse } from "./mouse.ts";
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
  readonly #mouse: Mouse;
  readonly #gamepads = new Gamepads();
  #focused = true;
  #aim = 0;

  /** `onChange` is called within each event, so even a tap shorter than a frame is seen. */
  constructor(canvas: HTMLCanvasElement, onChange: () => void, signal: AbortSignal) {
    const changedBy = (device: DeviceName) => (): void => {
      this.latest.value = device;
      this.#gamepads.recentre();
      onChange();
    };
    this.fingers = new Fingers(onChange);
    this.keyboard = new Keyboard(() => this.controls, changedBy("keyboard"), signal);
    this.#mouse = new Mouse(canvas, changedBy("keyboard"), signal);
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
    this.#mouse.pressedAt = undefined;
    this.#gamepads.poll(false, performance.now());
    // Last, because it reports the change.
    this.fingers.lift(() => true);
  }

  /** Call once a frame. */
  poll(): void {
    if (this.#gamepads.poll(this.#focused, performance.now())) this.latest.value = "gamepad";
  }

  /** `angleTo` gives the direction in the world from the avatar to a point on the screen. */
  read(
    now: number,
    angleTo: (pointer: Point) => number | undefined,
    rotation: number,
  ): Record<string, number | boolean> {
    const input: Record<string, number | boolean> = {};
    for (const control of this.controls) {
      const { x, y } = this.#tiltOf(control, now);
      const active = x !== 0 || y !== 0;
      if (active) this.used.value = true;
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
        case "aim": {
          const { pressedAt } = this.#mouse;
          if (active) this.#aim = Math.atan2(y, x) - rotation;
          else if (pressedAt) this.#aim = angleTo(pressedAt) ?? this.#aim;
          input[control.angle] = this.#aim;
          input[control.fire] = active || pressedAt !== undefined;
        }
      }
    }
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
