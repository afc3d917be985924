import { CHILD_BITS, childOf, makeId, parentOf, rootOf } from "../sim/define/ids.ts";
import { checksum } from "../sim/state/checksum.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { bitLength } from "./bits.ts";
import { writeDelta, writeId, writeWhole } from "./cells.ts";
import { type Ack, ENTER, FrameWriter, LEAVE } from "./frame.ts";
import type { Bookmark, Journal } from "./journal.ts";
import type { Marks } from "./marks.ts";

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
  readonly #marks: Marks;
  readonly #seatId: number;
  readonly #out = new FrameWriter();
  /** The rows that the viewer holds, in the order that they came. */
  readonly #held: Row[] = [];
  /** The mark that those rows were last given. */
  #heldMark = -1;
  /** The number of the page at which this viewer began. */
  readonly #firstPage: number;
  #since: Bookmark;
  #sentTick: number;
  #checkedTick = -Infinity;

  constructor(sim: Sim, journal: Journal, seatId: number) {
    this.#sim = sim;
    this.#journal = journal;
    this.#marks = journal.marks;
    this.#seatId = seatId;
    this.#since = journal.open;
    this.#firstPage = journal.open.number;
    this.#sentTick = sim.tick;
  }

  /** The tick of the last frame. */
  get sentTick(): number {
    return this.#sentTick;
  }

  holds(row: Row): boolean {
    if (this.#heldMark !== this.#marks.latest) this.#markHeld();
    return this.#marks.of(row) === this.#heldMark;
  }

  /** Call each time that it is the viewer's turn. Returns nothing if there is nothing to tell them. */
  frame(sight: Sight, ack: Ack | undefined): Uint8Array<ArrayBuffer> | undefined {
    const { tick, ruleset } = this.#sim;
    const out = this.#out;
    // A checksum goes out once a second, which also tells the viewer that the room is alive.
    const check = tick - this.#checkedTick >= ruleset.tickRate;
    const entering = this.#markInSight(sight.rows);
    out.begin(
      {
        elapsed: tick - this.#sentTick,
        span: tick - this.#since.start,
        ack,
        checksum: check ? this.#checksum(entering) : undefined,
      },
      ruleset.foretellTicks,
    );
    const headerBits = out.length;
    const decided = this.#writeRecords(entering, sight);
    this.#since = this.#journal.next;
    // An outcome may be no surprise, but a client will not show it until a frame has passed its tick.
    if (out.length === headerBits && !ack && !check && !decided) return undefined;
    this.#sentTick = tick;
    if (check) this.#checkedTick = tick - this.#stagger();
    return out.finish();
  }

  /**
   * Spreads viewers' checksums over the second. A room that wakes starts all of its streams in one
   * tick, and a big one cannot afford to checksum for them all in the same tick ever after.
   */
  #stagger(): number {
    const { interest, tickRate } = this.#sim.ruleset;
    return interest && this.#checkedTick === -Infinity ? rootOf(this.#seatId) % tickRate : 0;
  }

  #markHeld(): void {
    const mark = this.#marks.fresh();
    for (const row of this.#held) this.#marks.set(row, mark);
    this.#heldMark = mark;
  }

  /** Gives the latest mark to what is in sight and held, and returns the rest of what is in sight. */
  #markInSight(rows: readonly Row[]): Row[] {
    if (this.#heldMark !== this.#marks.latest) this.#markHeld();
    const heldMark = this.#heldMark;
    const enters = this.#marks.fresh();
    const stays = this.#marks.fresh();
    const entering: Row[] = [];
    for (const row of rows) {
      if (this.#marks.of(row) === heldMark) {
        this.#marks.set(row, stays);
      } else if (this.#marks.of(row) < enters) {
        this.#marks.set(row, enters);
        entering.push(row);
      }
    }
    // Sorted, because the order in which an area is searched would leak where hidden entities are.
    if (this.#sim.ruleset.interest) entering.sort((a, b) => a.id - b.id);
    return entering;
  }

  #checksum(entering: readonly Row[]): number {
    const staying = this.#held.filter((row) => this.#marks.of(row) === this.#marks.latest);
    return checksum(staying.concat(entering), this.#seatId);
  }

  /** Returns whether any row that the viewer sees has come to an outcome since their last frame. */
  #writeRecords(entering: readonly Row[], sight: Sight): boolean {
    const out = this.#out;
    const held = this.#held;
    const { tick, ruleset } = this.#sim;
    const staying = this.#marks.latest;
    let index = 0;
    let kept = 0;
    let decided = false;
    for (; index < held.length; index++) {
      const row = held[index];
      const stays = this.#marks.of(row) === staying;
      if (stays) held[kept++] = row;
      this.#marks.setIndex(row, index);
      if (stays || (!row.exists && sight.sawEnd(row))) {
        this.#journal.copyChanges(out, row, index, this.#owns(row), this.#since, this.#firstPage);
        decided ||= row.decidedAt > this.#sentTick;
      } else {
        // It went out of sight. Dated to the start of the span, so that its last changes need not be sent.
        out.record(LEAVE, index, 0);
      }
    }
    held.length = kept;
    let base = 0;
    for (const row of entering) {
      this.#writeEnter(row, index, base);
      if (ruleset.interest) base = makeId(rootOf(row.id), 0);
      writeWhole(out, row.kind, row, tick);
      if (this.#owns(row)) writeDelta(out, row.kind.ownerOnly, row, row.kind.initial, tick);
      this.#journal.copyEvents(out, row, index, this.#owns(row), this.#since);
      held.push(row);
      this.#marks.set(row, staying);
      this.#marks.setIndex(row, index++);
    }
    return decided;
  }

  #writeEnter(row: Row, index: number, base: number): void {
    const out = this.#out;
    const { kinds, seat } = this.#sim.ruleset;
    out.op(ENTER);
    out.bits(row.kind.index, bitLength(kinds.length - 1));
    if (row.kind === seat) {
      writeId(out, row.id - base);
      return;
    }
    const parent = childOf(row.id) === 0 ? undefined : this.#sim.get(parentOf(row.id));
    if (this.#writeIndex(parent?.owner === row.owner ? parent : undefined, index)) {
      out.bits(childOf(row.id), CHILD_BITS);
      return;
    }
    writeId(out, row.id - base);
    if (!this.#writeIndex(row.partner, index)) writeId(out, row.owner);
  }

  /** Names a row by its index in the viewer's list, and returns true, if it is in that list and stays there. */
  #writeIndex(row: Row | undefined, listLength: number): boolean {
    const listed = row !== undefined && this.#marks.of(row) === this.#marks.latest;
    this.#out.flag(listed);
    if (listed) this.#out.bits(this.#marks.indexOf(row), bitLength(listLength));
    return listed;
  }

  #owns(row: Row): boolean {
    return this.#seatId !== 0 && row.owner === this.#seatId;
  }
}
