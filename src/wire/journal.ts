import type { Row } from "../sim/row.ts";
import type { GameEvent, Sim, Surprises } from "../sim/sim.ts";
import { BitWriter, bitLength } from "./bits.ts";
import { differs, writeDelta, writePatch } from "./cells.ts";
import { EVENT, type FrameWriter, LEAVE, PATCH } from "./frame.ts";

interface Bits {
  readonly start: number;
  readonly end: number;
}

/** Who an entry is for, among those who hold its row. */
type Readers = "all" | "owner" | "others";

interface Entry extends Bits {
  readonly op: number;
  /** From the start of the span. */
  readonly ticksIn: number;
  readonly readers: Readers;
}

function isFor({ readers }: Entry, owned: boolean): boolean {
  return readers === "all" || (readers === "owner") === owned;
}

/** The surprises since the last frame, each encoded once and then copied to whoever may see it. */
export class Journal {
  /** The tick of the last frame. */
  start: number;
  readonly #sim: Sim;
  readonly #surprises: Surprises = { changed: [], removed: [], events: [] };
  readonly #bits = new BitWriter();
  readonly #entries = new Map<Row, Entry[]>();
  readonly #wholes = new Map<Row, Bits>();

  constructor(sim: Sim) {
    this.#sim = sim;
    this.start = sim.tick;
    sim.surprises = this.#surprises;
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
    for (const row of removed) this.#end(row, LEAVE, "all", this.#bits.length);
    changed.length = events.length = removed.length = 0;
  }

  /** Forgets what has been sent. */
  clear(): void {
    this.start = this.#sim.tick;
    this.#bits.clear();
    for (const row of this.#entries.keys()) row.hasNews = false;
    this.#entries.clear();
    this.#wholes.clear();
  }

  /** For a viewer who already holds `row`. */
  copyChanges(out: FrameWriter, row: Row, place: number, owned: boolean): void {
    const entries = this.#entries.get(row);
    if (!entries) return;
    for (const entry of entries) {
      if (!isFor(entry, owned)) continue;
      const eitherSort = owned && entry.op === PATCH && row.kind.ownerOnly.length > 0;
      this.#copy(out, entry, place, eitherSort);
    }
  }

  /** For a viewer who does not hold `row` yet, after the head of its ENTER. */
  copyWhole(out: FrameWriter, row: Row, place: number, owned: boolean): void {
    const { start, end } = this.#wholes.get(row) ?? this.#encodeWhole(row);
    out.copy(this.#bits, start, end);
    if (owned) writeDelta(out, row.kind.ownerOnly, row, row.kind.initial, this.#sim.tick);
    if (!row.hasNews) return;
    for (const entry of this.#entries.get(row) ?? []) {
      if (entry.op === EVENT && isFor(entry, owned)) this.#copy(out, entry, place, false);
    }
  }

  #copy(out: FrameWriter, entry: Entry, place: number, sayIfOwners: boolean): void {
    out.record(entry.op, place, entry.ticksIn);
    if (sayIfOwners) out.flag(entry.readers === "owner");
    out.copy(this.#bits, entry.start, entry.end);
  }

  #encodeWhole(row: Row): Bits {
    const out = this.#bits;
    const start = out.length;
    writeDelta(out, row.kind.shared, row, row.kind.initial, this.#sim.tick);
    const whole = { start, end: out.length };
    this.#wholes.set(row, whole);
    return whole;
  }

  #patch(row: Row, ownerOnly: boolean): void {
    const { kind, shadow } = row;
    const columns = ownerOnly ? kind.ownerOnly : kind.shared;
    if (!shadow || !differs(columns, row, shadow)) return;
    const start = this.#bits.length;
    if (ownerOnly) writeDelta(this.#bits, columns, row, shadow, this.#sim.tick);
    else writePatch(this.#bits, kind, row, shadow, this.#sim.tick);
    this.#end(row, PATCH, ownerOnly ? "owner" : "all", start);
  }

  #event({ kind, subject, cells }: GameEvent, readers: Readers): void {
    const { tick, ruleset } = this.#sim;
    const out = this.#bits;
    const start = this.#bits.length;
    out.bits(kind.index, bitLength(ruleset.events.length - 1));
    writeDelta(out, kind.shared, cells, kind.initial, tick);
    if (kind.ownerOnly.length > 0) out.flag(readers === "owner");
    if (readers === "owner") writeDelta(out, kind.ownerOnly, cells, kind.initial, tick);
    this.#end(subject, EVENT, readers, start);
  }

  #end(row: Row, op: number, readers: Readers, start: number): void {
    const entry = {
      op,
      ticksIn: this.#sim.tick - this.start,
      readers,
      start,
      end: this.#bits.length,
    };
    if (row.hasNews) this.#entries.get(row)?.push(entry);
    else this.#entries.set(row, [entry]);
    row.hasNews = true;
  }
}
