import type { Alarm } from "../../room/time/pacer.ts";
import { RETRIES_MS, type RoomStore } from "./store.ts";

/** A room expires this long after it was last used. */
const LIFE_MS = 30 * 24 * 3_600_000;
/** Added to each new expiry, so that a busy room writes one only this often. */
const SLACK_MS = 60_000;

/** A timer stands in for an alarm that cannot be written, if that is this near. A timer is billed. */
const MAX_STAND_IN_MS = 64_000;

/** Stored under "expiry". */
interface StoredExpiry {
  readonly version: 1;
  readonly at: number;
}

/** Shares an object's only alarm: it drives the tick while that runs, and else the room's expiry. */
export class RoomAlarm implements Alarm {
  readonly #storage: DurableObjectStorage;
  readonly #store: RoomStore;
  readonly #ring: () => void;
  /** Absent while there is no room. */
  #expiresAt: number | undefined;
  /** The expiry that is stored, or on its way there. */
  #storedAt: number | undefined;
  #ticking = false;
  /** Goes up at each `set` and `clear`, so that a failed write can tell if it is out of date. */
  #generation = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** If the tick's alarm cannot be written, a timer calls `ring` in its place. */
  constructor(storage: DurableObjectStorage, store: RoomStore, ring: () => void) {
    this.#storage = storage;
    this.#store = store;
    this.#ring = ring;
  }

  get expires(): boolean {
    return this.#expiresAt !== undefined;
  }

  get expired(): boolean {
    return this.#expiresAt !== undefined && Date.now() >= this.#expiresAt;
  }

  async load(): Promise<void> {
    const stored = await this.#storage.get<StoredExpiry>("expiry");
    this.#expiresAt = this.#storedAt = stored?.version === 1 ? stored.at : undefined;
  }

  set(at: number, [waitMs, ...laterMs]: readonly number[] = RETRIES_MS): void {
    this.#ticking = true;
    const generation = this.#supersede();
    // A game's timer may be set for after the room's end.
    void this.#store.setAlarm(Math.min(at, this.#expiresAt ?? at)).then((written) => {
      if (written || generation !== this.#generation) return;
      const inMs = Math.max(1, at - Date.now());
      if (inMs <= MAX_STAND_IN_MS) this.#timer = setTimeout(this.#ring, inMs);
      else if (waitMs) this.#timer = setTimeout(() => this.set(at, laterMs), waitMs);
    });
  }

  clear(): void {
    this.#ticking = false;
    void this.#armExpiry(RETRIES_MS);
  }

  /** Runs the tick's handler. If that sets no new alarm, the alarm goes back to the expiry. */
  ring(handler: () => void): void {
    const generation = this.#generation;
    handler();
    if (generation === this.#generation) this.clear();
  }

  /** Postpones the room's expiry. */
  noteUse(): void {
    const earliest = Date.now() + LIFE_MS;
    if (this.#expiresAt !== undefined && this.#expiresAt >= earliest) return;
    this.#expiresAt = earliest + SLACK_MS;
    if (this.#ticking) void this.#storeExpiry(this.#expiresAt);
    else this.clear();
  }

  /** For a room that keeps the time of its last use itself. Call when the alarm rings. */
  noteUseAt(usedAt: number): void {
    if (!this.expired || usedAt + LIFE_MS <= Date.now()) return;
    this.#expiresAt = usedAt + LIFE_MS;
    void this.#storeExpiry(this.#expiresAt);
  }

  /** Deletes all of the object's storage, this alarm included, after which it costs nothing. */
  erase(): Promise<void> {
    this.#expiresAt = this.#storedAt = undefined;
    this.#supersede();
    return this.#storage.deleteAll();
  }

  /** Nothing else may ever wake a sleeping room, so without this alarm it would be stored for ever. */
  async #armExpiry([waitMs, ...laterMs]: readonly number[]): Promise<void> {
    const generation = this.#supersede();
    const at = this.#expiresAt;
    if (at === undefined) return;
    const written = await Promise.all([this.#storeExpiry(at), this.#store.setAlarm(at)]);
    if (written.every(Boolean) || generation !== this.#generation || waitMs === undefined) return;
    this.#timer = setTimeout(() => this.#armExpiry(laterMs), waitMs);
  }

  async #storeExpiry(at: number): Promise<boolean> {
    if (at === this.#storedAt) return true;
    this.#storedAt = at;
    const written = await this.#store.put("expiry", { version: 1, at } satisfies StoredExpiry);
    if (!written) this.#storedAt = undefined;
    return written;
  }

  #supersede(): number {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = undefined;
    return ++this.#generation;
  }
}
