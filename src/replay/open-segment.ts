import { Collection } from "../sim/define/cells.ts";
import type { Column } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { SEGMENT_FRAMES, SEGMENT_VALUES } from "./limits.ts";
import type { Segment, Track } from "./segment.ts";
import { alike, type Value, valueIn } from "./values.ts";

/** These tell of the people and the room. A change in them alone is not a move. */
const NOT_MOVES = new Set(["$seat.name", "$seat.host", "$seat.away", "$globals.$startable"]);

interface OpenTrack {
  readonly track: Track;
  /** The last value of each series. Most fields stand still, and their series are then left untouched. */
  readonly latest: Value[];
}

/** A segment that is still being recorded. */
export class OpenSegment {
  /** By id. */
  readonly #tracks = new Map<number, OpenTrack>();
  #values = 0;

  constructor(readonly segment: Segment) {
    for (const track of segment.tracks) {
      const latest = track.series.map((values) => values[values.length - 1]);
      this.#tracks.set(track.id, { track, latest });
    }
  }

  get frames(): number {
    return this.segment.times.length;
  }

  get full(): boolean {
    return this.frames >= SEGMENT_FRAMES || this.#values >= SEGMENT_VALUES;
  }

  add(rows: readonly Row[], ms: number, tick: number): void {
    for (const row of rows) {
      const open = this.#continued(row);
      if (open) this.#extend(open, row);
      else this.#begin(row);
      this.#values += row.kind.shared.length;
    }
    this.segment.times.push(ms);
    this.segment.ticks.push(tick);
  }

  /** Whether its last frame has just those rows, as they now are. */
  shows(rows: readonly Row[]): boolean {
    const last = this.segment.tracks.filter((it) => it.start + it.length === this.frames);
    const unchanged = (row: Row): boolean => {
      const latest = this.#continued(row)?.latest;
      const same = (column: Column, i: number): boolean =>
        NOT_MOVES.has(`${row.kind.name}.${column.name}`) ||
        alike(valueIn(row, column), latest?.[i] as Value);
      return latest !== undefined && row.kind.shared.every(same);
    };
    return last.length === rows.length && rows.every(unchanged);
  }

  #continued({ id, kind, owner }: Row): OpenTrack | undefined {
    const open = this.#tracks.get(id);
    if (!open) return undefined;
    const { track } = open;
    const same = track.kind === kind.index && track.owner === owner;
    return same && track.start + track.length === this.frames ? open : undefined;
  }

  #begin(row: Row): void {
    const { id, kind, owner } = row;
    const latest = kind.shared.map((column) => valueIn(row, column));
    const series = latest.map((value) => [value]);
    const track = { kind: kind.index, id, owner, start: this.frames, length: 1, series };
    this.#tracks.set(id, { track, latest });
    this.segment.tracks.push(track);
  }

  #extend({ track, latest }: OpenTrack, row: Row): void {
    const { shared } = row.kind;
    for (let i = 0; i < shared.length; i++) {
      const value = valueIn(row, shared[i]);
      const old = latest[i];
      if (value === old) continue;
      const values = track.series[i];
      while (values.length < track.length) values.push(old);
      values.push(value);
      latest[i] = value;
      // Only changes count. Closing a segment would not make its key frame any smaller.
      if (value instanceof Collection) this.#values += [...value.changes(old as Collection)].length;
    }
    track.length++;
  }
}
