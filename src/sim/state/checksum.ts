import { mix } from "../../base/hash.ts";
import type { Column } from "../define/layout.ts";
import type { Row } from "./row.ts";

/** A hash of what the holder of `seatId` may know of `rows`, whatever order they come in. */
export function checksum(rows: Iterable<Row>, seatId: number): number {
  let sum = 0;
  for (const row of rows) sum = (sum + hashRow(row, seatId)) >>> 0;
  return sum;
}

export function hashRow(row: Row, seatId: number): number {
  const hash = fold(mix(mix(row.id, row.kind.index), row.owner), row, row.kind.shared);
  return seatId !== 0 && row.owner === seatId ? fold(hash, row, row.kind.ownerOnly) : hash;
}

function fold(start: number, row: Row, columns: readonly Column[]): number {
  let hash = start;
  for (const column of columns) hash = mix(hash, row.steps[column.index]);
  return hash;
}
