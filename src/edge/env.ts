import { DEFAULT_ALARM_MS } from "../room/pacer.ts";
import { ConfigError } from "../sim/config.ts";
import type { PlayerObject } from "./buddies/player-object.ts";
import type { Directory } from "./directory.ts";
import type { RoomObject } from "./room-object.ts";

export interface Env {
  readonly ROOMS: DurableObjectNamespace<RoomObject>;
  readonly DIRECTORY: DurableObjectNamespace<Directory>;
  readonly PLAYERS: DurableObjectNamespace<PlayerObject>;
  readonly ASSETS: Fetcher;
  readonly CITY_NAMES?: boolean | string;
  readonly ALARM_MS?: number | string;
  /** Overrides of each game's config.json, by game id: an object, or the same as JSON text. */
  readonly GAME_CONFIG?: unknown;
}

const MAX_ALARM_MS = 20_000;

export function alarmMs({ ALARM_MS = DEFAULT_ALARM_MS }: Env): number {
  const ms = String(ALARM_MS).trim() === "" ? Number.NaN : Number(ALARM_MS);
  // The platform allows 30 s of CPU between events, and a timer is not one.
  if (ms >= 0 && ms <= MAX_ALARM_MS) return ms;
  throw new ConfigError(
    `ALARM_MS must be a number from 0 to ${MAX_ALARM_MS} (ms), not "${ALARM_MS}".`,
  );
}

export function cityNames({ CITY_NAMES = true }: Env): boolean {
  const word = String(CITY_NAMES).trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  throw new ConfigError(`CITY_NAMES must be true or false, not "${CITY_NAMES}".`);
}
