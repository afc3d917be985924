import type { Cells } from "../sim/define/cells.ts";
import { CHILD_BITS, makeId, rootOf } from "../sim/define/ids.ts";
import type { Kind } from "../sim/define/kind.ts";
import type { EventKind, Ruleset } from "../sim/define/ruleset.ts";
import { checksum } from "../sim/state/checksum.ts";
import { Row } from "../sim/state/row.ts";
import { Sim } from "../sim/state/sim.ts";
import { move } from "../sim/state/step.ts";
import { BitReader, bitLength, WireError } from "./bits.ts";
import { applyDelta, type Delta, readDelta, readId, readPatch, readWhole } from "./cells.ts";
import { ENTER, EVENT, type Header, LEAVE, PATCH, readHeader, readOp } from "./frame.ts";

/** A room sends at least once a second, so a longer gap is not a frame worth stepping through. */
const MAX_ELAPSED_MS = 10_000;

type Record =
  | { readonly op: "patch"; readonly row: Row; readonly delta: Delta }
  | { readonly op: "enter" | "leave"; readonly row: Row }
  | { readonly op: "event"; readonly row: Row; readonly kind: EventKind; readonly cells: Cells };

/** Rebuilds a viewer's part of the room from frames, running `move` through every tick. */
export class Decoder {
  readonly sim: Sim;
  readonly #seatId: number;
  /** In the order that they entered, which is how records name them. */
  #held: Row[] = [];
  /** The index in that list of the last record's row. */
  #index = 0;
  /** The latest to enter in this frame. */
  #entered: Row | undefined;
  /** Patches for ticks that are still to come. */
  #foretold: { readonly tick: number; readonly row: Row; readonly delta: Delta }[] = [];

  constructor(ruleset: Ruleset, seatId: number, tick: number) {
    this.sim = new Sim(ruleset);
    this.sim.tick = tick;
    this.sim.events = [];
    this.#seatId = seatId;
  }

  /**
   * Applies a frame, calling `onTick` as each tick is completed, the one it was already at
   * included. Throws a WireError if the frame is malformed or the result fails its checksum.
   */
  apply(bytes: Uint8Array, onTick?: (sim: Sim) => void): Header {
    const { sim } = this;
    const from = new BitReader(bytes);
    const header = readHeader(from);
    if (!sim.ruleset.turns && header.elapsed > sim.ruleset.ticks(MAX_ELAPSED_MS)) {
      throw new WireError(`A frame cannot come ${header.elapsed} ticks after the last.`);
    }
    const end = sim.tick + header.elapsed;
    const start = end - header.span;
    // With no `move` to run, a game of turns goes straight to the frame's end.
    const first = sim.tick;
    if (sim.ruleset.turns) [sim.tick, sim.events] = [end, []];
    while (sim.tick < start) {
      onTick?.(sim);
      this.#advance();
    }
    this.#held = this.#held.filter((row) => row.exists);
    this.#index = 0;
    this.#entered = undefined;
    const byTick = new Map<number, Record[]>();
    while (!from.exhausted) {
      const [tick, record] = this.#read(from, start, end);
      // A viewer's first frame starts at its end, and has no use for what went before.
      if (tick < first) continue;
      if (record.op === "patch" && tick > end) this.#foretold.push({ ...record, tick });
      else if (!byTick.get(tick)?.push(record)) byTick.set(tick, [record]);
    }

    const ticks = [...byTick.keys()].sort((a, b) => a - b);
    for (let next = 0; ; ) {
      while (ticks[next] <= sim.tick)
        for (const record of byTick.get(ticks[next++]) ?? []) this.#play(record);
      onTick?.(sim);
      if (sim.tick === end) break;
      this.#advance();
    }
    if (header.checksum !== undefined && header.checksum !== checksum(sim.rows(), this.#seatId)) {
      throw new WireError(`The state at tick ${end} does not match the room's checksum.`);
    }
    return header;
  }

  /** Makes the changes that the room has foretold for that world's tick, be it confirmed or predicted. */
  applyForetold(sim: Sim): void {
    for (const { tick, row, delta } of this.#foretold) {
      const copy = tick === sim.tick && row.exists && sim.get(row.id);
      if (copy) applyDelta(copy, delta);
    }
  }

  #advance(): void {
    this.sim.events = [];
    move(this.sim);
    this.applyForetold(this.sim);
    this.#foretold = this.#foretold.filter(({ tick }) => tick > this.sim.tick);
  }

  #read(from: BitReader, start: number, end: number): [tick: number, record: Record] {
    const { sim } = this;
    const op = readOp(from, this.#entered !== undefined);
    if (op === ENTER) {
      const row = this.#readEnter(from, end);
      this.#held.push(row);
      this.#entered = row;
      return [end, { op: "enter", row }];
    }
    this.#index += from.count();
    const row = this.#held[this.#index];
    if (
      !row ||
      (op !== EVENT && sim.get(row.id) !== row) ||
      (op === LEAVE && row === sim.globals)
    ) {
      throw new WireError("A record is about an entity which is not held.");
    }
    const tick = start + from.bits(bitLength(end - start + sim.ruleset.foretellTicks));
    if (tick > end + (op === PATCH ? sim.ruleset.foretellTicks : 0))
      throw new WireError("A record lies beyond its frame.");
    if (op === LEAVE) return [tick, { op: "leave", row }];
    if (op === PATCH) {
      const { kind, owner } = row;
      const ownerOnly =
        owner !== 0 && owner === this.#seatId && kind.ownerOnly.length > 0 && from.flag();
      const delta = ownerOnly ? readDelta(from, kind.ownerOnly, tick) : readPatch(from, kind, tick);
      return [tick, { op: "patch", row, delta }];
    }
    const kind = readOneOf(from, sim.ruleset.events, "event");
    const cells = applyDelta(kind.blank(), readDelta(from, kind.shared, tick));
    if (kind.ownerOnly.length > 0 && from.flag())
      applyDelta(cells, readDelta(from, kind.ownerOnly, tick));
    return [tick, { op: "event", row, kind, cells }];
  }

  #readEnter(from: BitReader, tick: number): Row {
    const { sim } = this;
    const kind = readOneOf(from, sim.ruleset.kinds, "kind");
    const [id, owner] = this.#readIds(from, kind);
    if ((kind === sim.ruleset.globals) !== (id === sim.globals.id)) {
      throw new WireError("The globals have one id, and nothing else has it.");
    }
    const cells = readWhole(from, kind, tick);
    if (owner !== 0 && owner === this.#seatId)
      applyDelta(cells, readDelta(from, kind.ownerOnly, tick));
    return new Row(sim, kind, id, owner, cells);
  }

  #readIds(from: BitReader, kind: Kind): [id: number, owner: number] {
    const { interest, seat } = this.sim.ruleset;
    const base = interest && this.#entered ? makeId(rootOf(this.#entered.id), 0) : 0;
    if (kind === seat) {
      const id = base + readId(from);
      return [id, id];
    }
    const parent = this.#readIndex(from);
    if (parent) return [makeId(rootOf(parent.id), from.bits(CHILD_BITS)), parent.owner];
    return [base + readId(from), this.#readIndex(from)?.id ?? readId(from)];
  }

  #readIndex(from: BitReader): Row | undefined {
    if (!from.flag()) return undefined;
    const row = this.#held[from.bits(bitLength(this.#held.length))];
    if (!row) throw new WireError("An entity belongs to one which is not held.");
    return row;
  }

  #play(record: Record): void {
    switch (record.op) {
      case "patch":
        applyDelta(record.row, record.delta);
        break;
      case "enter":
        this.sim.insert(record.row);
        break;
      case "leave":
        this.sim.remove(record.row);
        break;
      case "event":
        this.sim.emit({ kind: record.kind, subject: record.row, cells: record.cells });
    }
  }
}

function readOneOf<T>(from: BitReader, options: readonly T[], what: string): T {
  const index = from.bits(bitLength(Math.max(0, options.length - 1)));
  if (index >= options.length) throw new WireError(`There is no ${what} number ${index}.`);
  return options[index];
}
