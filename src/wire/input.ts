// An input is the only binary message that a client sends. It goes out when something changes, and
// otherwise once a second, unchanged, as a keep-alive. Its layout:
//
//   8 bits   the epoch of the welcome that it follows
//   30 bits  the tick at which the client applied it: its low bits, since the room knows the rest
//   signed   how many ticks before that its newest frame was
//   signed   how far before that it was drawing interpolated entities, in eighths of a tick
//   1 bit    whether a mouse is only drifting
//   a delta of the game's input fields from their resting values

import type { Cells } from "../sim/define/cells.ts";
import type { Layout } from "../sim/define/layout.ts";
import { BitReader, BitWriter, WireError } from "./bits.ts";
import { applyDelta, readDelta, writeDelta } from "./cells.ts";

export const EPOCHS = 256;
const STAMP_BITS = 30;
const STAMPS = 2 ** STAMP_BITS;
const DRAWN_STEPS_PER_TICK = 8;

export interface InputMessage {
  readonly tick: number;
  readonly seenTick: number;
  readonly drawnTick: number;
  /** Any change in it comes of a mouse that nobody is using, and must not keep the room awake. */
  readonly drifting?: true | undefined;
  readonly cells: Cells;
}

export function encodeInput(
  layout: Layout,
  epoch: number,
  input: InputMessage,
): Uint8Array<ArrayBuffer> {
  const out = new BitWriter();
  out.bits(epoch, 8);
  out.bits(input.tick, STAMP_BITS);
  out.signed(input.tick - input.seenTick);
  out.signed(Math.round((input.tick - input.drawnTick) * DRAWN_STEPS_PER_TICK));
  out.bits(input.drifting ? 1 : 0, 1);
  writeDelta(out, layout.columns, input.cells, layout.initial, input.tick);
  return out.finish();
}

/** Returns nothing for an input that was already on its way when the latest welcome was sent. */
export function decodeInput(
  layout: Layout,
  epoch: number,
  bytes: Uint8Array,
  roomTick: number,
): InputMessage | undefined {
  const from = new BitReader(bytes);
  if (from.bits(8) !== epoch) return undefined;
  const stamp = from.bits(STAMP_BITS);
  const tick = stamp + STAMPS * Math.max(0, Math.round((roomTick - stamp) / STAMPS));
  const seenTick = tick - from.signed();
  const drawnTick = tick - from.signed() / DRAWN_STEPS_PER_TICK;
  const drifting = from.bits(1) === 1 || undefined;
  const cells = applyDelta(layout.blank(), readDelta(from, layout.columns, tick));
  if (from.remaining >= 8) throw new WireError("An input is longer than this game's inputs are.");
  return { tick, seenTick, drawnTick, drifting, cells };
}

/**
 * The tick at which an input takes effect. A late one takes the next tick, and no two share one, so
 * a tap is never swallowed by its own release. The room goes by this, and clients replay by it.
 */
export function appliesAt(stampedTick: number, earliestFreeTick: number): number {
  return Math.max(stampedTick, earliestFreeTick);
}
