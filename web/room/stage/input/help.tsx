import type { JSX } from "preact";
import type { Control } from "../../../kit/controls.ts";
import type { GameView } from "../../../kit/view.ts";
import type { Devices } from "./devices.ts";
import { gamepadNames } from "./gamepad.ts";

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

function ways(
  control: Control,
  controls: readonly Control[],
  { latest, keyboard }: Devices,
): string[][] {
  switch (latest.value) {
    case "touch":
      return [[GESTURES[control.type]]];
    case "gamepad":
      if (control.type === "pointer") return [["Mouse"]];
      return gamepadNames(control, controls).map((name) => [name]);
    case "keyboard": {
      const name = (code: string): string =>
        SYMBOLS[code] ??
        keyboard.letters.value[code]?.toUpperCase() ??
        code.replace(/^(Key|Digit)|(Left|Right)$/, "");
      return keyCodes(control).map((codes) => codes.map(name));
    }
  }
}

/** The controls, as they are on the device that the player is using. */
export function Help({ view, devices }: { view: GameView; devices: Devices }): JSX.Element {
  const { controls } = view;
  return (
    <dl class="help">
      {controls.map((control) => (
        <div key={control.label}>
          <dt>{control.label}</dt>
          {ways(control, controls, devices).map((names) => (
            <dd key={names.join()}>
              {names.map((name) => (
                <kbd key={name} translate={name.length > 1}>
                  {name}
                </kbd>
              ))}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
