// The register of running rooms, which enforces MAX_ROOMS. A room asks it for a permit before it
// starts to tick, and renews that while it runs: see room/permit.ts for that end. Under a daily
// budget those calls also say what the room has spent, and the register keeps the day's total.

import { type Charge, endOf, today } from "../budget.ts";

/** The name of the Directory that keeps the register, and of its row. No game can have this id. */
export const REGISTER = "$running";
export const RENEW_MS = 60_000;
/** A permit lapses after two missed renewals, so that a room which crashed frees its place. */
export const PERMIT_MS = 2.5 * RENEW_MS;
const LOG_EVERY_MS = 60_000;

interface Spending extends Charge {
  readonly loggedAt: number;
}

/** One row, so that a call writes no more with a budget than without. Version 1 has no `spending`. */
interface StoredRegister {
  readonly version: 1 | 2;
  /** Each room's code and when its permit lapses, in the order that they started. */
  readonly rooms: readonly (readonly [string, number])[];
  readonly spending?: Spending;
}

/** The register as it stands now, less what has lapsed. Make one for each call. */
export class Register {
  readonly #storage: DurableObjectStorage;
  readonly #rooms: Map<string, number>;
  /** Absent if nothing has been charged today. */
  #spending: Spending | undefined;

  constructor(storage: DurableObjectStorage) {
    const { rooms = [], spending } = storage.kv.get<StoredRegister>(REGISTER) ?? {};
    const now = Date.now();
    this.#storage = storage;
    this.#rooms = new Map(rooms.filter(([, until]) => until > now));
    this.#spending = spending && spending.day >= today() ? spending : undefined;
  }

  get dollars(): number {
    return this.#spending?.dollars ?? 0;
  }

  /** Whether that room may run. When the cap has been lowered, those that started first carry on. */
  permit(code: string, cap: number, charge?: Charge): boolean {
    if (charge) this.#add(charge);
    const spent = charge !== undefined && this.dollars >= charge.budget;
    const held = this.#rooms.has(code);
    this.#rooms.set(code, Date.now() + PERMIT_MS);
    const granted = !spent && [...this.#rooms.keys()].indexOf(code) < cap;
    if (!granted) this.#rooms.delete(code);
    if (granted || held || charge) this.#save();
    return granted;
  }

  async release(code: string, charge?: Charge): Promise<void> {
    if (charge) this.#add(charge);
    if (this.#rooms.delete(code) || charge) await this.#saveOrErase();
  }

  charge(charge: Charge): void {
    this.#add(charge);
    this.#save();
  }

  /** Run by the alarm when a day ends, so that a server which nobody plays on stores nothing. */
  async sweep(): Promise<void> {
    await this.#saveOrErase();
    if (!this.#empty) await this.#storage.setAlarm(endOf(today()));
  }

  get #empty(): boolean {
    return this.#rooms.size === 0 && !this.#spending;
  }

  #add(charge: Charge): void {
    // Clocks differ a little. The first to reach midnight starts the new day, and none turns it back.
    const day = Math.max(charge.day, this.#spending?.day ?? today());
    const before = this.#spending?.day === day ? this.#spending : undefined;
    if (!before) void this.#storage.setAlarm(endOf(day));
    const { budget } = charge;
    const dollars = (before?.dollars ?? 0) + charge.dollars;
    const figures = { dollars: Number(dollars.toPrecision(4)), budget };
    let loggedAt = before?.loggedAt ?? 0;
    if (Date.now() - loggedAt >= LOG_EVERY_MS) {
      console.log({ event: "spending", ...figures });
      loggedAt = Date.now();
    }
    const told = before && before.dollars >= before.budget && before.budget === budget;
    if (dollars >= budget && !told) console.warn({ event: "budget-spent", ...figures });
    this.#spending = { day, dollars, budget, loggedAt };
  }

  async #saveOrErase(): Promise<void> {
    if (this.#empty) await this.#storage.deleteAll();
    else this.#save();
  }

  #save(): void {
    const [rooms, spending] = [[...this.#rooms], this.#spending];
    const row: StoredRegister = spending ? { version: 2, rooms, spending } : { version: 1, rooms };
    this.#storage.kv.put(REGISTER, row);
  }
}
