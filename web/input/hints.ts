import type { Control } from "../kit/controls.ts";
import { gamepadNames } from "./gamepad-bindings.ts";
import type { DeviceName, Hint } from "./surface.ts";

const SYMBOLS: Readonly<Record<string, string>> = {
  ArrowUp: "↑",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowRight: "→",
};

const GESTURES: Readonly<Record<Control["type"], string>> = {
  button: "tap or hold",
  axis: "hold ◀ or ▶",
  direction: "drag the stick",
  aim: "drag to aim",
  pointer: "tap or drag",
};

/** The alternative sets of keys for a control, such as WASD and the arrows. */
function keyCodes(control: Control): (readonly string[])[] {
  if (control.type === "button") return control.keys.map((code) => [code]);
  if (control.type === "pointer")
    return [[control.pressed ? "Click" : "Mouse"], ...(control.keys ?? []).map((code) => [code])];
  const sets = control.type === "axis" ? [control.less, control.more] : Object.values(control.keys);
  const keys = sets[0].map((_: string, way: number) => sets.flatMap((set) => set[way] ?? []));
  return control.type === "aim" ? [["Click"], ...keys] : keys;
}

/** `letters`: what is printed on each key, where that is known. */
export function hintsFor(
  controls: readonly Control[],
  device: DeviceName,
  letters: Readonly<Record<string, string>>,
): Hint[] {
  const keyName = (code: string): string =>
    SYMBOLS[code] ?? letters[code]?.toUpperCase() ?? code.replace(/^(Key|Digit)|(Left|Right)$/, "");
  const waysOf = (control: Control): string[][] => {
    switch (device) {
      case "touch":
        return [[GESTURES[control.type]]];
      case "gamepad":
        if (control.type === "pointer") return [["Mouse"]];
        return gamepadNames(control, controls).map((name) => [name]);
      case "keyboard":
        return keyCodes(control).map((codes) => codes.map(keyName));
    }
  };
  return controls.map((control) => ({ label: control.label, ways: waysOf(control) }));
}
