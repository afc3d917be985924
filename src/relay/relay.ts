// A relay: it holds some of a crowded room's sockets, and carries them all over one link. It knows
// nothing of players or games. The link is dialled when there is something to say, and parked when
// the room goes quiet, because an object that has dialled a socket is billed until that closes.

import type { Clock, Data, Socket } from "../base/ports.ts";
import { QUIET_MS } from "../room/limits.ts";
import { CLOSE_CODES, CLOSE_NORMAL } from "../wire/messages.ts";
import {
  type Batch,
  BatchWriter,
  type Closing,
  HEAD_BYTES,
  ITEM,
  type ItemKind,
  type Roll,
  readBatch,
} from "./batch.ts";
import { ANSWER_MS, BATCH_MS, HEARTBEAT_MS, MAX_SHARE_BYTES, PARK_MS } from "./limits.ts";

const LOST: Closing = [CLOSE_CODES.retry, "The way to the room was lost."];
const SILENT: Closing = [
  CLOSE_CODES.retry,
  `Nothing came from this socket for ${QUIET_MS / 1000} s.`,
];
const GREEDY: Closing = [
  CLOSE_CODES["bad-message"],
  `A socket may send at most ${MAX_SHARE_BYTES} bytes at once.`,
];

export interface HeldSocket extends Socket {
  /** When the platform last answered its ping. */
  readonly pingedAt?: number | undefined;
}

export interface LinkEvents {
  open(): void;
  message(batch: Batch): void;
  /** Also if it never opened. */
  close(code: number): void;
}

export interface RelayPlatform extends Clock {
  /** Opens a link to the room. Each event comes in a later turn. */
  dial(events: LinkEvents): Socket;
}

type State =
  | { readonly is: "parked" }
  | { readonly is: "linked"; readonly link: Socket }
  /** `until` is when it stops waiting for the room to answer. */
  | { readonly is: "dialling" | "parking"; readonly link: Socket; readonly until: number };

export class Relay {
  readonly #platform: RelayPlatform;
  readonly #held = new Map<number, { readonly socket: HeldSocket; heardAt: number }>();
  readonly #outgoing = new BatchWriter();
  /** The bytes that each socket has added to it. */
  readonly #shares = new Map<number, number>();
  #state: State = { is: "parked" };
  /** Whether the room has something for us, which the present link will not bring. */
  #summoned = false;
  #heardAt = 0;
  #sentAt = 0;
  #sweptAt = 0;
  #timer: { readonly at: number; cancel(): void } | undefined;

  /** `sockets` are those that stayed open while it hibernated. */
  constructor(platform: RelayPlatform, sockets: Iterable<[number, HeldSocket]> = []) {
    this.#platform = platform;
    for (const [id, socket] of sockets)
      this.#held.set(id, { socket, heardAt: socket.pingedAt ?? platform.now() });
  }

  /** `id` is the number of the ticket that the room gave for it. */
  connect(id: number, socket: HeldSocket): void {
    this.#held.set(id, { socket, heardAt: this.#platform.now() });
    this.#say(ITEM.open, id);
  }

  receive(id: number, data: Data): void {
    const held = this.#held.get(id);
    if (!held) return;
    held.heardAt = this.#platform.now();
    const share = (this.#shares.get(id) ?? 0) + HEAD_BYTES + data.length;
    this.#shares.set(id, share);
    if (share <= MAX_SHARE_BYTES) return void this.#say(ITEM.message, id, data);
    held.socket.close(...GREEDY);
    this.disconnect(id, GREEDY[0]);
  }

  disconnect(id: number, code: number): void {
    if (!this.#held.delete(id)) return;
    this.#say(ITEM.close, id, JSON.stringify([code, ""] satisfies Closing));
  }

  summon(): void {
    this.#summoned = true;
    this.#reconcile();
  }

  #say(kind: ItemKind, id: number, data?: Data): void {
    const first = this.#outgoing.empty;
    this.#outgoing.add(kind, id, data);
    if (first) this.#reconcile();
  }

  /** Dials, sends, parks or gives up, as is due, and arranges to be called when more will be. */
  #reconcile(): void {
    const state = this.#state;
    const now = this.#platform.now();
    if (state.is === "parked") {
      if (this.#summoned || !this.#outgoing.empty) this.#dial(now);
    } else if (now >= this.#dueAt) {
      if (state.is === "linked") this.#send(state.link, now);
      else this.#closed();
    }
    this.#setTimer(this.#dueAt);
  }

  get #dueAt(): number {
    const state = this.#state;
    if (state.is === "parked") return Infinity;
    if (state.is !== "linked") return state.until;
    return this.#sentAt + (this.#outgoing.empty ? HEARTBEAT_MS : BATCH_MS);
  }

  #send(link: Socket, now: number): void {
    if (now >= this.#sweptAt + HEARTBEAT_MS) this.#sweep(now);
    // This also finds a link that has died without a word, since its parking is never answered.
    if (now >= this.#heardAt + PARK_MS) {
      this.#outgoing.add(ITEM.park);
      this.#state = { is: "parking", link, until: now + ANSWER_MS };
    }
    for (const batch of this.#outgoing.take()) link.send(batch);
    this.#shares.clear();
    this.#sentAt = now;
  }

  /** A socket can die with no word, so silence is all there is to go by. */
  #sweep(now: number): void {
    this.#sweptAt = now;
    for (const [id, { socket, heardAt }] of this.#held) {
      if (now - heardAt < QUIET_MS || now - (socket.pingedAt ?? 0) < QUIET_MS) continue;
      this.#hangUp(id, SILENT);
      this.#outgoing.add(ITEM.close, id, JSON.stringify(SILENT));
    }
  }

  #dial(now: number): void {
    const current = (): boolean => this.#state.is !== "parked" && this.#state.link === link;
    const link = this.#platform.dial({
      open: () => {
        if (!current()) return;
        this.#state = { is: "linked", link };
        this.#summoned = false;
        this.#heardAt = this.#platform.now();
        this.#outgoing.add(ITEM.roll, 0, JSON.stringify([...this.#held.keys()] satisfies Roll));
        this.#reconcile();
      },
      message: (batch) => current() && this.#deliver(batch),
      close: (code) => current() && this.#closed(code),
    });
    this.#state = { is: "dialling", link, until: now + ANSWER_MS };
  }

  #deliver(batch: Batch): void {
    this.#heardAt = this.#platform.now();
    readBatch(batch, (kind, id, data) => {
      if (kind === ITEM.message) this.#held.get(id)?.socket.send(data);
      else this.#hangUp(id, JSON.parse(String(data)));
    });
  }

  #hangUp(id: number, closing: Closing): void {
    this.#held.get(id)?.socket.close(...closing);
    this.#held.delete(id);
  }

  /** Unless the link was parked in good order, messages may have been lost, and only a redial mends that. */
  #closed(code?: number): void {
    const state = this.#state;
    if (state.is !== "parked") state.link.close(CLOSE_NORMAL, "");
    this.#state = { is: "parked" };
    if (state.is !== "parking" || code !== CLOSE_NORMAL) {
      for (const id of this.#held.keys()) this.#hangUp(id, LOST);
      this.#outgoing.take();
      this.#shares.clear();
      if (state.is === "dialling") this.#summoned = false;
    }
    this.#reconcile();
  }

  #setTimer(at: number): void {
    if (at === this.#timer?.at) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (at === Infinity) return;
    const cancel = this.#platform.after(at - this.#platform.now(), () => {
      this.#timer = undefined;
      this.#reconcile();
    });
    this.#timer = { at, cancel };
  }
}
