import type { Clock } from "../base/ports.ts";
import type { Rows } from "../room/platform.ts";

/** Stands in for a Durable Object's storage, where a write takes time to be durable, and may fail. */
export class VirtualStorage {
  /** What a restart opens. */
  rows: Partial<Rows> = {};
  /** What becomes of each unconfirmed write: the ms until it is durable, and as many until that is known. */
  fate: number | "fails" = 0;
  /** How many writes a kill has lost. */
  lost = 0;
  readonly #clock: Clock;
  /** The oldest first, which is the order in which they land. */
  #pending: Partial<Rows>[] = [];
  #unreported: (() => void)[] = [];

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /**
   * Nothing leaves a room until a confirmed write is durable, so to all outside it takes no time.
   * If it fails the room is reset, which to them is a kill just before it.
   */
  write(rows: Partial<Rows>, confirmed: boolean, durable: () => void): void {
    const ms = confirmed ? 0 : this.fate;
    if (ms === "fails") return;
    this.#pending.push(rows);
    this.#unreported.push(durable);
    if (ms === 0) this.#land(rows);
    else this.#clock.after(ms, () => this.#land(rows));
    this.#clock.after(2 * ms, () => this.#report(durable));
  }

  /** Waits for every write, as the platform does before it puts a room away. */
  drain(): void {
    for (const rows of [...this.#pending]) this.#land(rows);
    for (const durable of [...this.#unreported]) this.#report(durable);
  }

  kill(): void {
    this.lost += this.#pending.length;
    this.#pending = [];
    this.#unreported = [];
  }

  #land(upTo: Partial<Rows>): void {
    for (const rows of this.#pending.splice(0, this.#pending.indexOf(upTo) + 1)) {
      const changed = Object.entries(rows).filter(([, row]) => row !== undefined);
      this.rows = { ...this.rows, ...Object.fromEntries(changed) };
    }
  }

  #report(upTo: () => void): void {
    for (const durable of this.#unreported.splice(0, this.#unreported.indexOf(upTo) + 1)) durable();
  }
}
