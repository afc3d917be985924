import type { Alarm } from "../../room/time/pacer.ts";
import type { RoomStore } from "./store.ts";

const LIFE_MS = 30 * 24 * 3_600_000;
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
  readonly #store: RoomStore;
  readonly #ring: () => void;
  /** Absent while there is no room. */
  #expiresAt: number | undefined;
  #ticking = false;
  /** Counts settings, so that a failure can tell whether its alarm is still the one wanted. */
  #setting = 0;
  #standIn: ReturnType<typeof setTimeout> | undefined;

  /** `ring` is called in place of the platform's alarm, for a tick whose alarm could not be written. */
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
    const setting = this.#supersede();
    void this.#store.setAlarm(at).then((written) => {
      if (written || setting !== this.#setting) return;
      this.#standIn = setTimeout(this.#ring, Math.max(1, at - Date.now()));
    });
  }

  clear(): void {
    this.#ticking = false;
    this.#supersede();
    if (this.#expiresAt !== undefined) void this.#store.setAlarm(this.#expiresAt);
  }

  /** Runs the tick's share of an alarm, which may or may not set the next. */
  ring(handler: () => void): void {
    const setting = this.#setting;
    handler();
    if (setting === this.#setting) this.clear();
  }

  /** Puts the room's end off. */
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
    if (this.#standIn !== undefined) clearTimeout(this.#standIn);
    this.#standIn = undefined;
    return ++this.#setting;
  }
}
