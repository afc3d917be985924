import type { Screening, Words } from "../base/owner.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { RandomState } from "../sim/maths/random.ts";
import type { Deliveries, SavedDeliveries } from "./deliveries.ts";
import type { RoomOptions } from "./options.ts";
import type { Archive } from "./replays/archive.ts";
import type { Report } from "./reports/listing.ts";
import type { LogEntry } from "./reports/log.ts";
import type { Checkpoint } from "./stored/checkpoint.ts";
import type { SavedGroup } from "./stored/group.ts";
import type { Timing } from "./time/pacer.ts";

/** One save. A row that is absent has not changed. */
export interface Rows {
  readonly checkpoint: Checkpoint;
  readonly group: SavedGroup | undefined;
  readonly options: RoomOptions | undefined;
  readonly deliveries: SavedDeliveries | undefined;
}

/** What a room needs from whatever it runs on. */
export interface Platform extends Timing {
  /** A fingerprint of the code. A client with another could not predict this room. */
  readonly build: string;
  /** Why no game may be played, if the owner has said so. A tick learns of it by being refused its alarm. */
  readonly paused?: string | undefined;
  /** When that pause will end by itself, if it will. */
  readonly resumesAt?: number | undefined;
  readonly code: string;
  readonly deliveries: Deliveries;
  /** Whether the owner has an `onFinish`. */
  readonly wantsResults: boolean;
  /** Absent if the owner keeps no replays. */
  readonly archive: Archive | undefined;
  readonly seed: RandomState;
  /** Throws a ConfigError that names the cause if there is no such game, level or setting. */
  ruleset(game: string, level: string | undefined, settings: unknown): Ruleset;
  /**
   * Stores all of the rows or none. What is sent after a `confirmed` save must wait until it is
   * durable. Either way `durable` is called then, in a later turn, and never if the write fails.
   */
  save(rows: Rows, confirmed: boolean, durable: () => void): void;
  /** Shows the owner what a player typed, if they want to see. `answer` is called once, in a later turn. */
  readonly screen?: ((words: Words, answer: (it: Screening) => void) => void) | undefined;
  /** To the directory. It must not throw, nor hold the room up. */
  report(report: Report): void;
  log(entry: LogEntry): void;
}
