// A draft is a segment that is still being recorded. It goes frame by frame and is only ever added
// to, so a frame costs little and a save is a copy. It is kept in the tail, and never in a file:
//
//   count   the segment's number
//   for each frame:
//     count   its time, and another for its tick
//     count   how many rows; for each:
//       count   the number of its track and, if that is a new one, its kind, id and owner
//       for each field that has changed, one more than its index, and then the change; and last, 0
//     count   how many events; for each, its kind, its subject's kind, id and owner, and the values of both
//     count   how many seats have scored; and each of those

import { Collection } from "../sim/define/cells.ts";
import type { Column } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { ByteReader, ByteWriter } from "./bytes.ts";
import type { Shapes } from "./header.ts";
import { SEGMENT_FRAMES, SEGMENT_VALUES } from "./limits.ts";
import { emptySegment, type Happening, type Segment, type Track } from "./segment.ts";
import {
  alike,
  blankOf,
  readValue,
  readWhole,
  type Value,
  valueIn,
  writeValue,
  writeWhole,
} from "./values.ts";

/** These tell of the people and the room. A change in them alone is not a move. */
const NOT_MOVES = new Set(["$seat.name", "$seat.host", "$seat.away", "$globals.$startable"]);

export interface DraftFrame {
  readonly ms: number;
  readonly tick: number;
  readonly rows: readonly Row[];
  /** Both since the frame before. */
  readonly events: readonly Omit<Happening, "frame">[];
  readonly scorers: readonly number[];
}

/** The end of a track, which is all that is needed to add to it. */
interface Tip {
  readonly number: number;
  readonly kind: number;
  readonly owner: number;
  /** The frame after its last. */
  end: number;
  readonly values: Value[];
}

export class Draft {
  frames = 0;
  readonly #shapes: Shapes;
  readonly #out: ByteWriter;
  /** By id. */
  readonly #tips = new Map<number, Tip>();
  #tracks = 0;
  #values = 0;

  /** Carries on from the `saved` bytes of the same draft, if given. */
  constructor(
    readonly number: number,
    shapes: Shapes,
    saved?: Uint8Array,
  ) {
    this.#shapes = shapes;
    this.#out = new ByteWriter(saved);
    if (saved) this.#resume(readDraft(saved, shapes));
    else this.#out.count(number);
  }

  get full(): boolean {
    return this.frames >= SEGMENT_FRAMES || this.#values >= SEGMENT_VALUES;
  }

  add({ ms, tick, rows, events, scorers }: DraftFrame): void {
    const out = this.#out;
    out.count(ms);
    out.count(tick);
    out.count(rows.length);
    for (const row of rows) this.#addRow(row);
    out.count(events.length);
    for (const event of events) writeEvent(out, this.#shapes, event);
    out.count(scorers.length);
    for (const seat of scorers) out.count(seat);
    this.frames++;
  }

  /** Whether its last frame has just those rows, as they now are. */
  shows(rows: readonly Row[]): boolean {
    const last = [...this.#tips.values()].filter(({ end }) => end === this.frames);
    const unchanged = (row: Row): boolean => {
      const tip = this.#tipOf(row);
      const same = (column: Column, i: number): boolean =>
        NOT_MOVES.has(`${row.kind.name}.${column.name}`) ||
        alike(valueIn(row, column), tip?.values[i] as Value);
      return tip !== undefined && row.kind.shared.every(same);
    };
    return last.length === rows.length && rows.every(unchanged);
  }

  save(): Uint8Array<ArrayBuffer> {
    return this.#out.finish();
  }

  #resume({ times, tracks }: Segment): void {
    this.frames = times.length;
    for (const { id, kind, owner, start, length, series } of tracks) {
      const values = series.map((each) => each[each.length - 1]);
      this.#tips.set(id, { number: this.#tracks++, kind, owner, end: start + length, values });
      this.#values += length * series.length;
    }
  }

  #tipOf({ id, kind, owner }: Row): Tip | undefined {
    const tip = this.#tips.get(id);
    const same = tip?.kind === kind.index && tip.owner === owner;
    return same && tip.end === this.frames ? tip : undefined;
  }

  #addRow(row: Row): void {
    const out = this.#out;
    const { shared } = row.kind;
    const known = this.#tipOf(row);
    out.count(known?.number ?? this.#tracks);
    const tip = known ?? this.#begin(row);
    const { values } = tip;
    for (let i = 0; i < shared.length; i++) {
      const value = valueIn(row, shared[i]);
      const old = values[i];
      if (value === old) continue;
      out.count(i + 1);
      writeValue(out, shared[i], value, old);
      values[i] = value;
      // Only changes count. Closing a segment would not make its key frame any smaller.
      if (known && value instanceof Collection) {
        this.#values += [...value.changes(old as Collection)].length;
      }
    }
    out.count(0);
    tip.end++;
    this.#values += shared.length;
  }

  #begin({ id, kind: { index: kind, shared }, owner }: Row): Tip {
    const values = shared.map(blankOf);
    const tip = { number: this.#tracks++, kind, owner, end: this.frames, values };
    this.#tips.set(id, tip);
    for (const part of [kind, id, owner]) this.#out.count(part);
    return tip;
  }
}

export function readDraft(bytes: Uint8Array, shapes: Shapes): Segment {
  const from = new ByteReader(bytes);
  const segment = emptySegment(from.count());
  const { times, ticks, tracks, events, scores } = segment;
  for (let frame = 0; from.remaining > 0; frame++) {
    times.push(from.count());
    ticks.push(from.count());
    for (let left = from.count(); left > 0; left--) {
      const number = from.count(tracks.length);
      if (number === tracks.length) tracks.push(readBeginning(from, shapes, frame));
      readChanges(from, shapes.kinds[tracks[number].kind].shared, tracks[number]);
    }
    for (let left = from.count(); left > 0; left--) events.push(readEvent(from, shapes, frame));
    for (let left = from.count(); left > 0; left--) scores.push([frame, from.count()]);
  }
  return segment;
}

function readBeginning(from: ByteReader, { kinds }: Shapes, start: number): Track {
  const kind = from.count(kinds.length - 1);
  const series = kinds[kind].shared.map((column) => [blankOf(column)]);
  return { kind, id: from.count(), owner: from.count(), start, length: 0, series };
}

function readChanges(from: ByteReader, columns: readonly Column[], track: Track): void {
  const frame = track.length++;
  for (let field = from.count(columns.length); field > 0; field = from.count(columns.length)) {
    const values = track.series[field - 1];
    const old = values[values.length - 1];
    while (values.length <= frame) values.push(old);
    values[frame] = readValue(from, columns[field - 1], old);
  }
}

function writeEvent(out: ByteWriter, shapes: Shapes, event: Omit<Happening, "frame">): void {
  const { kind, values, subject } = event;
  for (const part of [kind, subject.kind, subject.id, subject.owner]) out.count(part);
  writeWhole(out, shapes.events[kind], values);
  writeWhole(out, shapes.kinds[subject.kind], subject.values);
}

function readEvent(from: ByteReader, { kinds, events }: Shapes, frame: number): Happening {
  const [kind, subjectKind] = [from.count(events.length - 1), from.count(kinds.length - 1)];
  const [id, owner] = [from.count(), from.count()];
  const values = readWhole(from, events[kind]);
  const subject = { kind: subjectKind, id, owner, values: readWhole(from, kinds[subjectKind]) };
  return { frame, kind, values, subject };
}
