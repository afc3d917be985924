import { type Signal, signal } from "@preact/signals";
import type { Point } from "../../../../src/sim/maths/exact.ts";
import { type Compass, type Control, type Keys, keysOf } from "../../../kit/controls.ts";
import { REST } from "./sticks.ts";

/** Whether the key is for whatever has the focus, and not for the game. */
function isForThePage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  const presses = code === "Space" || code === "Enter";
  return (
    target.closest(`input, textarea, select, dialog${presses ? ", button, a, summary" : ""}`) !==
    null
  );
}

interface WithLayoutMap {
  keyboard?: { getLayoutMap(): Promise<Iterable<[code: string, letter: string]>> };
}

export class Keyboard {
  /** What is printed on each key, as far as the browser says or the player has shown by typing. */
  readonly letters: Signal<Readonly<Record<string, string>>> = signal({});
  readonly #held = new Set<string>();

  constructor(controls: () => readonly Control[], onChange: () => void, signal: AbortSignal) {
    const down = (event: KeyboardEvent): void => {
      const { code, key } = event;
      if (isForThePage(event) || !controls().some((control) => keysOf(control).includes(code)))
        return;
      event.preventDefault();
      if (/^\S$/u.test(key) && !event.shiftKey && this.letters.value[code] !== key) {
        this.letters.value = { ...this.letters.value, [code]: key };
      }
      this.#held.add(code);
      onChange();
    };
    const up = ({ code, key }: KeyboardEvent): void => {
      // macOS reports no release for a key that was let go while Command was down.
      if (key === "Meta") this.release();
      if (this.#held.delete(code) || key === "Meta") onChange();
    };
    // A button that was clicked must not keep the focus, or it would take the game's Space.
    const unfocus = ({ target, detail }: MouseEvent): void => {
      if (detail > 0 && target instanceof Element && !target.closest("dialog"))
        target.closest<HTMLElement>("button, summary, [type=checkbox], [type=radio]")?.blur();
    };
    addEventListener("keydown", down, { signal });
    addEventListener("keyup", up, { signal });
    addEventListener("click", unfocus, { signal, capture: true });
    (navigator as WithLayoutMap).keyboard?.getLayoutMap().then(
      (map) => {
        this.letters.value = Object.fromEntries(map);
      },
      // Refused inside a frame; the letters are then learnt as they are typed.
      () => {},
    );
  }

  release(): void {
    this.#held.clear();
  }

  /** How far a control is pushed: x for a button or an axis, both for a direction or an aim. */
  read(control: Control): Point {
    if (this.#held.size === 0) return REST;
    if (control.type === "button" || control.type === "pointer")
      return { x: this.#any(keysOf(control)), y: 0 };
    if (control.type === "axis")
      return { x: this.#any(control.more) - this.#any(control.less), y: 0 };
    const { up, left, down, right }: Compass = control.keys;
    return { x: this.#any(right) - this.#any(left), y: this.#any(down) - this.#any(up) };
  }

  #any(keys: Keys): number {
    return Number(keys.some((code) => this.#held.has(code)));
  }
}
