import { hashRow } from "../sim/state/checksum.ts";
import type { Row } from "../sim/state/row.ts";
import { withRoomFor } from "../sim/state/slots.ts";

/**
 * Every row's share of a checksum, worked out once for all the viewers of one round. Going through
 * the rows in order is several times quicker than fetching those of each viewer.
 */
export class Hashes {
  readonly #rows: readonly Row[];
  /** By slot, two numbers: the row's hash for all but its owner, and who that is. */
  #table = new Int32Array(0);
  #round = -1;

  /** `rows` is by slot. */
  constructor(rows: readonly Row[]) {
    this.#rows = rows;
  }

  /** The same as `checksum` gives for the rows in those slots. No row may change within a round. */
  checksum(slots: readonly number[], seatId: number, round: number): number {
    if (round !== this.#round) this.#fill();
    this.#round = round;
    const table = this.#table;
    let sum = 0;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      const owned = seatId !== 0 && table[2 * slot + 1] === seatId;
      sum = (sum + (owned ? hashRow(this.#rows[slot], seatId) : table[2 * slot])) | 0;
    }
    return sum >>> 0;
  }

  #fill(): void {
    const rows = this.#rows;
    this.#table = withRoomFor(this.#table, 2 * rows.length);
    for (let slot = 0; slot < rows.length; slot++) {
      this.#table[2 * slot] = hashRow(rows[slot], 0);
      this.#table[2 * slot + 1] = rows[slot].owner;
    }
  }
}
