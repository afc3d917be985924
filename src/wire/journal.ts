import type { Row } from "../sim/state/row.ts";
import type { GameEvent, Sim, Surprises } from "../sim/state/sim.ts";
import { BitWriter, bitLength } from "./bits.ts";
import { differs, writeDelta, writePatch } from "./cells.ts";
import { EVENT, type FrameWriter, LEAVE, PATCH } from "./frame.ts";

/** Who an entry is for, among those who hold its row. */
type Readers = "all" | "owner" | "others";

interface Entry {
  readonly page: Page;
  /** Where it is in that page's bits. */
  readonly start: number;
  readonly end: number;
  readonly op: number;
  readonly tick: number;
  readonly readers: Readers;
}

/** What was taken down between one send slot and the next. */
interface Page {
  readonly number: number;
  /** The tick of the slot before it. */
  readonly start: number;
  readonly bits: BitWriter;
  /** Those that it has entries about. */
  readonly rows: Row[];
}

/** Where a viewer's next frame begins. */
export type Bookmark = Pick<Page, "number" | "start">;

const NO_NEWS: readonly Entry[] = [];

function newsOf(row: Row): Entry[] | undefined {
  return row.news as Entry[] | undefined;
}

function isFor({ page, readers }: Entry, since: Bookmark, owned: boolean): boolean {
  return page.number >= since.number && (readers === "all" || (readers === "owner") === owned);
}

/** The latest surprises, each encoded once and then copied to whoever may see it. */
export class Journal {
  readonly #sim: Sim;
  readonly #surprises: Surprises = { changed: [], removed: [], events: [] };
  #page: Page;
  /** Earlier pages that some viewer has yet to read, the oldest first. */
  readonly #kept: Page[] = [];

  constructor(sim: Sim) {
    this.#sim = sim;
    this.#page = { number: 0, start: sim.tick, bits: new BitWriter(), rows: [] };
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

  /** Takes down what has happened at the present tick. Must be called before the next `move`. */
  record(): void {
    const { changed, events, removed } = this.#surprises;
    for (const row of changed) {
      this.#patch(row, false);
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

  /** Call after each send slot. Forgets all but that many of the latest pages. */
  turn(keep: number): void {
    let spare: BitWriter | undefined;
    this.#kept.push(this.#page);
    for (const { number, rows, bits } of this.#kept.splice(0, this.#kept.length - keep)) {
      for (const row of rows) {
        const news = newsOf(row) ?? NO_NEWS;
        const later = news.findIndex(({ page }) => page.number > number);
        row.news = later < 0 ? undefined : news.slice(later);
      }
      spare = bits;
    }
    spare?.clear();
    const { number, start } = this.next;
    this.#page = { number, start, bits: spare ?? new BitWriter(), rows: [] };
  }

  /** For a viewer who already holds `row`. */
  copyChanges(out: FrameWriter, row: Row, place: number, owned: boolean, since: Bookmark): void {
    for (const entry of newsOf(row) ?? NO_NEWS) {
      if (!isFor(entry, since, owned)) continue;
      out.record(entry.op, place, entry.tick - since.start);
      if (owned && entry.op === PATCH && row.kind.ownerOnly.length > 0)
        out.flag(entry.readers === "owner");
      out.copy(entry.page.bits, entry.start, entry.end);
    }
  }

  /** For a viewer who has just been sent `row` whole. */
  copyEvents(out: FrameWriter, row: Row, place: number, owned: boolean, since: Bookmark): void {
    for (const entry of newsOf(row) ?? NO_NEWS) {
      if (entry.op !== EVENT || !isFor(entry, since, owned)) continue;
      out.record(EVENT, place, entry.tick - since.start);
      out.copy(entry.page.bits, entry.start, entry.end);
    }
  }

  #patch(row: Row, ownerOnly: boolean): void {
    const { kind, shadow } = row;
    const columns = ownerOnly ? kind.ownerOnly : kind.shared;
    if (!shadow || !differs(columns, row, shadow)) return;
    const out = this.#page.bits;
    const start = out.length;
    if (ownerOnly) writeDelta(out, columns, row, shadow, this.#sim.tick);
    else writePatch(out, kind, row, shadow, this.#sim.tick);
    this.#end(row, PATCH, ownerOnly ? "owner" : "all", start);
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

  #end(row: Row, op: number, readers: Readers, start: number): void {
    const page = this.#page;
    const entry = { page, op, tick: this.#sim.tick, readers, start, end: page.bits.length };
    const news = newsOf(row);
    if (news?.at(-1)?.page !== page) page.rows.push(row);
    if (news) news.push(entry);
    else row.news = [entry];
  }
}
