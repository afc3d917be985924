// A room's end of MAX_ROOMS. Only the alarm can start a room's tick, so holding the alarm back until
// the register (directory/register.ts) has granted a permit is enough to enforce the cap.

import { type Rate, RateLimiter } from "../../base/rate.ts";
import type { Alarm } from "../../room/time/pacer.ts";
import type { DirectoryRpc, Env } from "../bindings.ts";
import { REGISTER, RENEW_MS } from "../directory/register.ts";
import { quotaReason } from "../quota.ts";
import { within } from "../stubs.ts";
import { maxRooms } from "../variables.ts";

export const PAUSED = "This server's owner has paused play. It returns when they allow it.";

/** Short, since players are waiting for the answer. */
const TIMEOUT_MS = 2000;
/** A room that stops more often than this keeps its permit, so that restarting costs no more calls. */
const RELEASES: Rate = { burst: 3, everyMs: RENEW_MS, refill: 3 };

/** A room's alarm, set only while the room holds a permit, which it gets, renews and releases. */
export class PermittedAlarm implements Alarm {
  readonly #alarm: Alarm;
  readonly #env: Env;
  readonly #code: string;
  readonly #cap: number;
  readonly #turnAway: (reason: string) => void;
  readonly #releases = new RateLimiter(RELEASES);
  /** Absent while there is no permit. */
  #grantedAt: number | undefined;
  /** When the room wants the alarm. Absent while it wants none. */
  #wantedAt: number | undefined;
  #calling = false;

  /** `turnAway` must send the room's players off, so that it no longer wants the tick. */
  constructor(alarm: Alarm, env: Env, code: string, turnAway: (reason: string) => void) {
    this.#alarm = alarm;
    this.#env = env;
    this.#code = code;
    this.#cap = maxRooms(env);
    this.#turnAway = turnAway;
  }

  set(at: number): void {
    // A permit that the room kept while it slept may have lapsed.
    if (this.#wantedAt === undefined && this.#mustAsk) this.#grantedAt = undefined;
    this.#wantedAt = at;
    if (this.#grantedAt !== undefined) this.#alarm.set(at);
    if (this.#mustAsk) this.#inTurn(() => this.#ask());
  }

  clear(): void {
    this.#wantedAt = undefined;
    this.#alarm.clear();
    this.#release();
  }

  #release(): void {
    if (this.#calling || this.#grantedAt === undefined) return;
    if (!this.#releases.take(Date.now())) return;
    this.#grantedAt = undefined;
    this.#inTurn(() => this.#call((it) => it.release(this.#code)).catch((e) => this.#log(e)));
  }

  get #mustAsk(): boolean {
    return this.#grantedAt === undefined || Date.now() - this.#grantedAt >= RENEW_MS;
  }

  /**
   * Makes one call at a time, or a release could overtake a request. The room may have stopped or
   * started during the call, so that is looked at afterwards.
   */
  #inTurn(call: () => Promise<void>): void {
    if (this.#calling) return;
    this.#calling = true;
    void call().finally(() => {
      this.#calling = false;
      if (this.#wantedAt === undefined) this.#release();
      else if (this.#grantedAt === undefined) this.#inTurn(() => this.#ask());
    });
  }

  async #ask(): Promise<void> {
    const refusal = await this.#refusal();
    const waiting = this.#grantedAt === undefined;
    this.#grantedAt = refusal ? undefined : Date.now();
    if (this.#wantedAt === undefined) return;
    if (refusal) {
      console.warn({ event: "room-refused", room: this.#code, reason: refusal });
      this.#wantedAt = undefined;
      this.#turnAway(refusal);
    } else if (waiting) {
      // Strictly in the future: an alarm set to "now" can end the chain.
      this.#alarm.set(Math.max(this.#wantedAt, Date.now() + 1));
    }
  }

  async #refusal(): Promise<string | undefined> {
    if (this.#cap === 0) return PAUSED;
    try {
      if (await this.#call((it) => it.permit(this.#code, this.#cap))) return undefined;
      return `This server is running as many rooms as it may (${this.#cap}). Play returns when one ends: try again in a few minutes.`;
    } catch (error) {
      // A quota is the whole account's, so this room's own alarms and writes would fail too.
      const spent = quotaReason(error);
      if (spent) return spent;
      // A register that is down stops nobody's game. The next renewal asks again.
      this.#log(error);
      return undefined;
    }
  }

  async #call<T>(call: (register: DurableObjectStub<DirectoryRpc>) => Promise<T>): Promise<T> {
    return within(TIMEOUT_MS, Promise.resolve(call(this.#env.DIRECTORY.getByName(REGISTER))));
  }

  #log(error: unknown): void {
    console.warn({ event: "register-failed", room: this.#code, error: String(error) });
  }
}
