import type { Point } from "../../src/sim/maths.ts";
import type { Compass, Control, Keys } from "../kit/controls.ts";

export function keysOf(control: Control): Keys {
  if (control.type === "button") return control.keys;
  if (control.type === "axis") return [...control.less, ...control.more];
  return Object.values(control.keys).flat();
}

function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.closest("input, textarea, select, dialog") !== null;
}

/** Turns keyboard and pointer into a game's input. */
export class Devices {
  controls: readonly Control[] = [];
  readonly #held = new Set<string>();
  /** In CSS pixels from the canvas's corner. */
  #pointer: Point | undefined;
  #pressed = false;
  #aim = 0;

  /** `onChange` is called within each event, so even a tap shorter than a frame is seen. */
  constructor(canvas: HTMLCanvasElement, onChange: () => void, signal: AbortSignal) {
    const key = (event: KeyboardEvent): void => {
      if (event.type === "keyup") {
        if (this.#held.delete(event.code)) onChange();
        return;
      }
      const shortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (shortcut || isTyping(event) || !this.controls.some((c) => keysOf(c).includes(event.code)))
        return;
      event.preventDefault();
      this.#held.add(event.code);
      onChange();
    };
    const pointer = (event: PointerEvent): void => {
      const { left, top } = canvas.getBoundingClientRect();
      this.#pointer = { x: event.clientX - left, y: event.clientY - top };
      if (event.type === "pointerdown") canvas.setPointerCapture(event.pointerId);
      this.#pressed = (event.buttons & 1) === 1 && canvas.hasPointerCapture(event.pointerId);
      onChange();
    };
    const release = (): void => {
      this.#held.clear();
      this.#pressed = false;
      onChange();
    };
    addEventListener("keydown", key, { signal });
    addEventListener("keyup", key, { signal });
    addEventListener("blur", release, { signal });
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      canvas.addEventListener(type, pointer, { signal });
    }
  }

  /** `angleTo` gives the direction in the world from the avatar to a point on the screen. */
  read(angleTo: (pointer: Point) => number | undefined): Record<string, number | boolean> {
    const input: Record<string, number | boolean> = {};
    for (const control of this.controls) {
      switch (control.type) {
        case "button":
          input[control.field] = this.#any(control.keys);
          break;
        case "axis":
          input[control.field] = this.#axis(control.less, control.more);
          break;
        case "direction":
          ({ x: input[control.x], y: input[control.y] } = this.#direction(control.keys));
          break;
        case "aim": {
          const { x, y } = this.#direction(control.keys);
          const byKeys = x !== 0 || y !== 0;
          if (byKeys) this.#aim = Math.atan2(y, x);
          else if (this.#pressed && this.#pointer) this.#aim = angleTo(this.#pointer) ?? this.#aim;
          input[control.angle] = this.#aim;
          input[control.fire] = byKeys || this.#pressed;
        }
      }
    }
    return input;
  }

  #any(keys: Keys): boolean {
    return keys.some((code) => this.#held.has(code));
  }

  #axis(less: Keys, more: Keys): number {
    return Number(this.#any(more)) - Number(this.#any(less));
  }

  #direction({ up, left, down, right }: Compass): Point {
    return { x: this.#axis(left, right), y: this.#axis(up, down) };
  }
}
