// A segment is some seconds of a match. Its first frame is a key frame: it needs no other segment.
// It is stored field by field, not frame by frame, which puts like bytes side by side:
//
//   count   its number in the replay
//   count   how many frames; a series of their times, and another of their ticks
//   count   how many scoring moments; for each, its frame and its seat
//   for each kind of row:
//     count   how many tracks; their ids, owners, first frames and lengths, as four series
//     for each field, for each track: a series or, of a text or a collection, each value that it
//             takes and for how many frames
//   count   how many events; for each, its frame, its kind, its values, and its subject: the track
//           that it has, or else its kind, id and owner; and how it differs from that track's values

import type { Column } from "../sim/define/layout.ts";
import { clamp } from "../sim/maths/exact.ts";
import { ByteReader, ByteWriter, ReplayError } from "./bytes.ts";
import type { Shapes } from "./header.ts";
import { SEGMENT_FRAMES } from "./limits.ts";
import { readSeries, writeSeries } from "./series.ts";
import {
  alike,
  blankOf,
  isBoxed,
  readValue,
  readWhole,
  type Value,
  writeValue,
  writeWhole,
} from "./values.ts";

/** Far more than a recorder puts in a segment, and little enough to hold in memory. */
const MAX_VALUES = 4_000_000;

interface Identity {
  /** An index in `Shapes.kinds`. */
  readonly kind: number;
  readonly id: number;
  readonly owner: number;
}

/** A row at one moment, with a value for each of its shared fields. */
export interface Sample extends Identity {
  readonly values: readonly Value[];
}

/** A row for as long as it was in sight. */
export interface Track extends Identity {
  readonly start: number;
  length: number;
  /** For each shared field, its value in each frame. A series may stop at its last change. */
  readonly series: Value[][];
}

export interface Happening {
  /** The first frame after it. */
  readonly frame: number;
  readonly kind: number;
  readonly values: readonly Value[];
  readonly subject: Sample;
}

/** What can be read of a segment without its fields. */
export interface Outline {
  readonly number: number;
  /** For each frame, in ms from the start of the replay. */
  readonly times: number[];
  readonly ticks: number[];
  readonly scores: (readonly [frame: number, seat: number])[];
}

export interface Segment extends Outline {
  readonly tracks: Track[];
  readonly events: Happening[];
}

export function emptySegment(number: number): Segment {
  return { number, times: [], ticks: [], scores: [], tracks: [], events: [] };
}

/** A series' value in a frame of its track, or in the nearest one. */
function valueAt(values: readonly Value[], frame: number): Value {
  return values[clamp(frame, 0, values.length - 1)];
}

export function samplesAt({ tracks }: Segment, frame: number): Sample[] {
  return tracks
    .filter(({ start, length }) => frame >= start && frame < start + length)
    .map(({ kind, id, owner, start, series }) => {
      return { kind, id, owner, values: series.map((values) => valueAt(values, frame - start)) };
    });
}

/** The same segment without its first `frames`. */
export function skip(segment: Segment, frames: number): Segment {
  return {
    number: segment.number,
    times: segment.times.slice(frames),
    ticks: segment.ticks.slice(frames),
    scores: segment.scores.flatMap(([at, seat]) => (at < frames ? [] : [[at - frames, seat]])),
    tracks: segment.tracks.flatMap((track) => {
      const lost = Math.max(0, frames - track.start);
      const series = track.series.map((values) => values.slice(Math.min(lost, values.length - 1)));
      const [start, length] = [track.start + lost - frames, track.length - lost];
      return length > 0 ? [{ ...track, start, length, series }] : [];
    }),
    events: segment.events.flatMap((it) =>
      it.frame < frames ? [] : [{ ...it, frame: it.frame - frames }],
    ),
  };
}

export function writeSegment(segment: Segment, shapes: Shapes): Uint8Array<ArrayBuffer> {
  const out = new ByteWriter();
  out.count(segment.number);
  out.count(segment.times.length);
  writeSeries(out, segment.times, 0);
  writeSeries(out, segment.ticks, 0);
  out.count(segment.scores.length);
  for (const number of segment.scores.flat()) out.count(number);
  const tracks = shapes.kinds.flatMap(({ shared }, kind) => {
    const ofKind = segment.tracks.filter((track) => track.kind === kind);
    writeTracks(out, shared, ofKind);
    return ofKind;
  });
  writeEvents(out, shapes, segment.events, tracks);
  return out.finish();
}

export function readOutline(from: ByteReader): Outline {
  const number = from.count();
  const frames = Math.max(1, from.count(SEGMENT_FRAMES));
  return {
    number,
    times: readSeries(from, frames, 0),
    ticks: readSeries(from, frames, 0),
    scores: from.many(() => [from.count(frames - 1), from.count()]),
  };
}

export function readSegment(bytes: Uint8Array, shapes: Shapes): Segment {
  const from = new ByteReader(bytes);
  const outline = readOutline(from);
  const frames = outline.times.length;
  const budget = { values: MAX_VALUES };
  const tracks = shapes.kinds.flatMap(({ shared }, kind) => {
    const ofKind = readLives(from, kind, frames, budget, shared.length);
    for (const column of shared) readColumn(from, column, ofKind);
    return ofKind;
  });
  return { ...outline, tracks, events: readEvents(from, shapes, frames, tracks) };
}

function writeTracks(out: ByteWriter, columns: readonly Column[], tracks: readonly Track[]): void {
  out.count(tracks.length);
  if (tracks.length === 0) return;
  for (const part of ["id", "owner", "start", "length"] as const) {
    const values = tracks.map((track) => track[part]);
    writeSeries(out, values, 0);
  }
  for (const [index, column] of columns.entries()) {
    let base = 0;
    for (const { series, length } of tracks) {
      if (isBoxed(column)) {
        writeBoxed(out, column, series[index], length);
      } else {
        writeSeries(out, series[index] as number[], base, length);
        base = series[index][0] as number;
      }
    }
  }
}

/** Tracks, as yet without their series. */
function readLives(
  from: ByteReader,
  kind: number,
  frames: number,
  budget: { values: number },
  columns: number,
): Track[] {
  const count = from.count(budget.values);
  if (count === 0) return [];
  const [ids, owners, starts, lengths] = [0, 0, 0, 0].map(() => readSeries(from, count, 0));
  return ids.map((id, i) => {
    const [start, length] = [starts[i], lengths[i]];
    budget.values -= length * (columns + 1);
    if (start < 0 || length < 1 || start + length > frames || budget.values < 0) {
      throw new ReplayError("The replay holds a track that does not fit its segment.");
    }
    return { kind, id, owner: owners[i], start, length, series: [] };
  });
}

function readColumn(from: ByteReader, column: Column, tracks: readonly Track[]): void {
  let base = 0;
  for (const { series, length } of tracks) {
    if (isBoxed(column)) {
      series.push(readBoxed(from, column, length));
    } else {
      const values = readSeries(from, length, base);
      series.push(values);
      base = values[0];
    }
  }
}

function writeBoxed(
  out: ByteWriter,
  column: Column,
  values: readonly Value[],
  length: number,
): void {
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (end < values.length && alike(values[end], values[end - 1])) end++;
    writeValue(out, column, values[start], start > 0 ? values[start - 1] : blankOf(column));
    out.count((end < values.length ? end : length) - start - 1);
  }
}

function readBoxed(from: ByteReader, column: Column, length: number): Value[] {
  const values: Value[] = [];
  while (values.length < length) {
    const value = readValue(from, column, values.at(-1) ?? blankOf(column));
    for (let left = from.count(length - values.length - 1); left >= 0; left--) values.push(value);
  }
  return values;
}

/** What an event's subject is stored as a change from: its track's nearest frame, if it has a track. */
function guess(track: Track | undefined, frame: number, column: Column, index: number): Value {
  return track ? valueAt(track.series[index], frame - track.start) : blankOf(column);
}

function writeEvents(
  out: ByteWriter,
  shapes: Shapes,
  events: readonly Happening[],
  tracks: readonly Track[],
): void {
  out.count(events.length);
  const numbers = new Map(tracks.map(({ id }, number) => [id, number]));
  let latest = 0;
  for (const { frame, kind, values, subject } of events) {
    out.count(frame - latest);
    latest = frame;
    out.count(kind);
    writeWhole(out, shapes.events[kind], values);
    const number = numbers.get(subject.id) ?? -1;
    const same = tracks[number]?.kind === subject.kind && tracks[number].owner === subject.owner;
    out.count(same ? number + 1 : 0);
    if (!same) for (const part of [subject.kind, subject.id, subject.owner]) out.count(part);
    for (const [i, column] of shapes.kinds[subject.kind].shared.entries()) {
      const old = guess(same ? tracks[number] : undefined, frame, column, i);
      writeValue(out, column, subject.values[i], old);
    }
  }
}

function readEvents(
  from: ByteReader,
  { kinds, events }: Shapes,
  frames: number,
  tracks: readonly Track[],
): Happening[] {
  let frame = 0;
  return from.many(() => {
    frame += from.count(frames - 1 - frame);
    const kind = from.count(events.length - 1);
    const values = readWhole(from, events[kind]);
    const track: Track | undefined = tracks[from.count(tracks.length) - 1];
    const who = track ?? {
      kind: from.count(kinds.length - 1),
      id: from.count(),
      owner: from.count(),
    };
    const held = kinds[who.kind].shared.map((column, i) =>
      readValue(from, column, guess(track, frame, column, i)),
    );
    const subject = { kind: who.kind, id: who.id, owner: who.owner, values: held };
    return { frame, kind, values, subject };
  });
}
