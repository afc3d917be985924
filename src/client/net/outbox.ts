// A client's half of making a request happen once: it numbers each, and keeps it to send again until
// the room has refused it or saved it. The room's half is in src/room/requests/ledger.ts.

import type { Clock } from "../../base/ports.ts";
import { RateLimiter } from "../../base/rate.ts";
import type { Layout } from "../../sim/define/layout.ts";
import {
  MAX_EARLIER_MS,
  MAX_UNANSWERED,
  messageBytes,
  REQUESTS,
  type Receipt,
  type Request,
  TOO_OFTEN,
} from "../../wire/messages.ts";

const MAX_KEPT = 256;
/** A room saves every few seconds. After this long its write has failed, and it is asked again. */
const REMIND_MS = 10_000;

/** What became of a request. */
export type Answer =
  | {
      readonly ok: true;
      /**
       * True once no restart can undo it. Until then the client repeats it after one. False if the
       * client ends first, or if the repeat is refused.
       */
      readonly saved: Promise<boolean>;
    }
  | { readonly ok: false; readonly reason: string };

export interface OutboxEvents {
  send(text: string): void;
  refused(reason: string): void;
  /** Every request has been refused or saved. */
  emptied(): void;
}

interface Kept {
  readonly n: number;
  readonly text: string;
  readonly madeAt: number;
  /** On the present socket. */
  state: "unsent" | "sent" | "done";
  everSent: boolean;
  /** Only the first call of each counts. */
  answer(refusal?: string): void;
  settle(saved: boolean): void;
}

export class Outbox {
  readonly #clock: Clock;
  readonly #events: OutboxEvents;
  /** The room's own limit, so that a caller who sends on every frame is refused, and is no flood. */
  readonly #rate = new RateLimiter(REQUESTS);
  #kept: Kept[] = [];
  #count = 0;
  #online = false;
  /** Why nothing more is taken, once that is so. */
  #closed: string | undefined;
  #cancelReminder: (() => void) | undefined;

  constructor(clock: Clock, events: OutboxEvents) {
    this.#clock = clock;
    this.#events = events;
  }

  /** `fields` are a command's. Never throws, and the promise never rejects. */
  add(request: Request, fields?: Layout): Promise<Answer> {
    if (this.#closed !== undefined) return Promise.resolve({ ok: false, reason: this.#closed });
    const n = this.#count + 1;
    const encoded = encode(request, n, messageBytes(fields));
    // Leaving is never refused, and nothing follows it.
    const reason = encoded.problem ?? (request.type === "leave" ? undefined : this.#admit());
    if (reason) {
      this.#events.refused(reason);
      return Promise.resolve({ ok: false, reason });
    }
    this.#count = n;
    if (request.type === "leave") this.#closed = "You left the room.";
    return new Promise((resolve) => {
      const saved = new Promise<boolean>((settle) => {
        const answer = (reason?: string): void =>
          resolve(reason === undefined ? { ok: true, saved } : { ok: false, reason });
        this.#kept.push({
          n,
          text: encoded.text,
          madeAt: this.#clock.now(),
          state: "unsent",
          everSent: false,
          answer,
          settle,
        });
      });
      // A room in a test may answer within the call, so this waits until `saved` exists.
      this.#flush();
    });
  }

  /** A new socket has said hello, or the last one has been lost. */
  setOnline(online: boolean): void {
    this.#online = online;
    for (const kept of this.#kept) kept.state = "unsent";
    this.#flush();
  }

  receive(receipt: Receipt): void {
    const kept = this.#kept.find(({ n }) => n === receipt.n);
    if (receipt.type === "saved") {
      this.#release(({ n, state }) => n <= receipt.n && state === "done", true);
    } else if (receipt.type === "refused") {
      kept?.answer(receipt.message);
      this.#release((other) => other === kept, false);
      this.#events.refused(receipt.message);
    } else if (kept) {
      kept.state = "done";
      kept.answer();
    }
    this.#flush();
    if (this.#kept.length === 0) this.#events.emptied();
  }

  /** Refuses all that is waiting, and all that comes later. */
  close(reason: string): void {
    this.#closed = reason;
    for (const { answer, everSent } of this.#kept) {
      answer(everSent ? `${reason} No answer had come, so this may have been done.` : reason);
    }
    this.#release(() => true, false);
  }

  /** Returns why not, if there is no room for one more. */
  #admit(): string | undefined {
    if (!this.#rate.take(this.#clock.now())) return TOO_OFTEN;
    if (this.#kept.length < MAX_KEPT) return undefined;
    const [oldest] = this.#kept;
    if (oldest.state !== "done") return `${MAX_KEPT} requests are already waiting for the room.`;
    // A room that cannot write plays on from memory, and so must its players.
    this.#release((kept) => kept === oldest, false);
    return undefined;
  }

  #flush(): void {
    while (this.#online) {
      const next = this.#kept.find(({ state }) => state === "unsent");
      const unanswered = this.#kept.filter(({ state }) => state === "sent").length;
      if (!next || unanswered >= MAX_UNANSWERED) return;
      next.state = "sent";
      next.everSent = true;
      this.#cancelReminder ??= this.#clock.after(REMIND_MS, () => this.#remind());
      const latest = this.#kept.at(-1) ?? next;
      this.#events.send(dated(next.text, latest.madeAt - next.madeAt));
    }
  }

  #remind(): void {
    this.#cancelReminder = this.#clock.after(REMIND_MS, () => this.#remind());
    const latest = this.#kept.findLast(({ state }) => state === "done");
    if (latest) this.#events.send(latest.text);
  }

  #release(finished: (kept: Kept) => boolean, saved: boolean): void {
    for (const kept of this.#kept.filter(finished)) kept.settle(saved);
    this.#kept = this.#kept.filter((kept) => !finished(kept));
    if (this.#kept.length > 0) return;
    this.#cancelReminder?.();
    this.#cancelReminder = undefined;
  }
}

const utf8 = new TextEncoder();

/** A room hangs up on a message that is too big, so such a one is refused here. */
function encode(request: Request, n: number, maxBytes: number): { text: string; problem?: string } {
  const fields = Object.entries(request.type === "command" ? Object(request.values) : request);
  const sizes = fields.map(([, value]) => toJson(value ?? null)?.length ?? Infinity);
  const [worst = "name"] = fields[sizes.indexOf(Math.max(...sizes))] ?? [];
  const text = sizes.includes(Infinity) ? undefined : toJson({ ...request, n });
  if (text === undefined) return { text: "", problem: `${worst} is not a value that can be sent.` };
  if (utf8.encode(dated(text, MAX_EARLIER_MS)).length <= maxBytes) return { text };
  return { text, problem: `${worst} is too long: a request may be ${maxBytes} bytes.` };
}

function dated(text: string, earlierMs: number): string {
  if (earlierMs <= 0) return text;
  return JSON.stringify({
    ...JSON.parse(text),
    earlierMs: Math.min(Math.ceil(earlierMs), MAX_EARLIER_MS),
  });
}

/** Nothing for a function, a BigInt, or an object that holds itself. */
function toJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
