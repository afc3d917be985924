// The predictor. A series is one number through time, and it is guessed from its own past alone, so
// no change to a game can spoil a replay. Only the errors of those guesses are stored:
//
//   count   1 if it is guessed to go on as it was going, 0 if it is guessed to stay where it was
//   signed  its first value, less a base that the caller chooses
//   counts  below SHORT_RUN, that many right guesses and one more; SHORT_RUN, likewise, plus a
//           further count; above it, one error, zigzagged and added to SHORT_RUN

import { type ByteReader, type ByteWriter, unzigzag, zigzag } from "./bytes.ts";

const SHORT_RUN = 7;

/** If `length` is more than there are values, the last of them stands for the rest. */
export function writeSeries(
  out: ByteWriter,
  values: readonly number[],
  base: number,
  length: number = values.length,
): void {
  const last = values.length - 1;
  // One step after the last value, it has no pace left, and every further guess is right.
  const end = Math.min(length, last + 2);
  const momentum = keepsGoing(values) ? 1 : 0;
  out.count(momentum);
  out.signed(values[0] - base);
  let pace = 0;
  let right = 0;
  for (let i = 1; i < end; i++) {
    const change = values[Math.min(i, last)] - values[i - 1];
    const error = change - pace;
    pace = change * momentum;
    if (error === 0) {
      right++;
    } else {
      writeRun(out, right);
      out.count(SHORT_RUN + zigzag(error));
      right = 0;
    }
  }
  writeRun(out, right + length - end);
}

export function readSeries(from: ByteReader, length: number, base: number): number[] {
  const momentum = from.count(1);
  let value = base + from.signed();
  let pace = 0;
  const values = [value];
  while (values.length < length) {
    const code = from.count();
    const error = code > SHORT_RUN ? unzigzag(code - SHORT_RUN) : 0;
    const more = code === SHORT_RUN ? from.count(length) : 0;
    const end = Math.min(length, values.length + (error ? 1 : code + 1 + more));
    while (values.length < end) {
      value += pace + error;
      pace = momentum ? pace + error : 0;
      values.push(value);
    }
  }
  return values;
}

function writeRun(out: ByteWriter, length: number): void {
  if (length === 0) return;
  out.count(Math.min(length - 1, SHORT_RUN));
  if (length > SHORT_RUN) out.count(length - 1 - SHORT_RUN);
}

/** Whether guessing with momentum leaves errors of fewer bits. */
function keepsGoing(values: readonly number[]): boolean {
  let saved = 0;
  let pace = 0;
  for (let i = 1; i < values.length; i++) {
    const change = values[i] - values[i - 1];
    saved += bitsFor(change) - bitsFor(change - pace);
    pace = change;
  }
  return saved > 0;
}

function bitsFor(error: number): number {
  return error === 0 ? 0 : 35 - Math.clz32(Math.abs(error));
}
