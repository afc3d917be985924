import type { Row } from "../sim/state/row.ts";
import type { Slots } from "../sim/state/slots.ts";

/**
 * Scratch space for whichever viewer's frame is being written, shared by all of a room's encoders.
 * To make a set of rows, take a fresh mark and give it to each of them. That may overwrite other
 * sets, so a set can be trusted only while its mark is the `latest`.
 */
export class Marks {
  latest = 0;
  readonly #slots: Slots;
  #marks = new Float64Array(0);
  /** Where each marked row is in the viewer's list. */
  #indices = new Int32Array(0);

  constructor(slots: Slots) {
    this.#slots = slots;
  }

  fresh(): number {
    const { size } = this.#slots;
    if (this.#marks.length < size) {
      const marks = new Float64Array(2 * size);
      marks.set(this.#marks);
      this.#marks = marks;
      this.#indices = new Int32Array(2 * size);
    }
    return ++this.latest;
  }

  of(row: Row): number {
    return this.#marks[row.slot];
  }

  set(row: Row, mark: number): void {
    this.#marks[row.slot] = mark;
  }

  indexOf(row: Row): number {
    return this.#indices[row.slot];
  }

  setIndex(row: Row, index: number): void {
    this.#indices[row.slot] = index;
  }
}
