// The last record of a replay: why it ends, and the match's result if it had one.
//
//   count   how many segments came before it
//   count   why it ends, as an index in REASONS
//   and for a result:
//   text    the match's id
//   count   1 if the rules gave the places, 0 if the scores did
//   count   how many standings; for each, its seat and its place
//   a segment of one frame, which holds the result's globals, seats and avatars

import type { Cells } from "../sim/define/cells.ts";
import { GLOBALS_ID } from "../sim/define/ids.ts";
import type { Kind } from "../sim/define/kind.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { ByteReader, ByteWriter, join } from "./bytes.ts";
import type { Header } from "./header.ts";
import {
  emptySegment,
  readSegment,
  type Sample,
  samplesAt,
  type Track,
  writeSegment,
} from "./segment.ts";
import { valueIn } from "./values.ts";

const REASONS = ["finished", "abandoned", "too long", "clip"] as const;
export type Reason = (typeof REASONS)[number];

/** As much of a match's result as everyone is told. */
export interface ToldResult {
  readonly id: string;
  readonly placedBy: "rules" | "score";
  readonly globals: Cells;
  readonly standings: readonly {
    readonly seat: number;
    readonly place: number;
    readonly cells: Cells;
    readonly avatar: { readonly id: number; readonly cells: Cells } | undefined;
  }[];
}

export interface RecordedResult extends Pick<ToldResult, "id" | "placedBy"> {
  readonly header: Header;
  readonly standings: readonly (readonly [seat: number, place: number])[];
  readonly rows: readonly Sample[];
}

export interface Ending {
  readonly segments: number;
  readonly reason: Reason;
  readonly result: RecordedResult | undefined;
}

export function writeEnding(
  ruleset: Ruleset,
  segments: number,
  how: ToldResult | Exclude<Reason, "finished">,
): Uint8Array {
  const out = new ByteWriter();
  out.count(segments);
  out.count(REASONS.indexOf(typeof how === "string" ? how : "finished"));
  if (typeof how === "string") return out.finish();
  out.text(how.id);
  out.count(how.placedBy === "rules" ? 1 : 0);
  out.count(how.standings.length);
  const tracks = [still(ruleset.globals, GLOBALS_ID, 0, how.globals)];
  for (const { seat, place, cells, avatar } of how.standings) {
    out.count(seat);
    out.count(place);
    tracks.push(still(ruleset.seat, seat, seat, cells));
    if (avatar) tracks.push(still(ruleset.avatar, avatar.id, seat, avatar.cells));
  }
  const frame = { ...emptySegment(0), times: [0], ticks: [0], tracks };
  return join([out.finish(), writeSegment(frame, ruleset)]);
}

export function readEnding(bytes: Uint8Array, header: Header): Ending {
  const from = new ByteReader(bytes);
  const segments = from.count();
  const reason = REASONS[from.count(REASONS.length - 1)];
  if (reason !== "finished") return { segments, reason, result: undefined };
  const id = from.text();
  const placedBy = from.count(1) ? "rules" : "score";
  const standings = from.many(() => [from.count(), from.count()] as const);
  const rows = samplesAt(readSegment(from.bytes(from.remaining), header), 0);
  return { segments, reason, result: { header, id, placedBy, standings, rows } };
}

function still({ index, shared }: Kind, id: number, owner: number, cells: Cells): Track {
  const series = shared.map((column) => [valueIn(cells, column)]);
  return { kind: index, id, owner, start: 0, length: 1, series };
}
