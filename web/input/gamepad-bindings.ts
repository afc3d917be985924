import { type Control, takesStick } from "../kit/controls.ts";

// Indices in the standard gamepad layout.
const BUTTONS: readonly Readonly<Record<string, number>>[] = [
  { A: 0, RT: 7 },
  { B: 1, LT: 6 },
  { X: 2, RB: 5 },
  { Y: 3, LB: 4 },
];

type Binding = { readonly buttons: Readonly<Record<string, number>> } | { readonly stick: 0 | 1 };

/** Buttons and sticks are dealt out in the order in which a game declares its controls. */
export function binding(control: Control, controls: readonly Control[]): Binding | undefined {
  const isButton = control.type === "button";
  const place = controls
    .filter(isButton ? ({ type }) => type === "button" : takesStick)
    .indexOf(control);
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

export function connected(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    // Plain http has no such function, and a frame or a permissions policy may forbid it.
    return [];
  }
}
