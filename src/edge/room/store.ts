// A room's rows. The checkpoint and the group are described where they are made, in src/room.

import * as v from "valibot";
import type { RoomOptions } from "../../room/options.ts";
import { SKILLS } from "../../sim/define/game.ts";

/** Without this, the platform holds back all later frames until the write has been replicated. */
const UNCONFIRMED = { allowUnconfirmed: true };

export type Key = "room" | "checkpoint" | "checkpoint-unreadable" | "group" | "expiry" | "restarts";

/** Stored under "room", at creation and whenever the room's host changes the options. */
export interface StoredRoom {
  readonly version: 1;
  readonly code: string;
  readonly options: RoomOptions;
  /** Where its creator was, and so roughly where it runs. */
  readonly continent?: string | undefined;
}

export const storedRoom: v.GenericSchema<StoredRoom> = v.object({
  version: v.literal(1),
  code: v.string(),
  options: v.object({
    game: v.string(),
    level: v.string(),
    public: v.boolean(),
    bots: v.optional(v.number()),
    skill: v.optional(v.picklist(SKILLS)),
    settings: v.optional(v.unknown()),
  }),
  continent: v.optional(v.string()),
});

/** Writes that nothing waits for. None rejects: each resolves to whether it worked. */
export class RoomStore {
  readonly #storage: DurableObjectStorage;
  readonly #failed: (row: Key | "alarm", error: unknown) => void;

  constructor(storage: DurableObjectStorage, failed: (row: Key | "alarm", error: unknown) => void) {
    this.#storage = storage;
    this.#failed = failed;
  }

  put(key: Key, value: unknown, confirmed = false): Promise<boolean> {
    return this.#write(key, () => this.#storage.put(key, value, confirmed ? {} : UNCONFIRMED));
  }

  setAlarm(at: number): Promise<boolean> {
    return this.#write("alarm", () => this.#storage.setAlarm(at, UNCONFIRMED));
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
