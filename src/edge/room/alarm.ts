import type { Alarm } from "../../room/time/pacer.ts";
import type { RoomStore } from "./store.ts";

/** A room expires this long after it was last used. */
const LIFE_MS = 30 * 24 * 3_600_000;
/** Added to each new expiry, so that a busy room writes one only this often. */
const SLACK_MS = 60_000;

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
  #ticking = false;
  /** Goes up at each `set` and `clear`, so that a failed write can tell if it is out of date. */
  #generation = 0;
  #fallbackTimer: ReturnType<typeof setTimeout> | undefined;

  /** If the tick's alarm cannot be written, a timer calls `ring` in its place. */
  constructor(storage: DurableObjectStorage, store: RoomStore, ring: () => void) {
    this.#storage = storage;
    this.#store = store;
    this.#ring = ring;
  }

  get expired(): boolean {
    return this.#expiresAt !== undefined && Date.now() >= this.#expiresAt;
  }

  async load(): Promise<void> {
    const stored = await this.#storage.get<StoredExpiry>("expiry");
    this.#expiresAt = stored?.version === 1 ? stored.at : undefined;
  }

  set(at: number): void {
    this.#ticking = true;
    const generation = this.#supersede();
    void this.#store.setAlarm(at).then((written) => {
      if (written || generation !== this.#generation) return;
      this.#fallbackTimer = setTimeout(this.#ring, Math.max(1, at - Date.now()));
    });
  }

  clear(): void {
    this.#ticking = false;
    this.#supersede();
    if (this.#expiresAt !== undefined) void this.#store.setAlarm(this.#expiresAt);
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
    const stored: StoredExpiry = { version: 1, at: this.#expiresAt };
    void this.#store.put("expiry", stored);
    if (!this.#ticking) this.clear();
  }

  /** Deletes all of the object's storage, this alarm included, after which it costs nothing. */
  erase(): Promise<void> {
    this.#expiresAt = undefined;
    return this.#storage.deleteAll();
  }

  #supersede(): number {
    if (this.#fallbackTimer !== undefined) clearTimeout(this.#fallbackTimer);
    this.#fallbackTimer = undefined;
    return ++this.#generation;
  }
}
