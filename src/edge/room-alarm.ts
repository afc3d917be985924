import type { Alarm } from "../room/pacer.ts";

/** A write that is not marked so holds back every later frame until it has been replicated. */
export const UNCONFIRMED = { allowUnconfirmed: true };

export const LIFE_MS = 30 * 24 * 3_600_000;
/** The end is put off by this much extra, so that a busy room need not write it down as often. */
const SLACK_MS = 60_000;

/** Stored under "expiry". */
interface StoredExpiry {
  readonly version: 1;
  readonly at: number;
}

/** An object has one alarm. It is the tick's while that runs, and otherwise set for the room's end. */
export class RoomAlarm implements Alarm {
  readonly #storage: DurableObjectStorage;
  /** Absent while there is no room. */
  #expiresAt: number | undefined;
  #ticking = false;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  get expired(): boolean {
    return this.#expiresAt !== undefined && Date.now() >= this.#expiresAt;
  }

  async load(): Promise<void> {
    this.#expiresAt = (await this.#storage.get<StoredExpiry>("expiry"))?.at;
  }

  set(at: number): void {
    this.#ticking = true;
    void this.#storage.setAlarm(at, UNCONFIRMED);
  }

  clear(): void {
    this.#ticking = false;
    if (this.#expiresAt !== undefined) void this.#storage.setAlarm(this.#expiresAt, UNCONFIRMED);
  }

  /** Runs the tick's share of an alarm, which may or may not set the next. */
  ring(handler: () => void): void {
    this.#ticking = false;
    handler();
    if (!this.#ticking) this.clear();
  }

  /** Puts the room's end off. */
  noteUse(): void {
    const earliest = Date.now() + LIFE_MS;
    if (this.#expiresAt !== undefined && this.#expiresAt >= earliest) return;
    this.#expiresAt = earliest + SLACK_MS;
    const stored: StoredExpiry = { version: 1, at: this.#expiresAt };
    void this.#storage.put("expiry", stored, UNCONFIRMED);
    if (!this.#ticking) this.clear();
  }

  /** Deletes all of the object's storage, this alarm included, after which it costs nothing. */
  erase(): Promise<void> {
    this.#expiresAt = undefined;
    return this.#storage.deleteAll();
  }
}
