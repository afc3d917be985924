import type { Row } from "../sim/row.ts";
import type { Sim, Surprises } from "../sim/sim.ts";
import { BitWriter, bitLength } from "./bits.ts";
import { differs, writeDelta, writeId } from "./cells.ts";
import { ENTER, EVENT, LEAVE, OP_BITS, PATCH } from "./frame.ts";

interface Bits {
  readonly start: number;
  readonly end: number;
}

interface Entry extends Bits {
  readonly op: number;
  readonly ownerOnly: boolean;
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
    for (const { kind, subject, cells } of events) {
      if (kind.audience === "server") continue;
      this.#enter(subject, EVENT, kind.audience === "owner", () => {
        this.#bits.bits(kind.index, bitLength(this.#sim.ruleset.events.length - 1));
        writeDelta(this.#bits, kind.shared, cells, kind.initial, this.#sim.tick);
      });
    }
    for (const row of removed) this.#enter(row, LEAVE, false, () => {});
    changed.length = events.length = removed.length = 0;
  }

  /** Forgets what has been sent. */
  clear(): void {
    this.start = this.#sim.tick;
    this.#bits.clear();
    this.#entries.clear();
    this.#wholes.clear();
  }

  /** For a viewer who already holds `row`. */
  copyChanges(out: BitWriter, row: Row, owned: boolean): void {
    const entries = this.#entries.get(row);
    if (!entries) return;
    for (const { ownerOnly, start, end } of entries) {
      if (owned || !ownerOnly) out.copy(this.#bits, start, end);
    }
  }

  /** For a viewer who does not hold `row` yet. */
  copyWhole(out: BitWriter, row: Row, owned: boolean): void {
    const { start, end } = this.#wholes.get(row) ?? this.#encodeWhole(row);
    out.copy(this.#bits, start, end);
    if (owned) writeDelta(out, row.kind.ownerOnly, row, row.kind.initial, this.#sim.tick);
    for (const entry of this.#entries.get(row) ?? []) {
      if (entry.op === EVENT && (owned || !entry.ownerOnly))
        out.copy(this.#bits, entry.start, entry.end);
    }
  }

  #encodeWhole(row: Row): Bits {
    const out = this.#bits;
    const start = out.length;
    out.bits(ENTER, OP_BITS);
    writeId(out, row.id);
    out.bits(row.kind.index, bitLength(this.#sim.ruleset.kinds.length - 1));
    writeId(out, row.owner);
    writeDelta(out, row.kind.shared, row, row.kind.initial, this.#sim.tick);
    const whole = { start, end: out.length };
    this.#wholes.set(row, whole);
    return whole;
  }

  #patch(row: Row, ownerOnly: boolean): void {
    const { kind, shadow } = row;
    const columns = ownerOnly ? kind.ownerOnly : kind.shared;
    if (!shadow || !differs(columns, row, shadow)) return;
    this.#enter(row, PATCH, ownerOnly, () => {
      if (kind.ownerOnly.length > 0) this.#bits.flag(ownerOnly);
      writeDelta(this.#bits, columns, row, shadow, this.#sim.tick);
    });
  }

  #enter(row: Row, op: number, ownerOnly: boolean, writeBody: () => void): void {
    const start = this.#bits.length;
    this.#bits.bits(op, OP_BITS);
    writeId(this.#bits, row.id);
    this.#bits.count(this.#sim.tick - this.start);
    writeBody();
    const entry = { op, ownerOnly, start, end: this.#bits.length };
    const entries = this.#entries.get(row);
    if (entries) entries.push(entry);
    else this.#entries.set(row, [entry]);
  }
}
