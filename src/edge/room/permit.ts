// The cap on rooms that run at once. One object keeps a register of them, and a room's alarm, which
// is the only thing that can start its tick, is not set until the room is on it.

import type { Alarm } from "../../room/time/pacer.ts";
import type { DirectoryRpc, Env } from "../bindings.ts";
import { quotaReason } from "../quota.ts";
import { within } from "../stubs.ts";
import { maxRooms } from "../variables.ts";

/** Names the Directory that keeps the register, and the row that holds it. No game can have this id. */
export const REGISTER = "$running";
export const RENEW_MS = 60_000;
/** A room that died without a word has missed two renewals by then. */
export const PERMIT_MS = 2.5 * RENEW_MS;
/** Players are waiting for the answer. */
const PATIENCE_MS = 2000;
/** A room that stops more often than this between renewals keeps its permit, so that flapping is free. */
const MAX_RETURNS = 3;

interface StoredRegister {
  readonly version: 1;
  /** Each room's code and when its permit lapses, in the order that they started. */
  readonly rooms: readonly (readonly [string, number])[];
}

/** Whether that room may run. When the cap has been lowered, those that started first carry on. */
export function grantPermit({ kv }: DurableObjectStorage, code: string, cap: number): boolean {
  const rooms = running(kv);
  const held = rooms.has(code);
  rooms.set(code, Date.now() + PERMIT_MS);
  const granted = [...rooms.keys()].indexOf(code) < cap;
  if (!granted) rooms.delete(code);
  if (granted || held) keep(kv, rooms);
  return granted;
}

export async function revokePermit(storage: DurableObjectStorage, code: string): Promise<void> {
  const rooms = running(storage.kv);
  if (!rooms.delete(code)) return;
  if (rooms.size > 0) keep(storage.kv, rooms);
  else await storage.deleteAll();
}

function running(kv: SyncKvStorage): Map<string, number> {
  const now = Date.now();
  return new Map(kv.get<StoredRegister>(REGISTER)?.rooms.filter(([, until]) => until > now));
}

function keep(kv: SyncKvStorage, rooms: Map<string, number>): void {
  kv.put<StoredRegister>(REGISTER, { version: 1, rooms: [...rooms] });
}

/** A room's alarm, which can be set only under a permit. It gets one, renews it and hands it back. */
export class PermittedAlarm implements Alarm {
  readonly #alarm: Alarm;
  readonly #env: Env;
  readonly #code: string;
  readonly #cap: number;
  readonly #turnAway: (reason: string) => void;
  /** Absent while there is no permit. */
  #grantedAt: number | undefined;
  /** What the alarm was last asked for, until it is cleared. */
  #wantedAt: number | undefined;
  #calling = false;
  #returns = { count: 0, since: 0 };

  /** `turnAway` must send the room's players off, so that it no longer wants the tick. */
  constructor(alarm: Alarm, env: Env, code: string, turnAway: (reason: string) => void) {
    this.#alarm = alarm;
    this.#env = env;
    this.#code = code;
    this.#cap = maxRooms(env);
    this.#turnAway = turnAway;
  }

  set(at: number): void {
    // A room that has slept on its permit may have outlasted it.
    if (this.#wantedAt === undefined && this.#due) this.#grantedAt = undefined;
    this.#wantedAt = at;
    if (this.#grantedAt !== undefined) this.#alarm.set(at);
    if (this.#due) this.#inTurn(() => this.#ask());
  }

  clear(): void {
    this.#wantedAt = undefined;
    this.#alarm.clear();
    this.#release();
  }

  #release(): void {
    if (this.#calling || this.#grantedAt === undefined) return;
    const now = Date.now();
    if (now - this.#returns.since >= RENEW_MS) this.#returns = { count: 0, since: now };
    if (++this.#returns.count > MAX_RETURNS) return;
    this.#grantedAt = undefined;
    this.#inTurn(() => this.#call((it) => it.release(this.#code)).catch((e) => this.#log(e)));
  }

  get #due(): boolean {
    return this.#grantedAt === undefined || Date.now() - this.#grantedAt >= RENEW_MS;
  }

  /** One call at a time, or a release could overtake a request. Then catches up with the room. */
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
    if (this.#cap === 0)
      return "This server's owner has paused play. It returns when they allow it.";
    try {
      if (await this.#call((it) => it.permit(this.#code, this.#cap))) return undefined;
      return `This server is running as many rooms as it may (${this.#cap}). Play returns when one ends: try again in a few minutes.`;
    } catch (error) {
      // That is the whole account's, so this room's own alarms and writes are failing too.
      const spent = quotaReason(error);
      if (spent) return spent;
      // A register that is down stops nobody's game. The next renewal asks again.
      this.#log(error);
      return undefined;
    }
  }

  async #call<T>(call: (register: DurableObjectStub<DirectoryRpc>) => Promise<T>): Promise<T> {
    return within(PATIENCE_MS, Promise.resolve(call(this.#env.DIRECTORY.getByName(REGISTER))));
  }

  #log(error: unknown): void {
    console.warn({ event: "register-failed", room: this.#code, error: String(error) });
  }
}
