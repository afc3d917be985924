// One replay's rows. Each is part of its file, with a summary of the whole as it stood then. So the
// last row describes the replay, and a flush writes no other.

import type { Label, Piece } from "../../room/replays/archive.ts";

export const ROW_BYTES = 1_000_000;

export interface Summary extends Label {
  /** When it was first stored or, if its match went on for hours, last added to. */
  readonly at: number;
  readonly seconds: number;
  readonly bytes: number;
  readonly ended: boolean;
}

/** Stored under its chunk's index and its number within that chunk. */
interface StoredPart {
  readonly version: 1;
  readonly summary: Summary;
  readonly data: Uint8Array<ArrayBuffer>;
}

const PREFIX = "part:";
const keyOf = (index: number, part: number): string =>
  `${PREFIX}${String(index).padStart(8, "0")}:${String(part).padStart(3, "0")}`;

export class ReplayFile {
  readonly #kv: DurableObjectStorage["kv"];

  constructor(kv: DurableObjectStorage["kv"]) {
    this.#kv = kv;
  }

  get summary(): Summary | undefined {
    return this.#last({});
  }

  /** How big the file would be with this piece. */
  bytesWith({ index, bytes }: Piece): number {
    return (this.#last({ end: keyOf(index, 0) })?.bytes ?? 0) + bytes.length;
  }

  /** The piece takes the place of all from its index on. */
  write({ index, bytes }: Piece, summary: Summary): void {
    const rows = this.#kv.list({ prefix: PREFIX, start: keyOf(index, 0) });
    const stale = new Set(Array.from(rows, ([key]) => key));
    for (let part = 0; part * ROW_BYTES < bytes.length; part++) {
      const data = bytes.slice(part * ROW_BYTES, (part + 1) * ROW_BYTES);
      this.#kv.put<StoredPart>(keyOf(index, part), { version: 1, summary, data });
      stale.delete(keyOf(index, part));
    }
    for (const key of stale) this.#kv.delete(key);
  }

  read(): Blob {
    const rows = this.#kv.list<StoredPart>({ prefix: PREFIX });
    return new Blob(Array.from(rows, ([, { data }]) => data));
  }

  #last(range: SyncKvListOptions): Summary | undefined {
    const [last] = this.#kv.list<StoredPart>({ ...range, prefix: PREFIX, reverse: true, limit: 1 });
    return last?.[1].summary;
  }
}
