import type { Point } from "../../src/sim/maths/exact.ts";
import type { Control } from "../kit/controls.ts";
import { Axis } from "./axis.ts";
import { binding, connected } from "./gamepad-bindings.ts";
import { REST, Stick } from "./sticks.ts";

// Indices in the standard gamepad layout.
const START = 9;
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

/** What one device reports while nobody touches it. */
interface Resting {
  readonly id: string;
  readonly standard: boolean;
  readonly axes: readonly Axis[];
  /** Buttons that have been down from the start, as a switch on a throttle is. */
  stuck: readonly number[];
}

function pressedOn({ buttons }: Gamepad): number[] {
  return buttons.flatMap(({ pressed }, i) => (pressed ? [i] : []));
}

function restingOf(pad: Gamepad, now: number): Resting {
  const standard = pad.mapping === "standard";
  const axes = pad.axes.map((value) => new Axis(value, standard, now));
  // A browser shows a gamepad only once it is used, so a known one's first press is meant.
  return { id: pad.id, standard, axes, stuck: standard ? [] : pressedOn(pad) };
}

/** Every connected gamepad, as one. They have no events, so they are polled once a frame. */
export class Gamepads {
  readonly #sticks = [new Stick(), new Stick()];
  #pressed = new Set<number>();
  /** By the browser's index. */
  #resting: (Resting | undefined)[] = [];
  readonly #onStart: (() => void) | undefined;

  constructor(onStart?: () => void) {
    this.#onStart = onStart;
  }

  /**
   * Call when the player uses something else. Whatever an unknown device reports now is then its
   * rest: some report 0 until they are first moved, and a lever stays where it is left.
   */
  recentre(): void {
    this.#resting = this.#resting.map((resting) => (resting?.standard ? resting : undefined));
  }

  /** Returns whether anything is pressed or pushed. */
  poll(focused: boolean, now: number): boolean {
    const before = this.#pressed;
    const pressed: number[] = [];
    const tilts = [0, 0, 0, 0];
    if (focused) {
      this.#resting = connected().map((pad, index) => {
        if (!pad) return undefined;
        const known = this.#resting[index];
        const resting = known && known.id === pad.id ? known : restingOf(pad, now);
        const down = pressedOn(pad);
        resting.stuck = resting.stuck.filter((button) => down.includes(button));
        pressed.push(...down.filter((button) => !resting.stuck.includes(button)));
        for (const [i, furthest] of tilts.entries()) {
          const tilt = resting.axes[i]?.read(pad.axes[i], now) ?? 0;
          // Not the sum, in which several devices' drift would add up to a push.
          if (Math.abs(tilt) > Math.abs(furthest)) tilts[i] = tilt;
        }
        return resting;
      });
    }
    this.#pressed = new Set(pressed);
    for (const [i, stick] of this.#sticks.entries())
      stick.move({ x: tilts[2 * i], y: tilts[2 * i + 1] });
    if (this.#pressed.has(START) && !before.has(START)) {
      this.#onStart?.();
    }
    return this.#pressed.size > 0 || this.#sticks.some(({ tilt }) => tilt !== REST);
  }

  read(control: Control, controls: readonly Control[], now: number): Point {
    const bound = binding(control, controls);
    const down = (button: number): number => Number(this.#pressed.has(button));
    if (!bound) return REST;
    if ("buttons" in bound) return { x: Math.max(...Object.values(bound.buttons).map(down)), y: 0 };
    const pad = { x: down(RIGHT) - down(LEFT), y: down(DOWN) - down(UP) };
    if (bound.stick === 0 && (pad.x !== 0 || pad.y !== 0)) return pad;
    const stick = this.#sticks[bound.stick];
    return control.type === "aim" ? stick.tilt : stick.direction(now);
  }
}
