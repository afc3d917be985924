// A relay: it holds some of a crowded room's sockets, and carries them all over one link. It knows
// nothing of players or games. The link is dialled when there is something to say, and parked when
// the room goes quiet, because an object that has dialled a socket is billed until that closes.

import type { Clock, Data, Socket } from "../base/ports.ts";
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
import { ANSWER_MS, BATCH_MS, HEARTBEAT_MS, MAX_SHARE_BYTES, PARK_MS, ROLL_MS } from "./limits.ts";

const LOST: Closing = [CLOSE_CODES.retry, "The way to the room was lost."];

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
  | { readonly is: "dialling" | "linked" | "parking"; readonly link: Socket };

export class Relay {
  readonly #platform: RelayPlatform;
  readonly #sockets: Map<number, HeldSocket>;
  readonly #outgoing = new BatchWriter();
  /** The bytes that each socket has added to it. */
  readonly #shares = new Map<number, number>();
  #state: State = { is: "parked" };
  /** Whether the room has something for us, which the present link will not bring. */
  #summoned = false;
  #heardAt = 0;
  #sentAt = 0;
  #rolledAt = 0;
  #timer: { readonly at: number; cancel(): void } | undefined;

  /** `sockets` are those that stayed open while it hibernated. */
  constructor(platform: RelayPlatform, sockets: Iterable<[number, HeldSocket]> = []) {
    this.#platform = platform;
    this.#sockets = new Map(sockets);
  }

  /** `id` is the number of the ticket that the room gave for it. */
  connect(id: number, socket: HeldSocket): void {
    this.#sockets.set(id, socket);
    this.#say(ITEM.open, id);
  }

  receive(id: number, data: Data): void {
    const socket = this.#sockets.get(id);
    if (!socket) return;
    const share = (this.#shares.get(id) ?? 0) + HEAD_BYTES + data.length;
    this.#shares.set(id, share);
    if (share <= MAX_SHARE_BYTES) return void this.#say(ITEM.message, id, data);
    const code = CLOSE_CODES["bad-message"];
    socket.close(code, `A socket may send at most ${MAX_SHARE_BYTES} bytes at once.`);
    this.disconnect(id, code);
  }

  disconnect(id: number, code: number): void {
    if (!this.#sockets.delete(id)) return;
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

  /** Dials, sends or parks, as is due, and arranges to be called when more will be. */
  #reconcile(): void {
    const state = this.#state;
    const now = this.#platform.now();
    if (state.is === "parked" && (this.#summoned || !this.#outgoing.empty)) this.#dial(now);
    if (state.is !== "linked") return;
    if (now >= this.#sendAt) this.#send(state.link, now);
    if (this.#state.is === "linked") this.#setTimer(this.#sendAt, () => this.#reconcile());
  }

  get #sendAt(): number {
    return this.#sentAt + (this.#outgoing.empty ? HEARTBEAT_MS : BATCH_MS);
  }

  #send(link: Socket, now: number): void {
    if (now >= this.#rolledAt + ROLL_MS) this.#callRoll(now);
    // This also finds a link that has died without a word, since its parking is never answered.
    if (now >= this.#heardAt + PARK_MS) {
      this.#outgoing.add(ITEM.park);
      this.#await({ is: "parking", link }, now);
    }
    for (const batch of this.#outgoing.take()) link.send(batch);
    this.#shares.clear();
    this.#sentAt = now;
  }

  #callRoll(now: number): void {
    const roll: Roll = [...this.#sockets].map(([id, { pingedAt }]) => [
      id,
      pingedAt === undefined ? null : now - pingedAt,
    ]);
    this.#outgoing.add(ITEM.roll, 0, JSON.stringify(roll));
    this.#rolledAt = now;
  }

  #dial(now: number): void {
    const current = (): boolean => this.#state.is !== "parked" && this.#state.link === link;
    const link = this.#platform.dial({
      open: () => {
        if (!current()) return;
        this.#state = { is: "linked", link };
        this.#summoned = false;
        this.#heardAt = this.#platform.now();
        this.#callRoll(this.#heardAt);
        this.#reconcile();
      },
      message: (batch) => current() && this.#deliver(batch),
      close: (code) => current() && this.#closed(code),
    });
    this.#await({ is: "dialling", link }, now);
  }

  #await(state: State, now: number): void {
    this.#state = state;
    this.#setTimer(now + ANSWER_MS, () => this.#closed());
  }

  #deliver(batch: Batch): void {
    this.#heardAt = this.#platform.now();
    readBatch(batch, (kind, id, data) => {
      const socket = this.#sockets.get(id);
      if (kind === ITEM.message) return socket?.send(data);
      this.#sockets.delete(id);
      socket?.close(...(JSON.parse(String(data)) as Closing));
    });
  }

  /** Unless the link was parked in good order, messages may have been lost, and only a redial mends that. */
  #closed(code?: number): void {
    const state = this.#state;
    if (state.is !== "parked") state.link.close(CLOSE_NORMAL, "");
    this.#state = { is: "parked" };
    this.#setTimer(Infinity);
    if (state.is !== "parking" || code !== CLOSE_NORMAL) {
      for (const socket of this.#sockets.values()) socket.close(...LOST);
      this.#sockets.clear();
      this.#outgoing.take();
      this.#shares.clear();
      if (state.is === "dialling") this.#summoned = false;
    }
    this.#reconcile();
  }

  #setTimer(at: number, run?: () => void): void {
    if (at === this.#timer?.at) return;
    this.#timer?.cancel();
    const ring = (): void => {
      this.#timer = undefined;
      run?.();
    };
    this.#timer = run && { at, cancel: this.#platform.after(at - this.#platform.now(), ring) };
  }
}
