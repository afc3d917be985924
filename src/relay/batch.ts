// What passes over the link between a room and a relay. Each binary message is a batch of items:
//
//   1 byte    its kind, plus 128 if the body is text, or 64 if it is the latest text again
//   4 bytes   the socket that it is about, by the number of its ticket
//   4 bytes   the length of the body
//   the body
//
// Both ends are our own objects, which nobody else can reach, so neither checks the other.

import type { Data } from "../base/ports.ts";

export const ITEM = {
  /** Up. */
  open: 0,
  /** Either way. */
  message: 1,
  /** Either way. The body is a `Closing`, as JSON. */
  close: 2,
  /** Up. The body is a `Roll`, as JSON. */
  roll: 3,
  /** Up, and the last on its link. The room answers by closing the link. */
  park: 4,
} as const;

export type ItemKind = (typeof ITEM)[keyof typeof ITEM];
export type Closing = readonly [code: number, reason: string];
/** Every socket that a relay holds. */
export type Roll = readonly number[];
export type Batch = Uint8Array<ArrayBuffer>;

export const HEAD_BYTES = 9;
const TEXT = 128;
/** A line of chat, or the list of who is here, goes to many in a row, and so crosses the link once. */
const AGAIN = 64;
const NO_BYTES = new Uint8Array();
/** The platform limits the size of a message, so a batch that has grown past this is the first of several. */
const FULL_BYTES = 1_000_000;
const FIRST_BYTES = 16_384;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { fatal: false, ignoreBOM: true });

export class BatchWriter {
  #full: Batch[] = [];
  #bytes = new Uint8Array(FIRST_BYTES);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #latestText: string | undefined;

  get empty(): boolean {
    return this.#length === 0;
  }

  add(kind: ItemKind, id = 0, data: Data = ""): void {
    if (this.#length > FULL_BYTES) this.#full.push(this.#finish());
    if (typeof data !== "string") this.#write(kind, id, data);
    else if (data === this.#latestText) this.#write(kind + AGAIN, id, NO_BYTES);
    else {
      this.#latestText = data;
      this.#write(kind + TEXT, id, encoder.encode(data));
    }
  }

  /** All that has been added since the last time, in one batch or more. */
  take(): Batch[] {
    return [...this.#full.splice(0), this.#finish()];
  }

  #write(head: number, id: number, body: Uint8Array): void {
    const at = this.#length;
    this.#length += HEAD_BYTES + body.length;
    if (this.#length > this.#bytes.length) this.#grow();
    this.#view.setUint8(at, head);
    this.#view.setUint32(at + 1, id);
    this.#view.setUint32(at + 5, body.length);
    this.#bytes.set(body, at + HEAD_BYTES);
  }

  #finish(): Batch {
    const batch = this.#bytes.slice(0, this.#length);
    this.#length = 0;
    this.#latestText = undefined;
    return batch;
  }

  #grow(): void {
    const larger = new Uint8Array(2 * this.#length);
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}

export function readBatch(
  batch: Batch,
  each: (kind: ItemKind, id: number, data: Data) => void,
): void {
  const view = new DataView(batch.buffer, batch.byteOffset);
  let text = "";
  for (let at = 0; at < batch.length; ) {
    const [head, id] = [batch[at], view.getUint32(at + 1)];
    const end = at + HEAD_BYTES + view.getUint32(at + 5);
    const body = batch.subarray(at + HEAD_BYTES, end);
    at = end;
    if (head >= TEXT) text = decoder.decode(body);
    each((head % AGAIN) as ItemKind, id, head < AGAIN ? body : text);
  }
}
