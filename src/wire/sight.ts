import type { Row } from "../sim/state/row.ts";
import { NO_SLOT, type Slots, withRoomFor } from "../sim/state/slots.ts";

/** How a row stands with a viewer: either, both or neither. */
export const HELD = 1;
const SEEN = 2;
const STAYS = HELD | SEEN;

/**
 * What one viewer holds, against what they should hold now. Interest fills it in and an encoder reads
 * it. A room has one for all of its viewers, who take turns, so that it stays in the processor's cache.
 */
export class Sight {
  /** By slot. */
  marks = new Uint8Array(0);
  /** The slots that are seen and not held, in the order that they were seen. */
  entering: number[] = [];
  /** Whether a row that has just ceased to exist was still theirs to see. */
  sawEnd: (row: Row) => boolean = () => true;
  readonly #rows: readonly Row[];

  constructor({ rows }: Slots) {
    this.#rows = rows;
  }

  /** Starts on a viewer who holds the rows in those slots, and sees nothing yet. */
  begin(held: readonly number[]): void {
    const size = this.#rows.length;
    this.marks = withRoomFor(this.marks, size);
    const marks = this.marks.fill(0, 0, size);
    for (let i = 0; i < held.length; i++) marks[held[i]] = HELD;
    marks[NO_SLOT] = SEEN;
    this.entering = [];
  }

  /** Seeing a row again, or NO_SLOT, changes nothing. */
  see(slot: number): void {
    const mark = this.marks[slot];
    if (mark === 0) this.entering.push(slot);
    this.marks[slot] = mark | SEEN;
  }

  sees(slot: number): boolean {
    return this.marks[slot] >= SEEN;
  }

  stays(slot: number): boolean {
    return this.marks[slot] === STAYS;
  }

  /** Call as each entering row is written. */
  hold(slot: number): void {
    this.marks[slot] = STAYS;
  }
}
