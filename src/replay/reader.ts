// Reads a replay's file, with no help from its game. Segments are decoded only as they are asked for.

import { ByteReader, ReplayError } from "./bytes.ts";
import { type Ending, readEnding } from "./ending.ts";
import { checksum, END, HEADER, readFile, SEGMENT } from "./file.ts";
import { type Header, readHeader } from "./header.ts";
import {
  type Happening,
  type Outline,
  readOutline,
  readSegment,
  type Sample,
  type Segment,
  samplesAt,
} from "./segment.ts";

/** A frame that is being drawn, and the next, may be in different segments. */
const SEGMENTS_KEPT = 3;

interface Part extends Outline {
  readonly header: Header;
  readonly body: Uint8Array;
}

export interface Frame {
  readonly header: Header;
  readonly tick: number;
  readonly rows: readonly Sample[];
  /** Since the frame before. */
  readonly events: readonly Happening[];
}

export interface ScoringMoment {
  readonly frame: number;
  readonly seat: number;
}

/** Throws a ReplayError if not one frame can be read. */
export async function readReplay(file: Uint8Array): Promise<Replay> {
  const { records, damaged, newer } = await readFile(file);
  const headers = new Map<number, Header>();
  const parts = new Map<number, Part>();
  let ending: Ending | undefined;
  let sound = !damaged;
  for (const { type, header: key, body } of records) {
    try {
      if (type === HEADER) headers.set(checksum(body), readHeader(body));
      const header = headers.get(key);
      if (!header || type > END) throw new ReplayError("A record is of no known sort.");
      if (type === END) ending = readEnding(body, header);
      if (type !== SEGMENT) continue;
      const outline = readOutline(new ByteReader(body));
      // A segment is flushed while it is open, and again once it has grown.
      const earlier = parts.get(outline.number)?.times.length ?? 0;
      if (outline.times.length >= earlier) parts.set(outline.number, { ...outline, header, body });
    } catch {
      sound = false;
    }
  }
  const ordered = [...parts.values()]
    .filter(({ number }) => number < (ending?.segments ?? Infinity))
    .sort((a, b) => a.number - b.number);
  const last = ordered.at(-1);
  if (!last) {
    const problem = newer ? "was made by a later version of this site" : "is too damaged to play";
    throw new ReplayError(`This replay ${problem}.`);
  }
  const complete = ordered.length === (ending?.segments ?? last.number + 1);
  return new Replay(ordered, ending, !sound || !complete);
}

export class Replay {
  /** For each frame, in ms from the first. They never fall. */
  readonly times: readonly number[];
  readonly scores: readonly ScoringMoment[];
  readonly #parts: readonly Part[];
  /** The number of each part's first frame. */
  readonly #starts: number[] = [];
  readonly #decoded = new Map<Part, Segment | undefined>();

  constructor(
    parts: readonly Part[],
    /** Absent if it was cut off. */
    readonly ending: Ending | undefined,
    /** Whether some of it is missing. This may come to light only as it is played. */
    public damaged: boolean,
  ) {
    const times: number[] = [];
    const scores: ScoringMoment[] = [];
    let offset = parts[0].times[0];
    for (const [i, part] of parts.entries()) {
      const start = times.length;
      this.#starts.push(start);
      // What is missing takes no time.
      if (i > 0 && parts[i - 1].number !== part.number - 1)
        offset = part.times[0] - times[start - 1];
      for (const ms of part.times) times.push(Math.max(ms - offset, (times.at(-1) ?? -1) + 1));
      for (const [frame, seat] of part.scores) scores.push({ frame: start + frame, seat });
    }
    this.#parts = parts;
    this.times = times;
    this.scores = scores;
  }

  /** As the match began. */
  get header(): Header {
    return this.#parts[0].header;
  }

  get headers(): ReadonlySet<Header> {
    return new Set(this.#parts.map(({ header }) => header));
  }

  get ms(): number {
    return this.times[this.times.length - 1];
  }

  /** The number of the last frame that is no later. */
  frameAt(ms: number): number {
    return lastUpTo(this.times, ms);
  }

  /** Nothing if there is no such frame, or it cannot be read. */
  frame(number: number): Frame | undefined {
    if (!(number >= 0 && number < this.times.length)) return undefined;
    const index = lastUpTo(this.#starts, number);
    const part = this.#parts[index];
    const segment = this.#decode(part);
    const within = number - this.#starts[index];
    return (
      segment && {
        header: part.header,
        tick: part.ticks[within],
        rows: samplesAt(segment, within),
        events: segment.events.filter(({ frame }) => frame === within),
      }
    );
  }

  #decode(part: Part): Segment | undefined {
    const decoded = this.#decoded;
    if (decoded.has(part)) return decoded.get(part);
    if (decoded.size >= SEGMENTS_KEPT) decoded.delete([...decoded.keys()][0]);
    try {
      decoded.set(part, readSegment(part.body, part.header));
    } catch {
      decoded.set(part, undefined);
      this.damaged = true;
    }
    return decoded.get(part);
  }
}

/** The index of the last of some rising numbers that is at most `value`, or else 0. */
function lastUpTo(rising: readonly number[], value: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
