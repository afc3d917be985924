// Records what a spectator could have seen of one match. It has no clock and no storage: a room calls
// it after each tick or move, saves its tail with each checkpoint, and stores the chunks that it gives.

import * as v from "valibot";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { clamp } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import { type GameEvent, type Sim, seatFields } from "../sim/state/sim.ts";
import { Draft, type DraftFrame, readDraft } from "./draft.ts";
import { type ToldResult, writeEnding } from "./ending.ts";
import { checksum, END, type FileRecord, HEADER, SEGMENT, VERSION, writeChunk } from "./file.ts";
import { restoreShapes, type Shapes, storeShapes, writeHeader } from "./header.ts";
import {
  CLIP_SECONDS,
  FLUSH_BYTES,
  FLUSH_MS,
  FRAME_RATE,
  MAX_MINUTES,
  MAX_SEATS,
  MOVE_MS,
} from "./limits.ts";
import { type Happening, skip, writeSegment } from "./segment.ts";
import { sightOf } from "./spectator.ts";
import { valueIn } from "./values.ts";

/** In an endless game, the type of a record that is left as a draft, since a clip may never be asked for. */
const DRAFT = 3;

const count = v.pipe(v.number(), v.minValue(0));

const entry = v.object({
  type: count,
  header: count,
  body: v.instance(Uint8Array),
  /** Counts every record of the replay. */
  index: count,
  /** The time of the latest frame when it was made. */
  ms: count,
});

export const savedTail = v.object({
  version: v.literal(VERSION),
  /** The records that are closed but not yet flushed. */
  closed: v.array(entry),
  /** The segment that is being recorded, if it has any frames, and the JSON of its shapes, which a deploy may change. */
  open: v.optional(v.object({ draft: v.instance(Uint8Array), shapes: v.string() })),
  header: count,
  /** How many of each there have been, not counting that segment. */
  records: count,
  segments: count,
  /** Of the latest frame. */
  ms: count,
  tick: count,
  flushedMs: count,
  ended: v.boolean(),
});

export type SavedTail = v.InferOutput<typeof savedTail>;
type Entry = FileRecord & { readonly index: number; readonly ms: number };

export interface Chunk {
  /** A replay's file is its chunks in this order. One that comes again has all that it had before. */
  readonly index: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** Of the whole replay so far. */
  readonly seconds: number;
  readonly ended: boolean;
  /** Call once it is durable. Until then it stays in the tail. */
  stored(): void;
}

export function recordable({ room, seats, match, interest }: Ruleset): boolean {
  return room.replays !== false && seats <= MAX_SEATS && (match !== undefined || !interest);
}

/** The last chunk of a match that cannot go on. */
export async function flushTail(saved: unknown): Promise<Chunk | undefined> {
  return chunkOf(v.parse(savedTail, saved), () => {});
}

export class Recorder {
  readonly #sim: Sim;
  readonly #headerBytes: Uint8Array;
  readonly #header: number;
  readonly #shapes: string;
  readonly #frameTicks: number;
  /** By seat, as of the latest frame. */
  readonly #scores = new WeakMap<Row, number>();
  /** The events of this tick, and those since the latest frame that a spectator was told of. */
  readonly #heard: GameEvent[] = [];
  readonly #told: Omit<Happening, "frame">[] = [];
  #open: Draft;
  #closed: Entry[] = [];
  #records = 0;
  #ms = 0;
  /** Absent before the first frame. */
  #tick: number | undefined;
  #flushedMs = 0;
  #ended = false;

  /** Carries on from a saved tail, even one that was recorded under other fields. Throws if it cannot be read. */
  constructor(sim: Sim, saved?: unknown) {
    const tail = saved === undefined ? undefined : v.parse(savedTail, saved);
    this.#sim = sim;
    this.#headerBytes = writeHeader(sim.ruleset);
    this.#header = checksum(this.#headerBytes);
    this.#shapes = JSON.stringify(storeShapes(sim.ruleset));
    this.#frameTicks = Math.max(1, Math.floor(sim.ruleset.tickRate / FRAME_RATE));
    for (const seat of sim.seats) this.#scores.set(seat, seatFields(seat).score);
    this.#open = new Draft(tail?.segments ?? 0, sim.ruleset);
    if (tail) this.#resume(tail);
    if (this.#ended) return;
    if (tail?.header !== this.#header) this.#close(HEADER, this.#headerBytes);
    sim.witness = this.#heard;
  }

  get seconds(): number {
    return this.#ms / 1000;
  }

  get ended(): boolean {
    return this.#ended;
  }

  /** Whether it is time to flush. An endless game never is. */
  get due(): boolean {
    const last = this.#closed.at(-1);
    const { match, turns } = this.#sim.ruleset;
    if (!last || !match) return false;
    // A game of turns may outlast what has been stored of it, so it keeps all that it can.
    const late = !turns && last.ms - this.#flushedMs >= FLUSH_MS - this.#frameMs;
    if (this.#ended || late) return true;
    return this.#closed.reduce((sum, { body }) => sum + body.length, 0) >= FLUSH_BYTES;
  }

  /** Call after every tick or, in a game of turns, after whatever may have been a move. Returns false if there is nothing new to flush. */
  record(): boolean {
    if (this.#ended) return true;
    const { tick, ruleset } = this.#sim;
    const due = ruleset.turns || tick - (this.#tick ?? -Infinity) >= this.#frameTicks;
    if (due || this.#heard.length > 0) this.#look(due);
    if (ruleset.match && this.#ms >= MAX_MINUTES * 60_000) this.#finish("too long");
    return due;
  }

  /** Takes the last frame. A match that was abandoned has no result. */
  end(result?: ToldResult): void {
    if (this.#ended) return;
    if (result) this.#look(true);
    this.#finish(result ?? "abandoned");
  }

  save(): SavedTail {
    const open = this.#open;
    return {
      version: VERSION,
      closed: this.#closed.slice() as SavedTail["closed"],
      open: open.frames > 0 ? { draft: open.save(), shapes: this.#shapes } : undefined,
      header: this.#header,
      records: this.#records,
      segments: open.number,
      ms: this.#ms,
      tick: this.#tick ?? this.#sim.tick,
      flushedMs: this.#flushedMs,
      ended: this.#ended,
    };
  }

  /** All that has not been stored yet. What it holds is settled before this returns. */
  flush(): Promise<Chunk | undefined> {
    const tail = this.save();
    const stored = (): void => {
      this.#closed = this.#closed.filter(({ index }) => index >= tail.records);
      this.#flushedMs = Math.max(this.#flushedMs, tail.closed.at(-1)?.ms ?? 0);
    };
    return chunkOf(tail, stored, this.#sim.ruleset);
  }

  /** In an endless game, a whole replay of the last half minute. */
  async clip(): Promise<{ bytes: Uint8Array<ArrayBuffer>; seconds: number } | undefined> {
    const { ruleset } = this.#sim;
    const header = this.#header;
    const from = this.#ms - CLIP_SECONDS * 1000;
    const kept = this.#closed.filter((it) => it.type === DRAFT && it.header === header);
    const segments = [...kept.map(({ body }) => body), this.#open.save()]
      .map((draft) => readDraft(draft, ruleset))
      .map((it) => skip(it, it.times.filter((ms) => ms < from).length))
      .filter(({ times }) => times.length > 0);
    if (segments.length === 0) return undefined;
    const seconds = (this.#ms - segments[0].times[0]) / 1000;
    const bytes = await writeChunk([
      { type: HEADER, header, body: this.#headerBytes },
      ...segments.map((segment, number) => {
        return { type: SEGMENT, header, body: writeSegment({ ...segment, number }, ruleset) };
      }),
      { type: END, header, body: writeEnding(ruleset, segments.length, "clip") },
    ]);
    return { bytes, seconds };
  }

  get #frameMs(): number {
    return Math.ceil(this.#frameTicks * this.#sim.ruleset.tickMs);
  }

  #resume({
    closed,
    open,
    header,
    records,
    segments,
    ms,
    tick,
    flushedMs,
    ended,
  }: SavedTail): void {
    this.#closed = closed;
    this.#records = records;
    this.#ms = ms;
    this.#flushedMs = flushedMs;
    this.#ended = ended;
    if (open || segments > 0) this.#tick = Math.min(tick, this.#sim.tick);
    if (!open) return;
    if (header === this.#header) {
      this.#open = new Draft(segments, this.#sim.ruleset, open.draft);
    } else {
      this.#close(SEGMENT, segmentOf(open), header);
      this.#open = new Draft(segments + 1, this.#sim.ruleset);
    }
  }

  /** Notes this tick's events, and perhaps takes a frame. */
  #look(withFrame: boolean): void {
    const sim = this.#sim;
    const seen = sightOf(sim);
    for (const { kind, cells, subject } of this.#heard.splice(0)) {
      if (kind.audience !== "all" || !seen(subject)) continue;
      const { id, owner } = subject;
      const values = subject.kind.shared.map((column) => valueIn(subject, column));
      this.#told.push({
        kind: kind.index,
        values: kind.shared.map((column) => valueIn(cells, column)),
        subject: { kind: subject.kind.index, id, owner, values },
      });
    }
    if (!withFrame) return;
    const rows: Row[] = [];
    for (const row of sim.rows()) if (seen(row)) rows.push(row);
    // Outside a game of turns, this is the last frame being asked for a second time.
    const mayRepeat = sim.ruleset.turns || sim.tick === this.#tick;
    if (!mayRepeat || this.#told.length > 0 || !this.#open.shows(rows)) this.#addFrame(rows);
  }

  #addFrame(rows: readonly Row[]): void {
    const { tick, ruleset } = this.#sim;
    if (this.#open.full) this.#closeSegment();
    if (this.#tick !== undefined) {
      const elapsed = (tick - this.#tick) * ruleset.tickMs;
      this.#ms += ruleset.turns
        ? clamp(elapsed, MOVE_MS.least, MOVE_MS.most)
        : Math.max(1, elapsed);
    }
    this.#tick = tick;
    const events = this.#told.splice(0);
    const scorers = this.#scorers(events);
    this.#open.add({ ms: Math.round(this.#ms), tick, rows, events, scorers });
  }

  /** The seats whose scores have risen since the latest frame or, failing those, that of a marked event. */
  #scorers(events: DraftFrame["events"]): number[] {
    const { ruleset, seats } = this.#sim;
    const scorers: number[] = [];
    for (const seat of seats) {
      const { score } = seatFields(seat);
      const old = this.#scores.get(seat);
      if (score !== old) this.#scores.set(seat, score);
      if (old !== undefined && score > old) scorers.push(seat.id);
    }
    const marked = events.find(({ kind }) =>
      ruleset.room.marks?.includes(ruleset.events[kind].name),
    );
    if (marked && scorers.length === 0) scorers.push(marked.subject.owner);
    return scorers;
  }

  #closeSegment(): void {
    const { ruleset } = this.#sim;
    if (this.#open.frames === 0) return;
    const draft = this.#open.save();
    this.#open = new Draft(this.#open.number + 1, ruleset);
    if (ruleset.match) {
      this.#close(SEGMENT, writeSegment(readDraft(draft, ruleset), ruleset));
    } else {
      this.#close(DRAFT, draft);
      this.#closed = this.#closed.filter(({ ms }) => ms >= this.#ms - CLIP_SECONDS * 1000);
    }
  }

  #close(type: number, body: Uint8Array, header: number = this.#header): void {
    this.#closed.push({ type, header, body, index: this.#records++, ms: this.#ms });
  }

  #finish(how: ToldResult | "abandoned" | "too long"): void {
    this.#closeSegment();
    this.#close(END, writeEnding(this.#sim.ruleset, this.#open.number, how));
    this.#ended = true;
    if (this.#sim.witness === this.#heard) this.#sim.witness = undefined;
  }
}

function segmentOf(
  open: NonNullable<SavedTail["open"]>,
  shapes: Shapes = restoreShapes(JSON.parse(open.shapes)),
): Uint8Array {
  return writeSegment(readDraft(open.draft, shapes), shapes);
}

/** The open segment goes too. It will come again, longer, in the next chunk. */
async function chunkOf(
  tail: SavedTail,
  stored: () => void,
  shapes?: Shapes,
): Promise<Chunk | undefined> {
  const { closed, open, header, records, ms, ended } = tail;
  const all = open ? [...closed, { type: SEGMENT, header, body: segmentOf(open, shapes) }] : closed;
  if (all.length === 0) return undefined;
  const bytes = await writeChunk(all);
  return { index: closed.at(0)?.index ?? records, bytes, seconds: ms / 1000, ended, stored };
}
