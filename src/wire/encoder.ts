import { CHILD_BITS, childOf, makeId, parentOf, rootOf } from "../sim/define/ids.ts";
import { checksum } from "../sim/state/checksum.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { bitLength } from "./bits.ts";
import { writeDelta, writeId, writeWhole } from "./cells.ts";
import { type Ack, ENTER, FrameWriter, LEAVE } from "./frame.ts";
import type { Bookmark, Journal } from "./journal.ts";

/** What one viewer may know. */
export interface Sight {
  /** Every row that the viewer should hold now, in any order, and perhaps more than once. */
  readonly rows: readonly Row[];
  /** Whether a row that has just ceased to exist was still theirs to see. */
  sawEnd(row: Row): boolean;
}

/** Writes one viewer's frames. The socket is ordered and reliable, so each builds on the last. */
export class Encoder {
  readonly #sim: Sim;
  readonly #journal: Journal;
  readonly #seatId: number;
  readonly #out = new FrameWriter();
  /** The rows that the viewer holds, in the order that they came. */
  readonly #held: Row[] = [];
  /** What they were last marked with. */
  #heldMark = -1;
  #since: Bookmark;
  #sentTick: number;
  #checkedTick = -Infinity;

  constructor(sim: Sim, journal: Journal, seatId: number) {
    this.#sim = sim;
    this.#journal = journal;
    this.#seatId = seatId;
    this.#since = journal.open;
    this.#sentTick = sim.tick;
  }

  /** The tick of the last frame. */
  get sentTick(): number {
    return this.#sentTick;
  }

  holds(row: Row): boolean {
    if (this.#heldMark !== this.#sim.lastMark) this.#markHeld();
    return row.mark === this.#heldMark;
  }

  /** Call in each of the viewer's send slots. Returns nothing when the viewer can work this one out alone. */
  frame(sight: Sight, ack: Ack | undefined): Uint8Array<ArrayBuffer> | undefined {
    const { tick, ruleset } = this.#sim;
    const out = this.#out;
    // The checksum doubles as the heartbeat.
    const check = tick - this.#checkedTick >= ruleset.tickRate;
    const entering = this.#markInSight(sight.rows);
    out.begin({
      elapsed: tick - this.#sentTick,
      span: tick - this.#since.start,
      ack,
      checksum: check ? this.#checksum(entering) : undefined,
    });
    const headerBits = out.length;
    this.#writeRecords(entering, sight);
    this.#since = this.#journal.next;
    if (out.length === headerBits && !ack && !check) return undefined;
    this.#sentTick = tick;
    if (check) this.#checkedTick = tick - this.#stagger();
    return out.finish();
  }

  /** A wake welcomes a whole room at once, and a big one cannot afford all its checksums in one tick. */
  #stagger(): number {
    const { interest, tickRate } = this.#sim.ruleset;
    return interest && this.#checkedTick === -Infinity ? rootOf(this.#seatId) % tickRate : 0;
  }

  #markHeld(): void {
    const mark = this.#sim.newMark();
    for (const row of this.#held) row.mark = mark;
    this.#heldMark = mark;
  }

  /** Gives the latest mark to what is in sight and held, and returns the rest of what is in sight. */
  #markInSight(rows: readonly Row[]): Row[] {
    if (this.#heldMark !== this.#sim.lastMark) this.#markHeld();
    const heldMark = this.#heldMark;
    const enters = this.#sim.newMark();
    const stays = this.#sim.newMark();
    const entering: Row[] = [];
    for (const row of rows) {
      if (row.mark === heldMark) {
        row.mark = stays;
      } else if (row.mark < enters) {
        row.mark = enters;
        entering.push(row);
      }
    }
    // The order in which an area is searched depends on things that the viewer must learn nothing of.
    if (this.#sim.ruleset.interest) entering.sort((a, b) => a.id - b.id);
    return entering;
  }

  #checksum(entering: readonly Row[]): number {
    const staying = this.#held.filter((row) => row.mark === this.#sim.lastMark);
    return checksum(staying.concat(entering), this.#seatId);
  }

  #writeRecords(entering: readonly Row[], sight: Sight): void {
    const out = this.#out;
    const held = this.#held;
    const { tick, ruleset, lastMark: staying } = this.#sim;
    let place = 0;
    let kept = 0;
    for (; place < held.length; place++) {
      const row = held[place];
      const stays = row.mark === staying;
      if (stays) held[kept++] = row;
      row.place = place;
      if (stays || (!row.exists && sight.sawEnd(row))) {
        if (row.news) this.#journal.copyChanges(out, row, place, this.#owns(row), this.#since);
      } else {
        // At the start of the span, so that its last changes need not be told.
        out.record(LEAVE, place, 0);
      }
    }
    held.length = kept;
    let base = 0;
    for (const row of entering) {
      this.#writeEnter(row, place, base);
      if (ruleset.interest) base = makeId(rootOf(row.id), 0);
      writeWhole(out, row.kind, row, tick);
      if (this.#owns(row)) writeDelta(out, row.kind.ownerOnly, row, row.kind.initial, tick);
      this.#journal.copyEvents(out, row, place, this.#owns(row), this.#since);
      held.push(row);
      row.mark = staying;
      row.place = place++;
    }
  }

  #writeEnter(row: Row, place: number, base: number): void {
    const out = this.#out;
    const { kinds, seat } = this.#sim.ruleset;
    out.op(ENTER);
    out.bits(row.kind.index, bitLength(kinds.length - 1));
    if (row.kind === seat) {
      writeId(out, row.id - base);
      return;
    }
    const parent = childOf(row.id) === 0 ? undefined : this.#sim.get(parentOf(row.id));
    if (this.#writePlace(parent?.owner === row.owner ? parent : undefined, place)) {
      out.bits(childOf(row.id), CHILD_BITS);
      return;
    }
    writeId(out, row.id - base);
    if (!this.#writePlace(row.partner, place)) writeId(out, row.owner);
  }

  /** Returns whether it could: only if the viewer has been told of that row, and goes on holding it. */
  #writePlace(row: Row | undefined, listLength: number): boolean {
    const listed = row?.mark === this.#sim.lastMark;
    this.#out.flag(listed);
    if (listed) this.#out.bits(row.place, bitLength(listLength));
    return listed;
  }

  #owns(row: Row): boolean {
    return this.#seatId !== 0 && row.owner === this.#seatId;
  }
}
