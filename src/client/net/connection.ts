import type { Clock, Data, Socket } from "../../base/ports.ts";
import {
  CLOSE_NORMAL,
  CLOSE_RETRY,
  CLOSE_UPDATING,
  FINAL_CLOSE_CODES,
  type FinalClose,
  KEEP_ALIVE_MS,
  PING,
  PONG,
} from "../../wire/messages.ts";
import type { Refusal } from "./refusal.ts";
import { readToken, type Token } from "./token.ts";

/** A line that holds a message up for longer than this is taken for dead. */
const STALL_MS = 2500;
/** A stall may begin just as a running room's next keep-alive is due. */
const SILENCE_MS = KEEP_ALIVE_MS + STALL_MS;
const DIAL_TIMEOUT_MS = 8000;
/** The network may cut a socket that has been idle for about 100 s. */
const PING_MS = 30_000;
const FIRST_REDIAL_MS = 100;
/** The longest wait between redials, so that a room which restarts has its players back soon. */
const REDIAL_MS = 1500;
/** After this many failures it is an outage, and redialling can be rarer. */
const OUTAGE_FAILURES = 40;
const OUTAGE_REDIAL_MS = 10_000;
/** A room takes about 1,000 requests a second, so a big one's players spread their redials. */
const SPREAD_MS_EACH = 3;
/** Old code may run for five minutes after a deploy. */
const DEPLOY_MS = 6 * 60_000;
const DIAGNOSE_EVERY_FAILURES = 8;

export interface SocketEvents {
  open(): void;
  message(data: Data): void;
  close(code: number, reason: string): void;
}

export type Dial = (events: SocketEvents) => Socket;

export interface ConnectionEvents {
  /** Read before each dial, and handed to `opened`. */
  readonly token?: Token;
  opened(token: string | undefined): void;
  message(data: Data): void;
  /** The socket is gone and will be redialled. `updating`: the server is changing builds. */
  lost(failures: number, updating: boolean, reason: string | undefined): void;
  /** Finds out why sockets fail to open, which a browser does not tell. Called now and then. */
  diagnose?(): Promise<Refusal | undefined>;
  /** Whether to redial when called outdated, since the server may be the one that is behind. */
  outwaits?(): boolean;
  /** How many clients may be redialling this server at the same moment. */
  crowd?(): number | undefined;
  ended(why: FinalClose, reason: string): void;
}

export interface Traffic {
  messages: number;
  bytes: number;
}

/** Keeps one socket to a room open, redialling until the room says that there is no point. */
export class Connection {
  readonly up: Traffic = { messages: 0, bytes: 0 };
  readonly down: Traffic = { messages: 0, bytes: 0 };
  readonly #dial: Dial;
  readonly #clock: Clock;
  readonly #random: () => number;
  readonly #events: ConnectionEvents;
  #state: "dialling" | "open" | "waiting" | "ended" = "waiting";
  #socket: Socket | undefined;
  #cancelTimer: (() => void) | undefined;
  #failures = 0;
  #heardAt = 0;
  #timeoutMs = DIAL_TIMEOUT_MS;
  #quiet = false;
  /** Which kind of ping has yet to be answered. */
  #unanswered: "ping" | "probe" | undefined;
  /** Since when the server has been changing builds, while it is. */
  #updatingSince: number | undefined;
  /** Counts hang-ups, so that a token which comes after one opens no socket. */
  #attempt = 0;
  /** How many sockets in a row have not opened, and why, if that is known. */
  #unopened = 0;
  #diagnosis: string | undefined;

  constructor(dial: Dial, clock: Clock, random: () => number, events: ConnectionEvents) {
    this.#dial = dial;
    this.#clock = clock;
    this.#random = random;
    this.#events = events;
  }

  /** Dials at once, unless there is a socket already. */
  dial(): void {
    if (this.#state !== "waiting") return;
    this.#state = "dialling";
    this.#cancelTimer?.();
    const attempt = this.#attempt;
    const open = (token?: string): unknown => attempt === this.#attempt && this.#open(token);
    const fail = (refusal: unknown): void => {
      if (attempt !== this.#attempt || this.#endIfFinal(refusal as Refusal)) return;
      this.drop(0, (refusal as Refusal).message);
    };
    try {
      const token = readToken(this.#events.token, this.#clock);
      if (token instanceof Promise) token.then(open).catch(fail);
      else open(token);
    } catch (refusal) {
      fail(refusal);
    }
  }

  #open(token: string | undefined): void {
    this.#expect(DIAL_TIMEOUT_MS);
    const socket: Socket = this.#dial({
      open: () => {
        if (this.#socket !== socket) return;
        this.#state = "open";
        this.#unopened = 0;
        this.#diagnosis = undefined;
        this.#events.opened(token);
      },
      message: (data) => {
        if (this.#socket !== socket) return;
        this.#unanswered = undefined;
        if (data === PONG) return;
        count(this.down, data);
        this.#heardAt = this.#clock.now();
        if (this.#timeoutMs !== SILENCE_MS) this.#expect(SILENCE_MS);
        this.#events.message(data);
      },
      close: (code, reason) => {
        if (this.#socket !== socket) return;
        this.#socket = undefined;
        this.#closed(code, reason);
      },
    });
    this.#socket = socket;
  }

  /** Call once the socket has proved useful, so that the next redial is a quick one. */
  trust(): void {
    this.#failures = 0;
    this.#updatingSince = undefined;
  }

  /** While quiet, nothing is expected from the room, and only a rare ping is sent. */
  setQuiet(quiet: boolean): void {
    if (quiet === this.#quiet) return;
    this.#quiet = quiet;
    if (this.#state === "open") this.#expect(STALL_MS);
  }

  /** Call when the player acts: a quiet socket may have died unnoticed, and now that matters. */
  probe(): void {
    if (!this.#quiet || this.#state !== "open" || this.#unanswered === "probe") return;
    this.#unanswered = "probe";
    this.#after(STALL_MS, () => (this.#unanswered ? this.drop() : this.#checkAlive()));
    this.send(PING);
  }

  send(data: Data): void {
    if (this.#state !== "open") return;
    count(this.up, data);
    this.#socket?.send(data);
  }

  /** Gives up on the socket, and redials. */
  drop(spreadMs = 0, reason?: string): void {
    if (this.#state === "ended") return;
    const unopened = this.#state === "dialling" && reason === undefined;
    if (unopened && this.#unopened++ % DIAGNOSE_EVERY_FAILURES === 0) void this.#diagnose();
    this.#hangUp("waiting", CLOSE_RETRY);
    const longest = this.#failures < OUTAGE_FAILURES ? REDIAL_MS : OUTAGE_REDIAL_MS;
    const waitMs = Math.min(FIRST_REDIAL_MS * 2 ** this.#failures++, longest);
    // Jittered, or a restarted room would meet all of its players in the same instant.
    this.#after(waitMs * (0.5 + this.#random() / 2) + spreadMs * this.#random(), () => this.dial());
    this.#tellLost(reason);
  }

  /** Hangs up until the next `dial`. */
  pause(): void {
    if (this.#state === "ended") return;
    this.#hangUp("waiting", CLOSE_NORMAL);
    this.#tellLost();
  }

  end(why: FinalClose, reason: string): void {
    if (this.#state === "ended") return;
    this.#hangUp("ended", CLOSE_NORMAL);
    this.#events.ended(why, reason);
  }

  #tellLost(reason: string | undefined = this.#diagnosis): void {
    this.#events.lost(this.#failures, this.#updatingSince !== undefined, reason);
  }

  async #diagnose(): Promise<void> {
    const refusal = await this.#events.diagnose?.();
    // A socket may have opened meanwhile.
    if (this.#unopened === 0 || (refusal && this.#endIfFinal(refusal))) return;
    this.#diagnosis = refusal?.message;
    if (refusal && this.#state !== "ended") this.#tellLost();
  }

  #endIfFinal({ code, message }: Refusal): boolean {
    const final = Object.hasOwn(FINAL_CLOSE_CODES, code);
    if (final) this.end(code as FinalClose, message);
    return final;
  }

  #closed(code: number, reason: string): void {
    const now = this.#clock.now();
    const why = Object.entries(FINAL_CLOSE_CODES).find(([, final]) => final === code)?.[0];
    const outwait =
      why === "outdated" &&
      this.#events.outwaits?.() &&
      now - (this.#updatingSince ?? now) < DEPLOY_MS;
    if (outwait || code === CLOSE_UPDATING) this.#updatingSince ??= now;
    if (why && !outwait) this.end(why as FinalClose, reason);
    else this.#lose();
  }

  /** For a loss that everyone in the room may have met at the same moment. */
  #lose(): void {
    this.drop(SPREAD_MS_EACH * (this.#events.crowd?.() ?? 0));
  }

  #hangUp(state: "waiting" | "ended", code: number): void {
    const socket = this.#socket;
    this.#attempt++;
    this.#state = state;
    this.#socket = undefined;
    this.#cancelTimer?.();
    socket?.close(code, "");
  }

  /** Drops the socket unless something arrives within that long. */
  #expect(withinMs: number): void {
    this.#heardAt = this.#clock.now();
    this.#timeoutMs = withinMs;
    this.#unanswered = undefined;
    this.#checkAlive();
  }

  #checkAlive(): void {
    if (this.#quiet && this.#state === "open") {
      this.#after(PING_MS, () => {
        if (this.#unanswered) return this.drop();
        this.#unanswered = "ping";
        this.send(PING);
        this.#checkAlive();
      });
      return;
    }
    const leftMs = this.#heardAt + this.#timeoutMs - this.#clock.now();
    if (leftMs > 0) this.#after(Math.ceil(leftMs), () => this.#checkAlive());
    else this.#lose();
  }

  #after(ms: number, run: () => void): void {
    this.#cancelTimer?.();
    this.#cancelTimer = this.#clock.after(ms, run);
  }
}

const utf8 = new TextEncoder();

function count(traffic: Traffic, data: Data): void {
  traffic.messages++;
  traffic.bytes += (typeof data === "string" ? utf8.encode(data) : data).length;
}
