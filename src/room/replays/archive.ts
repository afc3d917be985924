// Where a room's replays go.

import { type Chunk, flushTail, type SavedTail } from "../../replay/recorder.ts";

/** What is known of a replay, apart from its file. */
export interface Label {
  readonly id: string;
  /** Names its room, as no later room under the same code is named. It is never shown. */
  readonly shelf: string;
  readonly game: string;
  readonly level: string;
  readonly clip: boolean;
  /** The room's list of who may enter. */
  readonly players: readonly string[] | undefined;
  /** The room's code, if the owner can still change that list. */
  readonly listedBy: string | undefined;
}

export type Piece = Omit<Chunk, "stored">;

/**
 * False if the replay is not wanted: it has been deleted, or there is no space. A piece that is
 * overtaken is not stored, since the archive has one that goes further.
 */
export type Stored = boolean | "overtaken";

export type Store = (label: Label, piece: Piece) => Promise<Stored>;

export interface Archive {
  readonly shelf: string;
  readonly store: Store;
}

/** The body of a delivery: all that was unflushed when play stopped. */
export interface Parcel {
  readonly label: Label;
  readonly tail: SavedTail;
}

export const REPLAY_ID = /^[0-9a-f]{20}$/;

type Progress = Pick<Piece, "seconds" | "ended">;

/** Pieces may arrive out of order, and a late one must not overwrite the later one that it overlaps. */
export function isOvertaken(piece: Progress, latest: Progress | undefined): boolean {
  return latest !== undefined && (latest.ended || (!piece.ended && piece.seconds < latest.seconds));
}

export async function storeParcel({ label, tail }: Parcel, store: Store): Promise<Stored> {
  const chunk = await flushTail(tail);
  return !chunk || store(label, chunk);
}
