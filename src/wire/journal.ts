import type { Cells } from "../sim/define/cells.ts";
import type { Row } from "../sim/state/row.ts";
import type { GameEvent, Sim, Surprises } from "../sim/state/sim.ts";
import { NO_SLOT, Slots, withRoomFor } from "../sim/state/slots.ts";
import { BitWriter, bitLength } from "./bits.ts";
import { applyDelta, type Delta, differs, narrowDelta, writeDelta, writePatch } from "./cells.ts";
import { EVENT, type FrameWriter, LEAVE, PATCH } from "./frame.ts";
import { Hashes } from "./hashes.ts";

/** Who an entry is for, among those who hold its row. */
type Readers = "all" | "owner" | "others";

/** A class for the reason that a row's `Copy` is. */
class Entry {
  /** The next about the same row. */
  next: Entry | undefined = undefined;
  /** Its row's, so that a reader need not fetch that. */
  readonly owner: number;
  /** Whether the owner's copy starts by saying which of the row's columns it is about. */
  readonly flagged: boolean;
  readonly end: number;

  /** It lies in the page's bits, from `start` to their present `end`. */
  constructor(
    row: Row,
    readonly op: number,
    readonly readers: Readers,
    readonly page: Page,
    readonly start: number,
    readonly proviso: Proviso | undefined,
    readonly tick: number,
  ) {
    this.owner = row.owner;
    this.flagged = op === PATCH && row.kind.ownerOnly.length > 0;
    this.end = page.bits.length;
  }
}

/**
 * Narrows an entry to the viewers who were `told` of a change that was foretold on that page, or to
 * those who were not: its owner, who has no need, and whoever has begun since.
 */
interface Proviso {
  readonly page: number;
  readonly told: boolean;
}

/** A patch that has been sent ahead of its tick. */
interface Foretold {
  readonly row: Row;
  readonly tick: number;
  readonly page: number;
  readonly delta: Delta;
}

/** The entries that were made between one round of sending and the next. */
interface Page {
  readonly number: number;
  /** The tick at which the page before it was closed. */
  readonly start: number;
  readonly bits: BitWriter;
  /** Of the rows that it has entries about. */
  readonly slots: number[];
  /** The rows that were removed meanwhile, those that `move` removed included. */
  readonly removed: Row[];
}

/** Where a viewer's next frame begins. */
export type Bookmark = Pick<Page, "number" | "start">;

/** One viewer's place in the journal. */
export interface Reader {
  /** 0 if they have no seat. */
  readonly seatId: number;
  /** The number of the page at which they began. */
  readonly firstPage: number;
  readonly since: Bookmark;
}

export function owns({ seatId }: Reader, { owner }: Pick<Row, "owner">): boolean {
  return seatId !== 0 && owner === seatId;
}

function isFor({ page, readers }: Entry, since: Bookmark, owned: boolean): boolean {
  return page.number >= since.number && (readers === "all" || (readers === "owner") === owned);
}

/**
 * The latest surprises, each encoded once and then copied into the frame of whoever may see it. They
 * are kept in pages, because in a crowded room viewers take turns and so read from different points.
 */
export class Journal {
  readonly slots: Slots;
  readonly hashes: Hashes;
  /** By slot: 1 if there are entries about the row. Every viewer asks this of all that they hold, so it is kept small. */
  hasEntries = new Uint8Array(0);
  readonly #sim: Sim;
  /** By a row's slot, the oldest and newest entries about it. Most rows have none. */
  readonly #first: (Entry | undefined)[] = [];
  readonly #last: (Entry | undefined)[] = [];
  readonly #surprises: Surprises = { changed: [], removed: [], events: [] };
  #foretold: Foretold[] = [];
  #page: Page;
  /** Earlier pages that some viewer has yet to read, the oldest first. */
  readonly #kept: Page[] = [];

  constructor(sim: Sim) {
    this.#sim = sim;
    this.slots = sim.slots = new Slots([...sim.rows()]);
    this.hashes = new Hashes(this.slots.rows);
    this.#page = this.#openPage({ number: 0, start: sim.tick });
    sim.surprises = this.#surprises;
  }

  /** The page that is being written. */
  get open(): Bookmark {
    return this.#page;
  }

  /** The page that will follow it, if it is turned now. */
  get next(): Bookmark {
    return { number: this.#page.number + 1, start: this.#sim.tick };
  }

  /** Encodes what has happened at the present tick. Must be called before the next `move`. */
  record(): void {
    const { changed, events, removed } = this.#surprises;
    this.#makeRoom();
    const settled = this.#settleForetold();
    for (const row of changed) {
      if (!settled.includes(row)) this.#patch(row, false);
      this.#patch(row, true);
      row.shadow = undefined;
    }
    for (const event of events) {
      const { audience, ownerOnly } = event.kind;
      if (audience === "server") continue;
      if (audience === "all") this.#event(event, ownerOnly.length > 0 ? "others" : "all");
      if (audience === "owner" || ownerOnly.length > 0) this.#event(event, "owner");
    }
    for (const row of removed) this.#end(row, LEAVE, "all", this.#page.bits.length);
    changed.length = events.length = removed.length = 0;
  }

  /** Says that at a later `tick` the row's narrow columns will change as they do from `before` to `after`. */
  foretell(row: Row, tick: number, after: Cells, before: Cells): void {
    // A seat's new stream may stamp an input with the same tick as its old one did.
    if (this.#foretold.some((it) => it.row === row && it.tick === tick)) return;
    const { number: page, bits } = this.#page;
    const start = bits.length;
    writePatch(bits, row.kind, after, before, tick);
    this.#end(row, PATCH, "all", start, { page, told: true }, tick);
    this.#foretold.push({ row, tick, page, delta: narrowDelta(row.kind, after, before) });
  }

  /** Call after each round of sending. Opens a new page, and forgets all but that many of the old ones. */
  turn(keep: number): void {
    let spare: BitWriter | undefined;
    this.#kept.push(this.#page);
    for (const { number, slots, removed, bits } of this.#kept.splice(0, this.#kept.length - keep)) {
      for (const slot of slots) {
        let first = this.#first[slot];
        while (first && first.page.number <= number) first = first.next;
        this.#setFirst(slot, first);
      }
      // Every viewer has now let go of these.
      for (const row of removed) {
        this.#setFirst(row.slot, undefined);
        this.slots.release(row);
      }
      spare = bits;
    }
    spare?.clear();
    this.#page = this.#openPage(this.next, spare);
  }

  /** For a viewer who already holds the row in that slot. */
  copyChanges(out: FrameWriter, slot: number, index: number, reader: Reader): void {
    const { since, firstPage } = reader;
    for (let entry = this.#first[slot]; entry; entry = entry.next) {
      const { proviso } = entry;
      const owned = owns(reader, entry);
      if (!isFor(entry, since, owned)) continue;
      if (proviso && proviso.told !== (!owned && firstPage < proviso.page)) continue;
      out.record(entry.op, index, entry.tick - since.start);
      if (owned && entry.flagged) out.flag(entry.readers === "owner");
      out.copy(entry.page.bits, entry.start, entry.end);
    }
  }

  /** For a viewer who has just been sent the row whole. */
  copyEvents(out: FrameWriter, slot: number, index: number, reader: Reader): void {
    const { since } = reader;
    for (let entry = this.#first[slot]; entry; entry = entry.next) {
      if (entry.op !== EVENT || !isFor(entry, since, owns(reader, entry))) continue;
      out.record(EVENT, index, entry.tick - since.start);
      out.copy(entry.page.bits, entry.start, entry.end);
    }
  }

  #makeRoom(): void {
    const { size } = this.slots;
    // Grown one by one, because V8 turns an array with gaps into a dictionary.
    while (this.#first.length < size) {
      this.#first.push(undefined);
      this.#last.push(undefined);
    }
    this.hasEntries = withRoomFor(this.hasEntries, size);
  }

  #setFirst(slot: number, entry: Entry | undefined): void {
    this.#first[slot] = entry;
    this.hasEntries[slot] = entry ? 1 : 0;
    if (!entry) this.#last[slot] = undefined;
  }

  #openPage({ number, start }: Bookmark, bits: BitWriter = new BitWriter()): Page {
    const removed: Row[] = [];
    this.slots.removed = removed;
    return { number, start, bits, slots: [], removed };
  }

  /**
   * Patches the rows whose foretold tick has come, and returns them. Those who were told need a patch
   * only if it turned out otherwise.
   */
  #settleForetold(): Row[] {
    const { tick } = this.#sim;
    const due = this.#foretold.filter((it) => it.tick <= tick && (it.row.exists || it.row.shadow));
    this.#foretold = this.#foretold.filter((it) => it.tick > tick);
    for (const { row, page, delta } of due) {
      const { steps, boxed } = row.shadow ?? row;
      this.#patch(row, false, row.shadow, { page, told: false });
      this.#patch(row, false, applyDelta({ steps: steps.slice(), boxed }, delta), {
        page,
        told: true,
      });
    }
    return due.map(({ row }) => row);
  }

  #patch(row: Row, ownerOnly: boolean, shadow = row.shadow, proviso?: Proviso): void {
    const { kind } = row;
    const columns = ownerOnly ? kind.ownerOnly : kind.shared;
    if (!shadow || !differs(columns, row, shadow)) return;
    const out = this.#page.bits;
    const start = out.length;
    if (ownerOnly) writeDelta(out, columns, row, shadow, this.#sim.tick);
    else writePatch(out, kind, row, shadow, this.#sim.tick);
    this.#end(row, PATCH, ownerOnly ? "owner" : "all", start, proviso);
  }

  #event({ kind, subject, cells }: GameEvent, readers: Readers): void {
    const { tick, ruleset } = this.#sim;
    const out = this.#page.bits;
    const start = out.length;
    out.bits(kind.index, bitLength(ruleset.events.length - 1));
    writeDelta(out, kind.shared, cells, kind.initial, tick);
    if (kind.ownerOnly.length > 0) out.flag(readers === "owner");
    if (readers === "owner") writeDelta(out, kind.ownerOnly, cells, kind.initial, tick);
    this.#end(subject, EVENT, readers, start);
  }

  #end(
    row: Row,
    op: number,
    readers: Readers,
    start: number,
    proviso?: Proviso,
    tick = this.#sim.tick,
  ): void {
    // A game may still write to a row that nobody holds any more.
    const { slot } = row;
    if (slot === NO_SLOT) return;
    const page = this.#page;
    const entry = new Entry(row, op, readers, page, start, proviso, tick);
    const last = this.#last[slot];
    if (last?.page !== page) page.slots.push(slot);
    if (last) last.next = entry;
    else this.#setFirst(slot, entry);
    this.#last[slot] = entry;
  }
}
