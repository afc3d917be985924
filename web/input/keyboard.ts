import type { Point } from "../../src/sim/maths/exact.ts";
import { type Compass, type Control, type Keys, keysOf } from "../kit/controls.ts";
import { REST } from "./sticks.ts";

const TAKES_KEYS =
  "input, textarea, select, dialog, [contenteditable]:not([contenteditable=false])";

/** Whether the key is for whatever has the focus, and not for the game. */
function isForThePage(event: KeyboardEvent): boolean {
  const { code, ctrlKey, metaKey, altKey } = event;
  // Unlike `event.target`, this reaches into a web component.
  const [target] = event.composedPath();
  if (ctrlKey || metaKey || altKey) return true;
  if (!(target instanceof Element)) return false;
  const presses = code === "Space" || code === "Enter";
  return target.closest(`${TAKES_KEYS}${presses ? ", button, a, summary" : ""}`) !== null;
}

interface WithLayoutMap {
  keyboard?: { getLayoutMap(): Promise<Iterable<[code: string, letter: string]>> };
}

interface KeyboardEvents {
  changed(): void;
  relettered(): void;
}

export class Keyboard {
  /** What is printed on each key, as far as the browser says or the player has shown by typing. */
  letters: Readonly<Record<string, string>> = {};
  readonly #held = new Set<string>();

  constructor(controls: readonly Control[], events: KeyboardEvents, signal: AbortSignal) {
    const down = (event: KeyboardEvent): void => {
      const { code, key } = event;
      if (isForThePage(event) || !controls.some((control) => keysOf(control).includes(code)))
        return;
      event.preventDefault();
      if (/^\S$/u.test(key) && !event.shiftKey && this.letters[code] !== key) {
        this.letters = { ...this.letters, [code]: key };
        events.relettered();
      }
      this.#held.add(code);
      events.changed();
    };
    const up = ({ code, key }: KeyboardEvent): void => {
      // macOS reports no release for a key that was let go while Command was down.
      if (key === "Meta") this.release();
      if (this.#held.delete(code) || key === "Meta") events.changed();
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
        this.letters = Object.fromEntries(map);
        events.relettered();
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
