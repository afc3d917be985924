import { Collection } from "../sim/define/cells.ts";
import type { Column } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { SEGMENT_FRAMES, SEGMENT_VALUES } from "./limits.ts";
import type { Segment, Track } from "./segment.ts";
import { alike, type Value, valueIn } from "./values.ts";

/** These tell of the people and the room. A change in them alone is not a move. */
const NOT_MOVES = new Set(["$seat.name", "$seat.host", "$seat.away", "$globals.$startable"]);

/** A segment that is still being recorded. */
export class OpenSegment {
  readonly #latest = new Map<number, Track>();
  #values = 0;

  constructor(readonly segment: Segment) {
    for (const track of segment.tracks) this.#latest.set(track.id, track);
  }

  get frames(): number {
    return this.segment.times.length;
  }

  get full(): boolean {
    return this.frames >= SEGMENT_FRAMES || this.#values >= SEGMENT_VALUES;
  }

  add(rows: readonly Row[], ms: number, tick: number): void {
    for (const row of rows) {
      const track = this.#continued(row) ?? this.#begin(row);
      const { shared } = row.kind;
      for (let i = 0; i < shared.length; i++) {
        const value = valueIn(row, shared[i]);
        if (value instanceof Collection) this.#countItems(value, track.series[i].at(-1));
        track.series[i].push(value);
      }
      track.length++;
      this.#values += shared.length;
    }
    this.segment.times.push(ms);
    this.segment.ticks.push(tick);
  }

  /** Whether its last frame has just those rows, as they now are. */
  shows(rows: readonly Row[]): boolean {
    const last = this.segment.tracks.filter((it) => it.start + it.length === this.frames);
    const unchanged = (row: Row): boolean => {
      const track = this.#continued(row);
      const same = (column: Column, i: number): boolean =>
        NOT_MOVES.has(`${row.kind.name}.${column.name}`) ||
        alike(valueIn(row, column), track?.series[i].at(-1) as Value);
      return track !== undefined && row.kind.shared.every(same);
    };
    return last.length === rows.length && rows.every(unchanged);
  }

  #continued({ id, kind, owner }: Row): Track | undefined {
    const track = this.#latest.get(id);
    const same = track?.kind === kind.index && track.owner === owner;
    return same && track.start + track.length === this.frames ? track : undefined;
  }

  #begin({ id, kind, owner }: Row): Track {
    const series = kind.shared.map((): Value[] => []);
    const track = { kind: kind.index, id, owner, start: this.frames, length: 0, series };
    this.#latest.set(id, track);
    this.segment.tracks.push(track);
    return track;
  }

  /** Only changes count. Closing a segment would not make its key frame any smaller. */
  #countItems(value: Collection, old: Value | undefined): void {
    if (old && old !== value) this.#values += [...value.changes(old as Collection)].length;
  }
}
