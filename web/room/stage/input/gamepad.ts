import type { Point } from "../../../../src/sim/maths/exact.ts";
import type { Control } from "../../../kit/controls.ts";
import { REST, Stick } from "./sticks.ts";

// Indices in the standard gamepad layout.
const BUTTONS: readonly Readonly<Record<string, number>>[] = [
  { A: 0, RT: 7 },
  { B: 1, LT: 6 },
  { X: 2, RB: 5 },
  { Y: 3, LB: 4 },
];
const START = 9;
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

type Binding = { readonly buttons: Readonly<Record<string, number>> } | { readonly stick: 0 | 1 };

/** Buttons and sticks are dealt out in the order in which a game declares its controls. */
function binding(control: Control, controls: readonly Control[]): Binding | undefined {
  const isButton = control.type === "button";
  const place = controls.filter((other) => (other.type === "button") === isButton).indexOf(control);
  if (isButton) return BUTTONS[place] && { buttons: BUTTONS[place] };
  return place === 0 || place === 1 ? { stick: place } : undefined;
}

/** The names of the buttons or sticks that a control is bound to. */
export function gamepadNames(control: Control, controls: readonly Control[]): string[] {
  const bound = binding(control, controls);
  if (!bound) return [];
  if ("buttons" in bound) return Object.keys(bound.buttons);
  return bound.stick === 0 ? ["Left stick", "D-pad"] : ["Right stick"];
}

/** Every connected gamepad, as one. They have no events, so they are polled once a frame. */
export class Gamepads {
  readonly #sticks = [new Stick(), new Stick()];
  #pressed = new Set<number>();

  /** Returns whether anything is pressed or pushed. */
  poll(focused: boolean): boolean {
    // Plain http has no getGamepads.
    const pads = focused ? (navigator.getGamepads?.() ?? []).flatMap((pad) => pad ?? []) : [];
    const before = this.#pressed;
    this.#pressed = new Set(
      pads.flatMap((pad) => pad.buttons.flatMap(({ pressed }, i) => (pressed ? [i] : []))),
    );
    const axis = (index: number): number =>
      pads.reduce((sum, pad) => sum + (pad.axes[index] ?? 0), 0);
    for (const [i, stick] of this.#sticks.entries())
      stick.move({ x: axis(2 * i), y: axis(2 * i + 1) });
    if (this.#pressed.has(START) && !before.has(START)) {
      document.querySelector<HTMLButtonElement>("section button.primary")?.click();
    }
    return this.#pressed.size > 0 || this.#sticks.some(({ tilt }) => tilt !== REST);
  }

  read(control: Control, controls: readonly Control[], now: number): Point {
    const bound = binding(control, controls);
    const down = (button: number): number => Number(this.#pressed.has(button));
    if (!bound) return REST;
    if ("buttons" in bound) return { x: Math.max(...Object.values(bound.buttons).map(down)), y: 0 };
    const pad = { x: down(RIGHT) - down(LEFT), y: down(DOWN) - down(UP) };
    if (bound.stick === 0 && (pad.x !== 0 || pad.y !== 0)) return pad;
    const stick = this.#sticks[bound.stick];
    return control.type === "aim" ? stick.tilt : stick.direction(now);
  }
}
