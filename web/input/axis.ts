const CENTRE = 0.2;
/** A stick that is let go stays at the centre for longer than this. A pedal only passes through. */
const SETTLE_MS = 200;
/** How far from its resting place an axis wanders by itself. */
const NOISE = 0.1;
/** A worn stick rests no further out than this. */
const WORN = 0.5;

/**
 * One axis of a device. Browsers list pedals, throttles and even some keyboards as gamepads, and
 * those rest at one end. So an axis is taken to rest where it was first seen, until it settles at
 * the centre: it may have been a stick that was being pushed.
 */
export class Axis {
  readonly #isStick: boolean;
  /** Nothing once it is known to rest at the centre. */
  #rest: number | undefined;
  #offCentreAt: number;

  /** `standard`: the browser knows the device, and so that this is a stick. */
  constructor(first: number, standard: boolean, now: number) {
    this.#isStick = standard || Math.abs(first) <= WORN;
    this.#rest = Math.abs(first) < CENTRE ? undefined : first;
    this.#offCentreAt = now;
  }

  /** How much of that value is the player's doing. Call once a frame. */
  read(value: number, now: number): number {
    if (Math.abs(value) >= CENTRE) this.#offCentreAt = now;
    else if (now - this.#offCentreAt >= SETTLE_MS) this.#rest = undefined;
    if (this.#rest === undefined) return value;
    return this.#isStick && Math.abs(value - this.#rest) > NOISE ? value : 0;
  }
}
