import type { Layout } from "../../src/sim/define/layout.ts";
import { clamp, type Point } from "../../src/sim/maths/exact.ts";
import type { Control } from "../kit/controls.ts";
import type { Pointer } from "./pointer.ts";

/** Each change of a whole number is sent at once, so a drag changes one no more often than this. */
const DRAG_MS = 100;

/** How the canvas was last drawn, and for whom. */
export interface Outlook {
  toWorld(point: Point): Point;
  readonly avatar: Point | undefined;
  /** The game's input fields. */
  readonly fields: Layout;
}

type Of<Type> = Extract<Control, { type: Type }>;

/** Turns the pointer into an angle or a place. Each keeps its last value while nothing sets it. */
export class Pointing {
  /** Set whenever a value is taken from a pointer that is not pressed. */
  hovered = false;
  readonly #pointer: Pointer;
  #angle = 0;
  /** Where the mouse lay when keys or a stick last aimed. It aims again once it has moved. */
  #overruledAt: Point | undefined;
  #place: Point | undefined;
  /** When the place last changed during this press. */
  #draggedAt = -Infinity;

  constructor(pointer: Pointer) {
    this.#pointer = pointer;
  }

  /** `tilt` is that of the keys or stick, if they are in use. */
  angle(control: Of<"aim">, tilt: Point | undefined, outlook: Outlook): number {
    const { at, down, kind } = this.#pointer;
    const { avatar } = outlook;
    if (tilt) {
      // The camera may be turned, or may lean. Up is still up on the screen.
      const { x, y } = this.#pointer.centre;
      const from = outlook.toWorld({ x, y });
      const to = outlook.toWorld({ x: x + tilt.x, y: y + tilt.y });
      this.#angle = Math.atan2(to.y - from.y, to.x - from.x);
      this.#overruledAt = at;
    } else if (at && avatar && kind === "mouse") {
      const mayHover = control.hover && at !== this.#overruledAt;
      if (down || (mayHover && this.#hovers(outlook, control.angle))) {
        const { x, y } = outlook.toWorld(at);
        this.#angle = Math.atan2(y - avatar.y, x - avatar.x);
      }
    }
    return this.#angle;
  }

  /** Until anything has been pointed at it is the avatar's own, so that nobody walks off to a corner. */
  place(control: Of<"pointer">, pressed: boolean, outlook: Outlook, now: number): Point {
    const { at, down } = this.#pointer;
    const { fields, avatar } = outlook;
    const fit = (value: number, name: string): number => {
      const { min = 0, max = 0, step = 1 } = fields.column(name) ?? {};
      return clamp(Math.round(value / step), min, max) * step;
    };
    const fitted = ({ x, y }: Point): Point => ({ x: fit(x, control.x), y: fit(y, control.y) });
    const dragged = pressed && now - this.#draggedAt >= DRAG_MS;
    const letGo = !pressed && this.#draggedAt !== -Infinity;
    const smooth = isSmooth(fields, control.x, control.y);
    if (at && (dragged || letGo || (down ? smooth : this.#hovers(outlook, control.x, control.y)))) {
      this.#place = fitted(outlook.toWorld(at));
      this.#draggedAt = now;
    }
    if (!pressed) this.#draggedAt = -Infinity;
    if (this.#place) return this.#place;
    const follows = avatar && this.#hovers(outlook, control.x, control.y);
    return fitted(follows ? avatar : { x: 0, y: 0 });
  }

  /**
   * Hovering sets only fields that are sent sparingly, and only for an avatar. Any other change
   * would be a message of its own.
   */
  #hovers({ avatar, fields }: Outlook, ...names: string[]): boolean {
    const hovers = avatar !== undefined && isSmooth(fields, ...names);
    this.hovered ||= hovers;
    return hovers;
  }
}

function isSmooth(fields: Layout, ...names: string[]): boolean {
  return names.every((name) => fields.column(name)?.smooth);
}
