import { distance, type Point } from "../../src/sim/maths/exact.ts";
import { KEEP_ALIVE_MS } from "../../src/wire/messages.ts";

/** A mouse that goes this far in this time is being used. One on a shaken desk does not. */
const SWEEP_PX = 100;
const SWEEP_MS = 500;
/** Long enough for an input to go out, even if only as a keep-alive. */
const USED_MS = 1.5 * KEEP_ALIVE_MS;

export type PointerKind = "mouse" | "finger";

export interface PointerEvents {
  /** It was pressed, dragged or let go. Hovering is no event, since each frame looks. */
  changed(kind: PointerKind): void;
  pressed(at: Point): void;
}

/** The mouse, a pen, or the first finger on the element. Fingers on the touch controls are not it. */
export class Pointer {
  /** In CSS pixels from the element's corner, while it is over the element or held. */
  at: Point | undefined;
  kind: PointerKind = "mouse";
  /** The id of the one that is down. */
  #held: number | undefined;
  #sweep = { from: { x: 0, y: 0 }, at: -Infinity };
  #usedAt = -Infinity;
  readonly #element: HTMLElement;

  constructor(element: HTMLElement, events: PointerEvents, signal: AbortSignal) {
    this.#element = element;
    const follow = (event: PointerEvent): void => {
      const { type, pointerId, buttons } = event;
      const kind = event.pointerType === "touch" ? "finger" : "mouse";
      const wasDown = this.down;
      // A finger cannot hover, nor take over from one that is down.
      if (wasDown ? pointerId !== this.#held : kind === "finger" && type !== "pointerdown") return;
      const down = (buttons & 1) === 1 && (wasDown || type === "pointerdown");
      // By what was pressed, so that a button inside the element still gets its click.
      if (down && !wasDown) (event.target as Element).setPointerCapture(pointerId);
      const { left, top } = element.getBoundingClientRect();
      const at = { x: event.clientX - left, y: event.clientY - top };
      const gone = type === "pointercancel" || (type === "pointerleave" && !down);
      this.at = gone ? undefined : at;
      this.kind = kind;
      this.#held = down ? pointerId : undefined;
      this.#noteSweep(at, performance.now());
      if (down || wasDown) events.changed(kind);
      if (down && !wasDown) events.pressed(at);
      if (kind === "finger" && !down) this.at = undefined;
    };
    for (const type of ["down", "move", "up", "cancel", "leave"] as const)
      element.addEventListener(`pointer${type}`, follow, { signal });
  }

  /** The middle of the element, measured as `at` is. */
  get centre(): Point {
    return { x: this.#element.clientWidth / 2, y: this.#element.clientHeight / 2 };
  }

  get down(): boolean {
    return this.#held !== undefined;
  }

  /** Whether it has lately been pressed, or moved as only a hand moves it. */
  isInUse(now: number): boolean {
    return this.down || now - this.#usedAt < USED_MS;
  }

  release(): void {
    this.#held = undefined;
    this.at = undefined;
  }

  #noteSweep(to: Point, now: number): void {
    if (now - this.#sweep.at > SWEEP_MS) this.#sweep = { from: to, at: now };
    if (this.down || distance(this.#sweep.from, to) >= SWEEP_PX) this.#usedAt = now;
  }
}
