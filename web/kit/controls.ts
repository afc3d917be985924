import type { InputName as Name, Types } from "../../src/sim/define/types.ts";

/** KeyboardEvent.code values, which name a key's place and not its letter. */
export type Keys = readonly string[];

export interface Compass {
  readonly up: Keys;
  readonly left: Keys;
  readonly down: Keys;
  readonly right: Keys;
}

export const WASD: Compass = { up: ["KeyW"], left: ["KeyA"], down: ["KeyS"], right: ["KeyD"] };
export const IJKL: Compass = { up: ["KeyI"], left: ["KeyJ"], down: ["KeyK"], right: ["KeyL"] };
export const WASD_OR_ARROWS: Compass = {
  up: ["KeyW", "ArrowUp"],
  left: ["KeyA", "ArrowLeft"],
  down: ["KeyS", "ArrowDown"],
  right: ["KeyD", "ArrowRight"],
};

/** One thing that a player can do, and the input fields that it sets. The help is made from these. */
export type Control<G extends Types = Types> = { readonly label: string } & (
  | { readonly type: "button"; readonly field: Name<G>; readonly keys: Keys }
  | { readonly type: "axis"; readonly field: Name<G>; readonly less: Keys; readonly more: Keys }
  /** Two axes; y grows downwards. */
  | { readonly type: "direction"; readonly x: Name<G>; readonly y: Name<G>; readonly keys: Compass }
  /** An angle from the avatar to the pointer, and a flag that is set while it is pressed. */
  | {
      readonly type: "aim";
      readonly angle: Name<G>;
      readonly fire: Name<G>;
      readonly keys: Compass;
      /** The angle follows a mouse whose button is up, too. */
      readonly hover?: boolean;
    }
  /** The place in the world that is under the mouse or a finger. */
  | {
      readonly type: "pointer";
      readonly x: Name<G>;
      readonly y: Name<G>;
      /** A flag that is set while the button, the finger or one of `keys` is down. */
      readonly pressed?: Name<G>;
      readonly keys?: Keys;
    }
);

export function keysOf(control: Control): Keys {
  if (control.type === "button") return control.keys;
  if (control.type === "pointer") return control.keys ?? [];
  if (control.type === "axis") return [...control.less, ...control.more];
  return Object.values(control.keys).flat();
}

/** Whether it needs a thumb's stick, on a gamepad or a touch screen. */
export function takesStick({ type }: Control): boolean {
  return type !== "button" && type !== "pointer";
}
