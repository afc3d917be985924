import { checksum } from "../sim/checksum.ts";
import type { Row } from "../sim/row.ts";
import type { Sim } from "../sim/sim.ts";
import { BitWriter } from "./bits.ts";
import { writeId } from "./cells.ts";
import { type Ack, LEAVE, OP_BITS, writeHeader } from "./frame.ts";
import type { Journal } from "./journal.ts";

/** What one viewer may know. */
export interface Sight {
  /** Every row that the viewer should hold now, each once. */
  readonly rows: Iterable<Row>;
  /** Whether a row that has just ceased to exist was still theirs to see. */
  sawEnd(row: Row): boolean;
}

/** Writes one viewer's frames. The socket is ordered and reliable, so each builds on the last. */
export class Encoder {
  readonly #sim: Sim;
  readonly #journal: Journal;
  readonly #seatId: number;
  readonly #out = new BitWriter();
  /** The rows that the viewer holds, and the slot in which each was last in sight. */
  readonly #held = new Map<Row, number>();
  #slot = 0;
  #sentTick: number;
  #checkedTick = -Infinity;

  constructor(sim: Sim, journal: Journal, seatId: number) {
    this.#sim = sim;
    this.#journal = journal;
    this.#seatId = seatId;
    this.#sentTick = sim.tick;
  }

  /** The tick of the last frame. */
  get sentTick(): number {
    return this.#sentTick;
  }

  holds(row: Row): boolean {
    return this.#held.has(row);
  }

  /** Call in every send slot. Returns nothing when the viewer can work this one out alone. */
  frame(sight: Sight, ack: Ack | undefined): Uint8Array<ArrayBuffer> | undefined {
    const { tick, ruleset } = this.#sim;
    const out = this.#out;
    // The checksum doubles as the heartbeat.
    const check = tick - this.#checkedTick >= ruleset.tickRate;
    const rows = check ? [...sight.rows] : sight.rows;
    out.clear();
    writeHeader(out, {
      elapsed: tick - this.#sentTick,
      span: tick - this.#journal.start,
      ack,
      checksum: check ? checksum(rows, this.#seatId) : undefined,
    });
    const headerBits = out.length;
    this.#writeRecords(rows, sight);
    if (out.length === headerBits && !ack && !check) return undefined;
    this.#sentTick = tick;
    if (check) this.#checkedTick = tick;
    return out.finish();
  }

  #writeRecords(rows: Iterable<Row>, sight: Sight): void {
    const out = this.#out;
    const held = this.#held;
    const slot = ++this.#slot;
    let inSight = 0;
    for (const row of rows) {
      if (held.has(row)) this.#journal.copyChanges(out, row, this.#owns(row));
      else this.#journal.copyWhole(out, row, this.#owns(row));
      held.set(row, slot);
      inSight++;
    }
    if (inSight === held.size) return;
    for (const [row, seen] of held) {
      if (seen === slot) continue;
      held.delete(row);
      if (!row.exists && sight.sawEnd(row)) {
        this.#journal.copyChanges(out, row, this.#owns(row));
      } else {
        // At the start of the span, so that its last changes need not be told.
        out.bits(LEAVE, OP_BITS);
        writeId(out, row.id);
        out.count(0);
      }
    }
  }

  #owns(row: Row): boolean {
    return this.#seatId !== 0 && row.owner === this.#seatId;
  }
}
