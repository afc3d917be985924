import type { Point } from "../../src/sim/maths/exact.ts";
import type { Control } from "../kit/controls.ts";
import { REST, Stick } from "./sticks.ts";

export const PRESSED: Point = { x: 1, y: 0 };

export interface Finger {
  /** The control that it came down on, which it holds until it lifts. */
  readonly control: Control;
  /** Where it came down, in CSS pixels from that control's centre. */
  readonly origin: Point;
  readonly tilt: Point;
  /** A second button that it has rolled onto: one thumb has to thrust and fire at once. */
  readonly neighbour?: Control | undefined;
}

/** Every finger on the touch controls. Several may be on one control, and each lifts only itself. */
export class Fingers {
  /** By pointer id, in the order in which they came down. */
  down: ReadonlyMap<number, Finger> = new Map();
  /** The pads that are on show, each of which draws itself again after a change. */
  readonly pads: Set<() => void> = new Set();
  readonly #sticks = new WeakMap<Control, Stick>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  place(id: number, finger: Finger): void {
    this.#set(new Map(this.down).set(id, finger));
  }

  lift(which: (finger: Finger, id: number) => boolean): void {
    this.#set(new Map([...this.down].filter(([id, finger]) => !which(finger, id))));
  }

  /**
   * The finger that works a control. Of ◀ and ▶ it is the latest, so that a turn needs no lift. On a
   * stick it is the first, so that a stray touch cannot take it over.
   */
  on(control: Control): Finger | undefined {
    return [...this.down.values()]
      .filter((finger) => finger.control === control || finger.neighbour === control)
      .at(control.type === "axis" ? -1 : 0);
  }

  read(control: Control, now: number): Point {
    const stick = this.#sticks.get(control) ?? new Stick();
    this.#sticks.set(control, stick);
    stick.move(this.on(control)?.tilt ?? REST);
    // Only a direction is throttled: a button's tap must always count.
    return control.type === "direction" ? stick.direction(now) : stick.tilt;
  }

  #set(down: ReadonlyMap<number, Finger>): void {
    this.down = down;
    for (const redraw of this.pads) redraw();
    this.#onChange();
  }
}
