import type { Scene } from "../../src/client/scene/scene.ts";
import { Layout } from "../../src/sim/define/layout.ts";
import type { Point } from "../../src/sim/maths/exact.ts";
import type { Control } from "../kit/controls.ts";
import { Fingers } from "./fingers.ts";
import type { Gamepads } from "./gamepad.ts";
import { connected } from "./gamepad-bindings.ts";
import { hintsFor } from "./hints.ts";
import { Keyboard } from "./keyboard.ts";
import { showPads } from "./pads.ts";
import { Pointer, type PointerKind } from "./pointer.ts";
import { type Outlook, Pointing } from "./pointing.ts";
import { REST } from "./sticks.ts";
import type { DeviceName, Devices, Hint, InputOptions } from "./surface.ts";

const RETRY_MS = 5000;

/** It outlasts a game: the player has the same thing in their hands for the next. */
let lastUsed: DeviceName | undefined;

export class PageDevices implements Devices {
  latest: DeviceName = lastUsed ?? (matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
  active = false;
  help: readonly Hint[] = [];
  readonly #options: InputOptions;
  readonly #stopped = new AbortController();
  readonly #listeners = new Set<() => void>();
  readonly #keyboard: Keyboard;
  readonly #fingers = new Fingers(() => this.#read());
  readonly #pointer: Pointer;
  readonly #pointing: Pointing;
  /** Most players have none, so the code that reads them is fetched when the first one shows itself. */
  #gamepads: Gamepads | undefined;
  #fetchingGamepads = false;
  #focused: boolean;
  #polled: { readonly scene: Scene; readonly fields: Layout } | undefined;

  constructor(element: HTMLElement, options: InputOptions) {
    const { signal } = this.#stopped;
    this.#options = options;
    this.#focused = options.focused ?? true;
    const changedBy = (device: DeviceName): void => {
      this.#noteUseOf(device);
      this.#gamepads?.recentre();
      this.#read();
    };
    this.#keyboard = new Keyboard(
      options.controls,
      { changed: () => changedBy("keyboard"), relettered: () => this.#rewriteHelp() },
      signal,
    );
    const changed = (kind: PointerKind): void => changedBy(kind === "mouse" ? "keyboard" : "touch");
    const pressed = (at: Point): void => options.onPress?.(this.#toWorld(at));
    this.#pointer = new Pointer(element, { changed, pressed }, signal);
    this.#pointing = new Pointing(this.#pointer);
    // Otherwise a drag would scroll the page.
    element.style.touchAction = "none";
    const focus = ({ type }: Event): void => {
      this.#focused = type === "focus";
      if (!this.#focused) this.#release();
    };
    const noticeTouch = ({ pointerType }: PointerEvent): void => {
      if (pointerType === "touch") changedBy("touch");
    };
    addEventListener("blur", focus, { signal });
    addEventListener("focus", focus, { signal });
    addEventListener("pointerdown", noticeTouch, { signal });
    document.addEventListener("visibilitychange", () => this.#release(), { signal });
    this.#rewriteHelp();
  }

  get pointer(): Point | undefined {
    return this.#pointer.at && this.#toWorld(this.#pointer.at);
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    listener();
    return () => this.#listeners.delete(listener);
  }

  poll(scene: Scene): void {
    if (this.#stopped.signal.aborted) return;
    this.#polled = { scene, fields: this.#fieldsFor(scene) };
    if (!this.#fetchingGamepads && connected().some(Boolean)) void this.#fetchGamepads();
    if (this.#gamepads?.poll(this.#focused, performance.now())) this.#noteUseOf("gamepad");
    // Even with no event, because the avatar and the camera move under a pointer that is still.
    this.#read();
  }

  showPads(parent: HTMLElement, thumb: "left" | "right"): () => void {
    return showPads(parent, thumb, this.#options.controls, this.#fingers);
  }

  stop(): void {
    this.#release();
    this.#polled = undefined;
    this.#stopped.abort();
  }

  readonly #toWorld = (point: Point): Point => this.#options.toWorld?.(point) ?? point;

  /** A game's fields may depend on its config and level. */
  #fieldsFor({ config, level }: Scene): Layout {
    const before = this.#polled;
    if (before && before.scene.config === config && before.scene.level === level)
      return before.fields;
    const { fields } = this.#options.game;
    const declared = typeof fields === "function" ? fields({ config, level }) : fields;
    return new Layout("input", declared.input ?? {});
  }

  async #fetchGamepads(): Promise<void> {
    this.#fetchingGamepads = true;
    try {
      const { Gamepads } = await import("./gamepad.ts");
      this.#gamepads = new Gamepads(() => this.#options.onStart?.());
    } catch {
      setTimeout(() => {
        this.#fetchingGamepads = false;
      }, RETRY_MS);
    }
  }

  #noteUseOf(device: DeviceName): void {
    if (device === this.latest) return;
    this.latest = lastUsed = device;
    this.#rewriteHelp();
  }

  #rewriteHelp(): void {
    this.help = hintsFor(this.#options.controls, this.latest, this.#keyboard.letters);
    this.#announce();
  }

  #announce(): void {
    for (const listener of [...this.#listeners]) listener();
  }

  #release(): void {
    this.#keyboard.release();
    this.#pointer.release();
    this.#gamepads?.poll(false, performance.now());
    // Last, because it reports the change.
    this.#fingers.lift(() => true);
  }

  #read(): void {
    if (!this.#polled) return;
    const { scene, fields } = this.#polled;
    const now = performance.now();
    const outlook: Outlook = {
      toWorld: this.#toWorld,
      avatar: scene.you as Point | undefined,
      fields,
    };
    const input: Record<string, number | boolean> = {};
    const { down, kind } = this.#pointer;
    let anyActive = false;
    this.#pointing.hovered = false;
    for (const control of this.#options.controls) {
      const { x, y } = this.#tiltOf(control, now);
      const active = x !== 0 || y !== 0;
      anyActive ||= active;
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
          anyActive ||= down;
        }
      }
    }
    const drifting = this.#pointing.hovered && !anyActive && !this.#pointer.isInUse(now);
    this.#options.onInput(input, drifting);
    if (anyActive === this.active) return;
    this.active = anyActive;
    this.#announce();
  }

  #tiltOf(control: Control, now: number): Point {
    const ways = [
      this.#keyboard.read(control),
      this.#fingers.read(control, now),
      this.#gamepads?.read(control, this.#options.controls, now) ?? REST,
    ];
    return ways.find(({ x, y }) => x !== 0 || y !== 0) ?? REST;
  }
}
