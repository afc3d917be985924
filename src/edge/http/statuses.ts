import type { RoomStatus } from "../../wire/api.ts";
import { withRoom } from "../calls.ts";
import type { Call } from "./caller.ts";
import { Recent } from "./recent.ts";
import { spend } from "./throttle.ts";

export const READ_BURST = 50;
export const READ_EVERY_MS = 50;
const REMEMBERED_ROOMS = 100;

interface Reading {
  /** When the reads so far will have been paid off. */
  clearAt: number;
  /** Data and never a promise, which would hang if the request that made it were cancelled. */
  last?: { readonly status: RoomStatus | undefined };
}

/** Reads rooms' statuses. A flood of reads is given the last answer, and so never reaches the room. */
export class Statuses {
  readonly #readings = new Recent<Reading>(REMEMBERED_ROOMS);

  async read(c: Call, code: string): Promise<RoomStatus | undefined> {
    const now = Date.now();
    const reading = this.#readings.get(code) ?? { clearAt: now };
    this.#readings.set(code, reading);
    const clearAt = Math.max(reading.clearAt, now) + READ_EVERY_MS;
    if (clearAt - now <= READ_BURST * READ_EVERY_MS) reading.clearAt = clearAt;
    else if (reading.last) return reading.last.status;
    try {
      await spend(c, "read");
    } catch (refusal) {
      if (reading.last) return reading.last.status;
      throw refusal;
    }
    const status = await withRoom(c.env, code, async (room) => room.status());
    reading.last = { status };
    return status;
  }
}
