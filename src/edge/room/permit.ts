// A room's end of MAX_ROOMS. Only the alarm can start a room's tick, so holding the alarm back until
// the register (directory/register.ts) has granted a permit is enough to enforce the cap, and the
// daily budget too.

import { type Rate, RateLimiter } from "../../base/rate.ts";
import type { Alarm } from "../../room/time/pacer.ts";
import type { DirectoryRpc, Env } from "../bindings.ts";
import type { Charge } from "../budget.ts";
import { askRegister } from "../calls.ts";
import { RENEW_MS } from "../directory/register.ts";
import { quotaReason } from "../quota.ts";
import { maxRooms } from "../variables.ts";
import type { Meter } from "./meter.ts";

export const PAUSED = "This server's owner has paused play. It returns when they allow it.";

/** A room that stops more often than this keeps its permit, so that restarting costs no more calls. */
const RELEASES: Rate = { burst: 3, everyMs: RENEW_MS, refill: 3 };

/** What a permit needs of the room that holds it. */
export interface Holder {
  readonly env: Env;
  readonly meter: Meter;
}

/** Neither is called for a permit that is no longer wanted. */
export interface Answers {
  /** Not called again for a renewal. */
  granted(): void;
  /** The permit has been let go. `reason` is for players. */
  refused(reason: string): void;
}

/** Leave for one object to stay awake. The meter counts its duration from `hold` to `release`. */
export class Permit {
  readonly #env: Env;
  readonly #meter: Meter;
  readonly #name: string;
  readonly #answers: Answers;
  readonly #cap: number;
  readonly #releases = new RateLimiter(RELEASES);
  /** Absent while there is no permit. */
  #grantedAt: number | undefined;
  #wanted = false;
  #calling = false;

  constructor({ env, meter }: Holder, name: string, answers: Answers) {
    this.#env = env;
    this.#meter = meter;
    this.#name = name;
    this.#answers = answers;
    this.#cap = maxRooms(env);
  }

  get granted(): boolean {
    return this.#grantedAt !== undefined;
  }

  /**
   * Asks for the permit, or renews it if that is due, so call this every few seconds. If it is
   * `granted` at once, because it was kept from before, no answer follows.
   */
  hold(): void {
    // A permit that was kept while it was not wanted may have lapsed.
    if (!this.#wanted && this.#mustAsk) this.#grantedAt = undefined;
    this.#want(true);
    if (this.#mustAsk) this.#inTurn(() => this.#ask());
  }

  release(): void {
    this.#want(false);
    if (this.#calling || !this.granted || !this.#releases.take(Date.now())) return;
    this.#grantedAt = undefined;
    this.#inTurn(() =>
      this.#call(async (it, charge) => it.release(this.#name, charge)).catch((error) =>
        this.#log(error),
      ),
    );
  }

  #want(wanted: boolean): void {
    if (wanted !== this.#wanted) this.#meter.keepAwake(wanted ? 1 : -1);
    this.#wanted = wanted;
  }

  get #mustAsk(): boolean {
    const due = this.#grantedAt === undefined || Date.now() - this.#grantedAt >= RENEW_MS;
    return due || this.#meter.paused !== undefined;
  }

  /**
   * Makes one call at a time, or a release could overtake a request. The holder may have stopped or
   * started during the call, so that is looked at afterwards.
   */
  #inTurn(call: () => Promise<unknown>): void {
    if (this.#calling) return;
    this.#calling = true;
    void call().finally(() => {
      this.#calling = false;
      if (!this.#wanted) this.release();
      else if (!this.granted) this.#inTurn(() => this.#ask());
    });
  }

  async #ask(): Promise<void> {
    const refusal = await this.#refusal();
    const waiting = !this.granted;
    this.#grantedAt = refusal ? undefined : Date.now();
    if (!this.#wanted) return;
    if (refusal) {
      console.warn({ event: "room-refused", room: this.#name, reason: refusal });
      this.#want(false);
      this.#answers.refused(refusal);
    } else if (waiting) this.#answers.granted();
  }

  async #refusal(): Promise<string | undefined> {
    if (this.#cap === 0) return PAUSED;
    try {
      const answer = await this.#call(async (it, charge) =>
        it.permit(this.#name, this.#cap, charge),
      );
      // A bare yes has taken no account of the budget.
      if (answer === true) return this.#meter.paused;
      if (answer !== false && answer.granted) return undefined;
      return (
        this.#meter.paused ??
        `This server is running as many rooms as it may (${this.#cap}). Play returns when one ends: try again in a few minutes.`
      );
    } catch (error) {
      // A quota is the whole account's, so this room's own alarms and writes would fail too.
      const spent = quotaReason(error);
      if (spent) return spent;
      // A register that is down stops nobody's game, within the budget. The next renewal asks again.
      this.#log(error);
      return this.#meter.paused;
    }
  }

  #call<T>(
    call: (register: DurableObjectStub<DirectoryRpc>, charge?: Charge) => Promise<T>,
  ): Promise<T> {
    return this.#meter.report((charge) => askRegister(this.#env, (it) => call(it, charge)));
  }

  #log(error: unknown): void {
    console.warn({ event: "register-failed", room: this.#name, error: String(error) });
  }
}

/** A room's alarm, set only while the room holds a permit. */
export class PermittedAlarm implements Alarm {
  readonly #alarm: Alarm;
  readonly #permit: Permit;
  #wantedAt = 0;

  /** `turnAway` must send the room's players off, so that it no longer wants the tick. */
  constructor(alarm: Alarm, holder: Holder, code: string, turnAway: (reason: string) => void) {
    this.#alarm = alarm;
    this.#permit = new Permit(holder, code, {
      // Strictly in the future: an alarm set to "now" can end the chain.
      granted: () => alarm.set(Math.max(this.#wantedAt, Date.now() + 1)),
      refused: turnAway,
    });
  }

  set(at: number): void {
    this.#wantedAt = at;
    this.#permit.hold();
    if (this.#permit.granted) this.#alarm.set(at);
  }

  clear(): void {
    this.#alarm.clear();
    this.#permit.release();
  }
}
