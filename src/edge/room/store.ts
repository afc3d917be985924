// A room's rows. The checkpoint and the group are described where they are made, in src/room.

import * as v from "valibot";
import type { RoomOptions } from "../../room/options.ts";
import { SKILLS } from "../../sim/define/game.ts";
import type { Meter } from "./meter.ts";
import { join, morePieces, split } from "./pieces.ts";

/** Without this, the platform holds back all later frames until the write has been replicated. */
const UNCONFIRMED = { allowUnconfirmed: true };

/** The waits between tries at a failed write. Few, since a room with a timer is billed. */
export const RETRIES_MS = [1000, 4000, 16_000, 64_000];

export type Key =
  | "room"
  | "checkpoint"
  | "checkpoint-unreadable"
  | "group"
  | "deliveries"
  | "expiry"
  | "restarts"
  | "relays";

/** Stored under "room", at creation and whenever the room's host changes the options. */
export interface StoredRoom {
  readonly version: 1 | 2;
  readonly code: string;
  readonly options: RoomOptions;
  /** Where its creator was, and so roughly where it runs. */
  readonly region?: string | undefined;
  /** Tells it from an earlier room that had its code. Version 0.1 stored none. */
  readonly createdAt?: number | undefined;
  /** What version 0.1 stored in place of the region. */
  readonly continent?: string | undefined;
}

export const storedRoom: v.GenericSchema<StoredRoom> = v.object({
  version: v.picklist([1, 2]),
  code: v.string(),
  options: v.object({
    game: v.string(),
    level: v.string(),
    public: v.boolean(),
    bots: v.optional(v.number()),
    skill: v.optional(v.picklist(SKILLS)),
    settings: v.optional(v.unknown()),
    key: v.optional(v.string()),
    players: v.optional(v.array(v.string())),
    data: v.optional(v.record(v.string(), v.unknown())),
    locked: v.optional(v.boolean()),
  }),
  region: v.optional(v.string()),
  createdAt: v.optional(v.number()),
  continent: v.optional(v.string()),
});

/** What its replays are listed under. */
export function shelfOf({ code, createdAt = 0 }: StoredRoom): string {
  return `${code} ${createdAt}`;
}

/** Only the owner's own rooms need version 2, which older code will not open, and so cannot leave unguarded. */
export function versionFor({ locked }: RoomOptions): StoredRoom["version"] {
  return locked === undefined ? 1 : 2;
}

function pieceKey(key: string, number: number): string {
  return number === 0 ? key : `${key}:${number}`;
}

/** Values of any size. Nothing waits for a write, and none rejects: each resolves to whether it worked. */
export class RoomStore {
  readonly #storage: DurableObjectStorage;
  readonly #failed: (row: Key | "alarm", error: unknown) => void;
  readonly #meter: Pick<Meter, "add">;
  /** How many rows each value had when it was last read or written. */
  readonly #rowCounts = new Map<string, number>();
  #saves = 0;

  constructor(
    storage: DurableObjectStorage,
    failed: (row: Key | "alarm", error: unknown) => void,
    meter: Pick<Meter, "add">,
  ) {
    this.#meter = meter;
    this.#storage = storage;
    this.#failed = failed;
  }

  async get(keys: Key[]): Promise<Map<string, unknown>> {
    const values = await this.#storage.get(keys);
    for (const key of keys) {
      const own = values.get(key);
      const more = Array.from({ length: morePieces(own) }, (_, i) => pieceKey(key, i + 1));
      if (more.length === 0) continue;
      const pieces = await this.#storage.get(more);
      this.#rowCounts.set(key, 1 + more.length);
      values.set(
        key,
        join(
          own,
          more.map((name) => pieces.get(name)),
        ),
      );
    }
    return values;
  }

  put(key: Key, value: unknown, confirmed = false): Promise<boolean> {
    return this.#write(key, () => this.#putAll({ [key]: value }, confirmed));
  }

  /**
   * Writes all of the rows or none, and resolves only once that is durable. It tries again after a
   * failure, unless a later save takes its place: a sleeping room might never make one.
   */
  async save(rows: Partial<Record<Key, unknown>>, confirmed: boolean): Promise<boolean> {
    const number = ++this.#saves;
    const write = async (): Promise<void> => {
      await this.#putAll(rows, confirmed);
      // `put` resolves as soon as the write is buffered. Waiting for `sync` holds back no frames.
      await this.#storage.sync();
    };
    for (const waitMs of [0, ...RETRIES_MS]) {
      if (waitMs > 0) await scheduler.wait(waitMs);
      if (number !== this.#saves) break;
      if (await this.#write("checkpoint", write)) return true;
    }
    return false;
  }

  setAlarm(at: number): Promise<boolean> {
    this.#meter.add({ rows: 1 });
    return this.#write("alarm", () => this.#storage.setAlarm(at, UNCONFIRMED));
  }

  /** Every value is written through here, and in one transaction, so no kill can mix old pieces with new. */
  async #putAll(values: Partial<Record<Key, unknown>>, confirmed: boolean): Promise<void> {
    const pieces = Object.entries(values).map(([key, value]) => [key, split(value)] as const);
    const rows: Record<string, unknown> = {};
    for (const [key, list] of pieces) {
      // A row that is no longer needed is emptied, since deleting it would take a second call.
      const count = Math.max(list.length, this.#rowCounts.get(key) ?? 0);
      for (let i = 0; i < count; i++) rows[pieceKey(key, i)] = list[i] ?? null;
    }
    this.#meter.add({ rows: Object.keys(rows).length });
    await this.#storage.put(rows, confirmed ? {} : UNCONFIRMED);
    for (const [key, list] of pieces) this.#rowCounts.set(key, list.length);
  }

  async #write(row: Key | "alarm", write: () => Promise<void>): Promise<boolean> {
    try {
      await write();
      return true;
    } catch (error) {
      this.#failed(row, error);
      return false;
    }
  }
}
