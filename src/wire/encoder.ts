import { CHILD_BITS, childOf, makeId, parentOf, rootOf } from "../sim/define/ids.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { NO_SLOT, withRoomFor } from "../sim/state/slots.ts";
import { bitLength } from "./bits.ts";
import { writeDelta, writeId, writeWhole } from "./cells.ts";
import { type Ack, ENTER, FrameWriter, LEAVE } from "./frame.ts";
import { type Bookmark, type Journal, owns, type Reader } from "./journal.ts";
import type { Sight } from "./sight.ts";

// Frames are written one at a time, so all encoders share these, and find them in the processor's cache.
const out = new FrameWriter();
/** By slot: where a held row is in the viewer's list. */
let indices = new Int32Array(0);

/** Writes one viewer's frames. The socket is ordered and reliable, so each builds on the last. */
export class Encoder implements Reader {
  /** The slots of the rows that the viewer holds, in the order that they came. */
  readonly held: number[] = [];
  readonly firstPage: number;
  since: Bookmark;
  /** The tick of the last frame. */
  sentTick: number;
  readonly #sim: Sim;
  readonly #journal: Journal;
  /** By slot. */
  readonly #rows: readonly Row[];
  /** When the next checksum is due. */
  #checkTick = 0;

  constructor(
    sim: Sim,
    journal: Journal,
    readonly seatId: number,
  ) {
    this.#sim = sim;
    this.#journal = journal;
    this.#rows = journal.slots.rows;
    this.since = journal.open;
    this.firstPage = journal.open.number;
    this.sentTick = sim.tick;
  }

  /**
   * Call each time that it is the viewer's turn, without fail: the slot of a removed row is then
   * given to another. Returns nothing if there is nothing to tell them.
   */
  frame(sight: Sight, ack: Ack | undefined): Uint8Array<ArrayBuffer> | undefined {
    const { tick, ruleset } = this.#sim;
    const { tickRate, interest } = ruleset;
    // A checksum goes out once a second, which also tells the viewer that the room is alive.
    const check = tick >= this.#checkTick;
    out.begin(
      {
        elapsed: tick - this.sentTick,
        span: tick - this.since.start,
        ack,
        checksum: check ? this.#checksum(sight) : undefined,
      },
      ruleset.foretellTicks,
    );
    const headerBits = out.length;
    const listLength = this.held.length;
    const endedInOutcome = this.#writeHeld(sight);
    this.#writeEntering(sight, listLength);
    this.since = this.#journal.next;
    // An outcome may be no surprise, but a client will not show it until a frame has passed its tick.
    const needed = out.length > headerBits || ack || check || endedInOutcome;
    if (!needed && !this.held.some((slot) => this.#isDecided(slot))) return undefined;
    this.sentTick = tick;
    // In a big room everyone has theirs as a second begins, so that its rows are seldom hashed.
    if (check) this.#checkTick = tick + tickRate - (interest ? tick % tickRate : 0);
    return out.finish();
  }

  #checksum(sight: Sight): number {
    const slots = this.held.filter((slot) => sight.stays(slot)).concat(sight.entering);
    return this.#journal.hashes.checksum(slots, this.seatId, this.#journal.open.number);
  }

  /** Tells of what was held, and lets go of what is not seen. Returns whether any of that ended in an outcome. */
  #writeHeld(sight: Sight): boolean {
    const { held } = this;
    const journal = this.#journal;
    const { hasEntries } = journal;
    const { gone, size } = journal.slots;
    indices = withRoomFor(indices, size);
    let kept = 0;
    let endedInOutcome = false;
    for (let index = 0; index < held.length; index++) {
      const slot = held[index];
      if (sight.stays(slot)) {
        held[kept++] = slot;
        indices[slot] = index;
        if (hasEntries[slot]) journal.copyChanges(out, slot, index, this);
      } else if (gone[slot] && sight.sawEnd(this.#rows[slot])) {
        if (hasEntries[slot]) journal.copyChanges(out, slot, index, this);
        endedInOutcome ||= this.#isDecided(slot);
      } else {
        // It went out of sight. Dated to the start of the span, so that its last changes need not be sent.
        out.record(LEAVE, index, 0);
      }
    }
    held.length = kept;
    return endedInOutcome;
  }

  #writeEntering(sight: Sight, listLength: number): void {
    const { tick, ruleset } = this.#sim;
    const journal = this.#journal;
    const entering = sight.entering.map((slot) => this.#rows[slot]);
    // Sorted, because the order in which an area is searched would leak where hidden entities are.
    if (ruleset.interest) entering.sort((a, b) => a.id - b.id);
    let index = listLength;
    let base = 0;
    for (const row of entering) {
      const { slot, kind } = row;
      this.#writeEnter(sight, row, index, base);
      if (ruleset.interest) base = makeId(rootOf(row.id), 0);
      writeWhole(out, kind, row, tick);
      if (owns(this, row)) writeDelta(out, kind.ownerOnly, row, kind.initial, tick);
      if (journal.hasEntries[slot]) journal.copyEvents(out, slot, index, this);
      this.held.push(slot);
      sight.hold(slot);
      indices[slot] = index++;
    }
  }

  #writeEnter(sight: Sight, row: Row, index: number, base: number): void {
    const { kinds, seat } = this.#sim.ruleset;
    out.op(ENTER);
    out.bits(row.kind.index, bitLength(kinds.length - 1));
    if (row.kind === seat) {
      writeId(out, row.id - base);
      return;
    }
    if (writeIndex(sight, this.#parentOf(sight, row), index)) {
      out.bits(childOf(row.id), CHILD_BITS);
      return;
    }
    writeId(out, row.id - base);
    if (!writeIndex(sight, row.partner?.slot ?? NO_SLOT, index)) writeId(out, row.owner);
  }

  /** The slot of the avatar that spawned a row, if it is held and has the same owner. */
  #parentOf(sight: Sight, row: Row): number {
    const slot = this.#journal.slots.parents[row.slot];
    if (!sight.stays(slot)) return NO_SLOT;
    // The slot may have passed to another row since.
    const { id, owner } = this.#rows[slot];
    return id === parentOf(row.id) && owner === row.owner ? slot : NO_SLOT;
  }

  /** Whether a row has come to an outcome since the viewer's last frame. */
  #isDecided(slot: number): boolean {
    return this.#rows[slot].decidedAt > this.sentTick;
  }
}

/** Names a row by its index in the viewer's list, and returns true, if it is in that list and stays there. */
function writeIndex(sight: Sight, slot: number, listLength: number): boolean {
  const listed = sight.stays(slot);
  out.flag(listed);
  if (listed) out.bits(indices[slot], bitLength(listLength));
  return listed;
}
