// A frame goes from a room to one viewer and holds only surprises. Its layout:
//
//   count   ticks since this viewer's previous frame
//   count   span: how many ticks its records cover
//   count   inputs applied since the previous frame; if any,
//   signed    how early the last of them arrived, in quarter ticks
//   flag    a 32-bit checksum follows
//   records, until only the last byte's padding is left, each being:
//     1-3 bits what it is, in unary
//     count   which row it is about, as entries on from the last record's row; not for ENTER
//     bits    its tick, from the start of the span, in as many bits as the span and the ruleset's
//             `foretellTicks` take; not for ENTER, which is at the end. Only a PATCH may lie beyond
//             the end: it foretells an input, and is kept until its tick.
//     PATCH   a delta of the narrow columns from the shadow; a flag, and if set a delta of the wide
//             ones. For the owner of a kind with owner-only columns there is a flag first, and if
//             it is set only a delta of those.
//     ENTER   the kind; who it is; a whole; for the owner, a delta of the owner-only columns from
//             their initial values. A seat is its id. What a held avatar spawned is a set flag, that
//             avatar's index in the list and a child number. Anything else is a clear flag, its id,
//             another flag, and its owner's index if that is set or its owner's id if not. With an area
//             of interest ENTERs go by id, and each id is counted from the root of the one before.
//     LEAVE   nothing more
//     EVENT   the event's index; a delta from its initial values; if it has owner-only columns, a
//             flag, and for the owner a delta of those
//
// Both ends list the rows held at the start of the span in the order that they entered, and add each
// ENTER to the end. Records follow that list, so naming a row takes a few bits in a room of any size.

import { type BitReader, BitWriter, bitLength, CHUNK_BITS, peek } from "./bits.ts";

export const PATCH = 0;
export const ENTER = 1;
export const LEAVE = 2;
export const EVENT = 3;

const BLOCK_BYTES = 16_384;
const EARLY_STEPS_PER_TICK = 4;

export interface Ack {
  readonly inputs: number;
  /** Negative if late. */
  readonly earlyTicks: number;
}

export interface Header {
  readonly elapsed: number;
  readonly span: number;
  readonly ack: Ack | undefined;
  readonly checksum: number | undefined;
}

function writeHeader(out: BitWriter, { elapsed, span, ack, checksum }: Header): void {
  out.count(elapsed);
  out.count(span);
  out.count(ack?.inputs ?? 0);
  if (ack) out.signed(Math.floor(ack.earlyTicks * EARLY_STEPS_PER_TICK));
  out.flag(checksum !== undefined);
  if (checksum !== undefined) out.bits(checksum, 32);
}

export function readHeader(from: BitReader): Header {
  const elapsed = from.count();
  const span = from.count();
  const inputs = from.count();
  const ack = inputs > 0 ? { inputs, earlyTicks: from.signed() / EARLY_STEPS_PER_TICK } : undefined;
  return { elapsed, span, ack, checksum: from.flag() ? from.bits(32) : undefined };
}

/** The commonest comes first, and is shortest. No PATCH follows an ENTER, so the rest then move up. */
export function readOp(from: BitReader, entered: boolean): number {
  let op = entered ? ENTER : PATCH;
  while (op < EVENT && from.flag()) op++;
  return op;
}

/** A frame that is being written. */
export class FrameWriter extends BitWriter {
  #index = 0;
  #tickBits = 0;
  #lowestOp = PATCH;
  /** Frames are cut from it, since making a buffer for each costs a room more than writing it does. */
  #block = new Uint8Array(0);
  #used = 0;

  begin(header: Header, foretellTicks: number): void {
    this.clear();
    this.#index = 0;
    this.#lowestOp = PATCH;
    this.#tickBits = bitLength(header.span + foretellTicks);
    writeHeader(this, header);
  }

  override finish(): Uint8Array<ArrayBuffer> {
    const size = (this.length + 7) >> 3;
    if (this.#used + size > this.#block.length) {
      this.#block = new Uint8Array(Math.max(size, BLOCK_BYTES));
      this.#used = 0;
    }
    const frame = new Uint8Array(this.#block.buffer, this.#used, size);
    this.#used += size;
    frame.set(this.bytes.subarray(0, size));
    return frame;
  }

  /** Appends bits that were encoded once, in `source`, for many readers. */
  copy(source: BitWriter, start: number, end: number): void {
    for (let at = start; at < end; at += CHUNK_BITS) {
      const count = Math.min(CHUNK_BITS, end - at);
      this.bits(peek(source.bytes, at, count), count);
    }
  }

  op(op: number): void {
    this.bits((1 << (op - this.#lowestOp)) - 1, Math.min(op + 1, EVENT) - this.#lowestOp);
    if (op === ENTER) this.#lowestOp = ENTER;
  }

  /** Begins a record about the row at that index in the list, which is none before the last one's. */
  record(op: number, index: number, ticksIn: number): void {
    this.op(op);
    this.count(index - this.#index);
    this.bits(ticksIn, this.#tickBits);
    this.#index = index;
  }
}
