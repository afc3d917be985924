// A frame goes from a room to one viewer and holds only surprises. Its layout:
//
//   count   ticks since this viewer's previous frame
//   count   span: how many ticks its records cover
//   count   inputs applied since the previous frame; if any,
//   signed    how early the last of them arrived, in quarter ticks
//   flag    a 32-bit checksum follows
//   records, until only the last byte's padding is left, each being:
//     2 bits  what it is
//     count   which row it is about, as places on from the last record's row; not for ENTER
//     count   its tick, from the start of the span; not for ENTER, which is at the end
//     PATCH   a flag for owner-only columns, if the kind has any; a delta from the shadow
//     ENTER   the id; the kind; the owner's id; a delta from the initial values; another, of the
//             owner-only columns, for the owner. A seat has no owner's id, and what an avatar
//             spawned has a flag first, set in place of the id if it is that of a held parent.
//     LEAVE   nothing more
//     EVENT   the event's index; a delta from its initial values; if it has owner-only columns, a
//             flag, and for the owner a delta of those
//
// Both ends list the rows held at the start of the span in the order that they entered, and add each
// ENTER to the end. Records follow that list, so naming a row takes a few bits in a room of any size.

import { type BitReader, BitWriter } from "./bits.ts";

export const OP_BITS = 2;
export const PATCH = 0;
export const ENTER = 1;
export const LEAVE = 2;
export const EVENT = 3;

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

export function writeHeader(out: BitWriter, { elapsed, span, ack, checksum }: Header): void {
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

/** A frame that is being written. */
export class FrameWriter extends BitWriter {
  #place = 0;

  override clear(): void {
    super.clear();
    this.#place = 0;
  }

  /** Begins a record about the row at that place in the list, which is none before the last one's. */
  record(op: number, place: number): void {
    this.bits(op, OP_BITS);
    this.count(place - this.#place);
    this.#place = place;
  }
}
