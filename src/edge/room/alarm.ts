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

/** The times that the object works out from what it has stored, and so knows again after a restart. */
export interface Deadlines {
  /** Of a game of turns: its next timer. */
  reminder(): number;
  delivery(): number;
}

/** An object has one alarm. This keeps it at the earliest of the tick's time, the other deadlines and the expiry. */
export class RoomAlarm implements Alarm {
  readonly #storage: DurableObjectStorage;
  readonly #store: RoomStore;
  readonly #deadlines: Deadlines;
  readonly #ring: () => void;
  /** What the room last asked for. Absent if it has asked nothing since it was opened, or the alarm rang. */
  #roomAt: number | undefined;
  /** Absent while there is no room. */
  #expiresAt: number | undefined;
  /** The expiry and the alarm that are stored, or on their way there. */
  #storedAt: number | undefined;
  #armedAt: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** If the alarm cannot be written, a timer calls `ring` in its place. */
  constructor(
    storage: DurableObjectStorage,
    store: RoomStore,
    deadlines: Deadlines,
    ring: () => void,
  ) {
    this.#storage = storage;
    this.#store = store;
    this.#deadlines = deadlines;
    this.#ring = ring;
  }

  get expires(): boolean {
    return this.#expiresAt !== undefined;
  }

  get expired(): boolean {
    return this.#expiresAt !== undefined && Date.now() >= this.#expiresAt;
  }

  /** Whether the room has asked to be called. */
  get wanted(): boolean {
    return (this.#roomAt ?? Infinity) < Infinity;
  }

  async load(): Promise<void> {
    const stored = await this.#storage.get<StoredExpiry>("expiry");
    this.#expiresAt = this.#storedAt = stored?.version === 1 ? stored.at : undefined;
  }

  set(at: number): void {
    this.#roomAt = at;
    this.arm();
  }

  clear(): void {
    this.set(Infinity);
  }

  /** Runs what the alarm rang for, and sets it for whatever is next. */
  ring(handler: () => void): void {
    this.#roomAt = this.#armedAt = undefined;
    handler();
    this.arm();
  }

  /** Postpones the room's expiry. */
  noteUse(): void {
    const earliest = Date.now() + LIFE_MS;
    if (this.#expiresAt !== undefined && this.#expiresAt >= earliest) return;
    this.#expiresAt = earliest + SLACK_MS;
    this.arm();
  }

  /** For a room that keeps the time of its last use itself. Call when the alarm rings. */
  noteUseAt(usedAt: number): void {
    if (this.expired && usedAt + LIFE_MS > Date.now()) this.#expiresAt = usedAt + LIFE_MS;
  }

  /** Deletes all of the object's storage, this alarm included, after which it costs nothing. */
  erase(): Promise<void> {
    this.#expiresAt = this.#storedAt = this.#armedAt = undefined;
    this.#setTimer();
    return this.#storage.deleteAll();
  }

  /** Call when a deadline may have changed. It writes only what has. */
  arm([waitMs, ...laterMs]: readonly number[] = RETRIES_MS): void {
    const at = this.#nextAt;
    const changed = at !== this.#armedAt && at < Infinity;
    if (!changed && this.#expiresAt === this.#storedAt) return;
    if (changed) this.#setTimer();
    this.#armedAt = at;
    // Strictly in the future: an alarm set to "now" can end the chain.
    const alarm = !changed || this.#store.setAlarm(Math.max(at, Date.now() + 1));
    void Promise.all([alarm, this.#storeExpiry()]).then(([armed, stored]) => {
      if ((armed && stored) || at !== this.#armedAt) return;
      if (!armed) this.#armedAt = undefined;
      const inMs = Math.max(1, at - Date.now());
      if (!armed && inMs <= MAX_STAND_IN_MS) this.#setTimer(this.#ring, inMs);
      // Nothing else may ever wake a sleeping room, so without its alarm it would be stored for ever.
      else if (waitMs) this.#setTimer(() => this.arm(laterMs), waitMs);
    });
  }

  get #nextAt(): number {
    const roomAt = this.#roomAt ?? this.#deadlines.reminder();
    const deliveryAt = this.#deadlines.delivery();
    // A room is kept past its end for as long as it has something to deliver.
    const endAt = this.expired && deliveryAt < Infinity ? undefined : this.#expiresAt;
    return Math.min(roomAt, deliveryAt, endAt ?? Infinity);
  }

  async #storeExpiry(): Promise<boolean> {
    const at = this.#expiresAt;
    if (at === undefined || at === this.#storedAt) return true;
    this.#storedAt = at;
    const written = await this.#store.put("expiry", { version: 1, at } satisfies StoredExpiry);
    if (!written) this.#storedAt = undefined;
    return written;
  }

  #setTimer(run?: () => void, ms = 0): void {
    if (this.#timer !== undefined) clearTimeout(this.#timer);
    this.#timer = run && setTimeout(run, ms);
  }
}
