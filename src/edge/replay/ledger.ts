// The one ledger of all replays. It lists a room's, and keeps their total under the owner's cap by
// choosing which must go: clips before matches, and the oldest first.

import type { Label } from "../../room/replays/archive.ts";
import type { ReplayListing } from "../../wire/replays.ts";

/** The name of the Replay object that keeps it. No replay can have this id. */
export const LEDGER = "$ledger";
/** About what an object's database takes before it holds anything. Each replay is counted with it. */
export const OVERHEAD_BYTES = 16_000;
/** One room may have this much of the cap. */
export const ROOM_SHARE = 0.1;
export const MOST_LISTED = 100;

/** In the order that they go. One that is leaving no longer counts, but its object has yet to be emptied. */
const [LEAVING, CLIP, MATCH] = [0, 1, 2];

export type Listed = Required<Omit<ReplayListing, "url">>;
export type Entry = Listed & Pick<Label, "shelf">;

export interface Policy {
  readonly capBytes: number;
  /** Whatever was made before this has expired. */
  readonly oldestAt: number;
}

type Line = Pick<Entry, "shelf" | "id" | "game" | "level" | "seconds" | "bytes"> & {
  at: number;
  rank: number;
};

/** Stored under "total". Adding up the table would read every line of it at each flush. */
interface StoredTotal {
  readonly version: 1;
  readonly bytes: number;
}

const weightOf = ({ bytes }: Pick<Line, "bytes">): number => bytes + OVERHEAD_BYTES;

export class ReplayLedger {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
    storage.sql.exec(`
      CREATE TABLE IF NOT EXISTS replays_1 (
        shelf TEXT, id TEXT, rank INTEGER, at INTEGER, game TEXT, level TEXT, seconds REAL, bytes INTEGER,
        PRIMARY KEY (shelf, id)
      ) WITHOUT ROWID;
      CREATE INDEX IF NOT EXISTS replays_1_turn ON replays_1 (rank, at)`);
  }

  /** The newest first. */
  list(shelf: string, { oldestAt }: Policy): Listed[] {
    const where = "shelf = ? AND rank > 0 AND at >= ? ORDER BY at DESC LIMIT ?";
    return Array.from(
      this.#lines(where, shelf, oldestAt, MOST_LISTED),
      ({ shelf: _, rank, ...line }) => ({ ...line, clip: rank === CLIP }),
    );
  }

  /** Notes a replay, or its new size, and marks others as leaving to make space. Returns false if it cannot fit. */
  enter(entry: Entry, { capBytes, oldestAt }: Policy): boolean {
    const { shelf, id, clip, at, game, level, seconds, bytes } = entry;
    // These outlive their time if the owner shortens it.
    this.#dismiss([...this.#lines("rank IN (1, 2) AND at < ? AND id != ?", oldestAt, id)]);
    const shelved = [...this.#lines("shelf = ? ORDER BY rank, at", shelf)];
    const known = shelved.find((line) => line.id === id);
    if (known?.rank === LEAVING) return false;
    const own = shelved.filter(({ rank }) => rank !== LEAVING);
    const growth = weightOf(entry) - (known ? weightOf(known) : 0);

    const victims = new Map<string, Line>();
    const frees = (excess: number, candidates: Iterable<Line>): boolean => {
      for (const line of candidates) {
        if (excess <= 0 || (clip && line.rank === MATCH)) break;
        if (line.id === id || victims.has(line.id)) continue;
        victims.set(line.id, line);
        excess -= weightOf(line);
      }
      return excess <= 0;
    };
    if (!frees(weigh(own) + growth - capBytes * ROOM_SHARE, own)) return false;
    const excess = this.#total + growth - weigh([...victims.values()]) - capBytes;
    if (excess > 0 && !frees(excess, this.#lines("rank > 0 ORDER BY rank, at"))) return false;

    this.#dismiss([...victims.values()]);
    this.#storage.sql.exec(
      `INSERT INTO replays_1 VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET seconds = excluded.seconds, bytes = excluded.bytes`,
      ...[shelf, id, clip ? CLIP : MATCH, at, game, level, seconds, bytes],
    );
    // Apart, since naming `at` writes a row of the index even if it has not changed.
    const renew = "UPDATE replays_1 SET at = ? WHERE shelf = ? AND id = ?";
    if (known && known.at !== at) this.#storage.sql.exec(renew, at, shelf, id);
    this.#total += growth;
    return true;
  }

  /** One whose object must be emptied, and then be struck out here. */
  get leaving(): Pick<Line, "shelf" | "id"> | undefined {
    return [...this.#lines("rank = 0 LIMIT 1")][0];
  }

  strike(shelf: string, id: string): void {
    const query = "DELETE FROM replays_1 WHERE shelf = ? AND id = ? RETURNING *";
    const [line] = this.#storage.sql.exec<Line>(query, shelf, id).toArray();
    if (line && line.rank !== LEAVING) this.#total -= weightOf(line);
  }

  #dismiss(lines: readonly Line[]): void {
    const query = "UPDATE replays_1 SET rank = 0 WHERE shelf = ? AND id = ?";
    for (const { shelf, id } of lines) this.#storage.sql.exec(query, shelf, id);
    if (lines.length > 0) this.#total -= weigh(lines);
  }

  #lines(where: string, ...values: unknown[]): Iterable<Line> {
    return this.#storage.sql.exec<Line>(`SELECT * FROM replays_1 WHERE ${where}`, ...values);
  }

  get #total(): number {
    return this.#storage.kv.get<StoredTotal>("total")?.bytes ?? 0;
  }

  set #total(bytes: number) {
    this.#storage.kv.put<StoredTotal>("total", { version: 1, bytes });
  }
}

function weigh(lines: readonly Line[]): number {
  return lines.reduce((sum, line) => sum + weightOf(line), 0);
}
