// What `edgecade/input` promises. Our own page uses nothing more.

import type { Scene } from "../../src/client/scene/scene.ts";
import type { Game } from "../../src/sim/define/game.ts";
import type { Input, Types } from "../../src/sim/define/types.ts";
import type { Point } from "../../src/sim/maths/exact.ts";
import type { Control } from "../kit/controls.ts";

export type DeviceName = "keyboard" | "touch" | "gamepad";

export interface InputOptions<G extends Types = Types> {
  readonly game: Game<G>;
  readonly controls: readonly Control<NoInfer<G>>[];
  /**
   * Called by each poll and within each event, so that even a tap shorter than a frame is seen.
   * `drifting`: the input only follows a mouse that nobody is using.
   */
  onInput(input: Partial<Input<G>>, drifting: boolean): void;
  /** From CSS pixels, measured from the element's corner, to the world. */
  toWorld?(point: Point): Point;
  /** The element has been clicked or tapped, at that place in the world. */
  onPress?(place: Point): void;
  /** A gamepad's Start button has been pressed. */
  onStart?(): void;
  /** With false, gamepads are ignored until the window is next given the focus. */
  readonly focused?: boolean;
}

/** How to work one control. */
export interface Hint {
  readonly label: string;
  /** Alternatives, each the names of its keys, buttons or gestures. */
  readonly ways: readonly (readonly string[])[];
}

export interface Devices<G extends Types = Types> {
  /** The one that was used last. A mouse counts as the keyboard. */
  readonly latest: DeviceName;
  /** Whether any control is being worked. */
  readonly active: boolean;
  /** The controls, as they are on the latest device. */
  readonly help: readonly Hint[];
  /** Calls `listener` now, and when any of the above changes. Returns a function that stops that. */
  subscribe(listener: () => void): () => void;
  /** Where in the world the mouse or a finger is, while it is on the element. */
  readonly pointer: Point | undefined;
  /** Call once a frame, with the scene that was drawn last. There is no input before the first. */
  poll(scene: Scene<G>): void;
  /** Puts one thumb's touch controls into `parent`. Returns a function that takes them away. */
  showPads(parent: HTMLElement, thumb: "left" | "right"): () => void;
  /** Lets go of every control, and stops listening. */
  stop(): void;
}
