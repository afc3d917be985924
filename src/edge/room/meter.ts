// A room's end of DAILY_BUDGET_USD: it estimates what the room spends, tells the register, and
// knows when play must pause. A room that holds a permit reports with the calls that it makes for
// that. Any other makes a call of its own, at most once a minute. With no budget, none of this
// calls or stores anything.

import * as v from "valibot";
import type { Env } from "../bindings.ts";
import { budgetMessage, type Charge, endOf, today } from "../budget.ts";
import { askRegister } from "../calls.ts";
import { RENEW_MS } from "../directory/register.ts";
import { price, REPLICATION_MS, type Usage } from "../prices.ts";
import { dailyBudget } from "../variables.ts";

/** One call to another object, which writes a row. */
export const CALL: Usage = { requests: 1, rows: 1 };
/** Storing a piece of a replay, and entering it in the ledger. */
export const FLUSH: Usage = { requests: 2, rows: 3, awakeMs: 2 * REPLICATION_MS };
/** A checkpoint, and the alarm that may be set after it. */
const SAVE_DOLLARS = price({ rows: 2 }).dollars;
/** Less than this is not worth the call that would report it. */
const LEAST_DOLLARS = 4 * price(CALL).dollars;

/** Stored in the checkpoint, so that it outlasts a hibernation or a kill and costs no row. */
const savedMeter = v.object({
  version: v.literal(1),
  day: v.number(),
  /** All rooms' spending, as the register last gave it. */
  total: v.number(),
  unreported: v.number(),
  askedAt: v.number(),
});

type SavedMeter = v.InferOutput<typeof savedMeter>;

export interface MeteredRoom {
  readonly code: string;
  /** Whether it plays with no permit, as a game of turns does, and so must ask if it may. */
  unpermitted(): boolean;
  /** For a room with no permit: it must take up `paused`, and write its checkpoint again. */
  refresh(): void;
}

export class Meter {
  readonly #env: Env;
  #room: MeteredRoom | undefined;
  #budget: number | undefined;
  #day = today();
  #total = 0;
  #unreported = 0;
  /** On their way to the register. A room with relays may have several. */
  readonly #sending = new Set<Charge>();
  #askedAt = 0;
  /** Whether the register has been told, or that has been tried, since play paused. */
  #askedPaused = false;
  /** It is stale if it holds spending that has since been reported, and so would be counted twice. */
  #checkpoint: "none" | "current" | "stale" = "none";
  /** How many objects are being kept awake, and up to when that has been counted. */
  #awake = 0;
  #countedAt = 0;

  constructor(env: Env) {
    this.#env = env;
  }

  /** Throws a ConfigError if the budget is wrong. */
  open(checkpoint: unknown): void {
    this.#budget = dailyBudget(this.#env);
    const { meter } = Object(checkpoint);
    if (!v.is(savedMeter, meter) || meter.day !== this.#day) return;
    this.#total = meter.total;
    this.#unreported = meter.unreported;
    this.#checkpoint = "current";
    this.#askedAt = meter.askedAt;
  }

  /** With nothing, for a room that has expired and must write no more. */
  attach(room: MeteredRoom | undefined): void {
    this.#room = room;
  }

  /** Why nobody may play, if the budget is spent. The room's own part counts before it is reported. */
  get paused(): string | undefined {
    return this.#spent ? budgetMessage() : undefined;
  }

  /** When that pause ends. */
  get resumesAt(): number | undefined {
    return this.#spent ? endOf(this.#day) : undefined;
  }

  add(usage: Usage): void {
    if (this.#budget === undefined) return;
    this.#catchUp();
    this.#unreported += price(usage).dollars;
    // A move's own rows may spend the last of the budget, and nothing else may wake the room today.
    if (this.#hasNews) queueMicrotask(() => this.#hasNews && void this.#call());
  }

  /** Counts the duration of one more object from now on, or with -1, of one fewer. */
  keepAwake(objects: 1 | -1): void {
    this.#catchUp();
    this.#awake += objects;
  }

  /** Call before handling whatever has woken the room, so that a save which follows holds no reported spending. */
  noteEvent(usage: Usage): void {
    this.add(usage);
    if (!this.#mayCall) return;
    const worthIt =
      this.#unreported >= LEAST_DOLLARS || (this.#room?.unpermitted() && !this.#spent);
    const due = Date.now() - this.#askedAt >= RENEW_MS;
    if ((worthIt && due) || this.#hasNews) void this.#call();
  }

  /** Reports without waiting for the minute, since the room may never be woken again. */
  settle(leastDollars: number = LEAST_DOLLARS): void {
    if (this.#mayCall && this.#unreported >= leastDollars) void this.#call();
  }

  /** The checkpoint to write. The rows of this very save are allowed for, as nothing may follow to store them. */
  stow<Checkpoint extends object>(checkpoint: Checkpoint): Checkpoint & { meter?: SavedMeter } {
    if (this.#budget === undefined) return checkpoint;
    this.add({ awakeMs: this.#awake > 0 ? 0 : REPLICATION_MS });
    this.#checkpoint = "current";
    const meter: SavedMeter = {
      version: 1,
      day: this.#day,
      total: this.#totalOnceSent,
      unreported: this.#unreported + SAVE_DOLLARS,
      askedAt: this.#askedAt,
    };
    return { ...checkpoint, meter };
  }

  /** Makes a call to the register, with what is unreported. If that fails, it goes with the next. */
  async report<Answer>(call: (charge: Charge | undefined) => Promise<Answer>): Promise<Answer> {
    const budget = this.#budget;
    if (budget === undefined) return call(undefined);
    this.add(CALL);
    const [day, dollars, paused] = [this.#day, this.#unreported, this.#spent];
    const charge: Charge = { day, dollars, budget };
    const knewOfPause = paused && this.#askedPaused;
    this.#unreported = 0;
    this.#sending.add(charge);
    this.#askedAt = Date.now();
    this.#askedPaused = paused;
    if (this.#checkpoint === "current") this.#checkpoint = "stale";
    let total: number | undefined;
    try {
      const answer = await call(charge);
      // A register from before budgets takes no charge, and gives no total.
      total = Object(answer).dollars;
      return answer;
    } finally {
      this.#sending.delete(charge);
      this.#catchUp();
      if (day === this.#day && total === undefined) this.#unreported += dollars;
      else if (day === this.#day) this.#total = Math.max(this.#total, total ?? 0);
      const changed = this.#checkpoint === "stale" || this.#spent !== knewOfPause;
      // A running room is about to save anyway.
      if (changed && this.#awake === 0) this.#room?.refresh();
    }
  }

  get #spent(): boolean {
    if (this.#budget === undefined) return false;
    this.#catchUp();
    return this.#totalOnceSent + this.#unreported >= this.#budget;
  }

  get #totalOnceSent(): number {
    let total = this.#total;
    for (const { dollars } of this.#sending) total += dollars;
    return total;
  }

  /** Whether this room's own spending has ended the day, and the register has yet to hear so. */
  get #hasNews(): boolean {
    return this.#mayCall && !this.#askedPaused && this.#spent && this.#total < (this.#budget ?? 0);
  }

  get #mayCall(): boolean {
    return this.#budget !== undefined && this.#awake === 0 && this.#sending.size === 0;
  }

  async #call(): Promise<void> {
    try {
      await this.report(
        async (charge) => charge && askRegister(this.#env, (it) => it.charge(charge)),
      );
    } catch (error) {
      console.warn({ event: "register-failed", room: this.#room?.code, error: String(error) });
    }
  }

  /** Counts the time that has passed, and starts afresh on a new day. */
  #catchUp(): void {
    const now = Date.now();
    if (this.#awake > 0) {
      this.#unreported += price({ awakeMs: this.#awake * (now - this.#countedAt) }).dollars;
    }
    this.#countedAt = now;
    if (today() === this.#day) return;
    this.#day = today();
    this.#total = this.#unreported = this.#askedAt = 0;
    this.#askedPaused = false;
  }
}
