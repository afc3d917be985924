// A room's end of one relay. It makes the sockets that the relay holds look like any others, so
// that none of the room's rules has to know of them.

import type { Clock, Data, Socket } from "../base/ports.ts";
import type { Identity, Origin, Refusal, RoomSocket } from "../room/people/peer.ts";
import type { Room } from "../room/room.ts";
import { CLOSE_ABNORMAL, CLOSE_CODES, CLOSE_NORMAL } from "../wire/messages.ts";
import {
  type Batch,
  BatchWriter,
  type Closing,
  ITEM,
  type ItemKind,
  type Roll,
  readBatch,
} from "./batch.ts";
import { ANSWER_MS, SILENT_LINK_MS, STALL_MS, SUMMONSES, TICKET_MS } from "./limits.ts";

const UNKNOWN: Closing = [CLOSE_CODES.retry, "The room restarted."];

/** The sockets that a relay is parked with, by the number of their tickets. */
export type Parked = readonly (readonly [id: number, identity: Identity])[];

export interface LinkPlatform extends Clock {
  room(): Room;
  /** Runs that as soon as the present event has been handled. */
  soon(run: () => void): void;
  /** Has the relay dial. It must not throw. */
  summon(): void;
  /** The relay is about to hang up, and the room may hibernate before it dials again. */
  parking(sockets: Parked): void;
  /** From now until it parks again, a kill of the room may lose messages. */
  unparking(): void;
}

class RelayedSocket implements RoomSocket {
  identity: Identity | undefined;

  constructor(
    readonly link: Link,
    readonly id: number,
  ) {}

  /** Only the relay sees its pings, and so it is the relay that closes it when they stop. */
  get pingedAt(): number {
    return this.link.platform.now();
  }

  send(data: Data): void {
    this.link.say(ITEM.message, this.id, data);
  }

  close(...closing: Closing): void {
    this.link.hangUp(this.id, closing);
  }

  remember(identity: Identity): void {
    this.identity = identity;
  }
}

export class Link {
  readonly sockets = new Map<number, RelayedSocket>();
  heardAt = 0;
  /** Sockets that have been sent to the relay and have yet to open, the oldest first. */
  readonly #tickets = new Map<number, { readonly origin: Origin; readonly at: number }>();
  readonly #outgoing = new BatchWriter();
  /** Absent while the relay is parked. */
  #wire: Socket | undefined;
  /** Present while the room waits for the relay to dial, or to speak. */
  #cancelWait: (() => void) | undefined;
  #stopped = false;

  /** `parked` is from an earlier life of the room. */
  constructor(
    readonly platform: LinkPlatform,
    parked: Parked,
  ) {
    for (const [id, identity] of parked) this.#add(id).remember(identity);
  }

  /** Its sockets, and those on their way there. */
  get load(): number {
    const expiredAt = this.platform.now() - TICKET_MS;
    for (const [id, { at }] of this.#tickets) {
      if (at > expiredAt) break;
      this.#tickets.delete(id);
    }
    return this.sockets.size + this.#tickets.size;
  }

  get stalled(): boolean {
    const [oldest] = this.#tickets.values();
    const owedAt = this.#wire ? this.heardAt : Math.max(oldest?.at ?? Infinity, this.heardAt);
    return this.platform.now() - owedAt > STALL_MS;
  }

  /** The origin stays here, so that nothing of a request, such as its cookies, passes through the relay. */
  expect(id: number, origin: Origin): void {
    this.#tickets.set(id, { origin, at: this.platform.now() });
  }

  /** The relay has dialled. If it has lost sockets since the last time, its roll will show that. */
  attach(wire: Socket): void {
    this.#wire?.close(...UNKNOWN);
    this.#wire = wire;
    this.heardAt = this.platform.now();
    this.platform.unparking();
    this.#listen(wire);
    this.#flush();
  }

  /** Returns how many items it had. */
  receive(wire: Socket, batch: Batch): number {
    if (wire !== this.#wire) return 0;
    let items = 0;
    const room = this.platform.room();
    this.heardAt = this.platform.now();
    room.together(() =>
      readBatch(batch, (kind, id, data) => {
        const socket = this.sockets.get(id);
        items++;
        if (kind === ITEM.message) socket && room.receive(socket, data);
        else if (kind === ITEM.open) this.#open(id);
        else if (kind === ITEM.close) socket && this.#drop(socket, JSON.parse(String(data))[0]);
        else if (kind === ITEM.roll) this.#compare(JSON.parse(String(data)));
        else this.platform.soon(() => this.#park(wire));
      }),
    );
    return items;
  }

  /** Call if a wire closes or fails, of which the relay's own parking is not a case. */
  detach(wire: Socket): void {
    if (wire === this.#wire) this.#giveUp();
  }

  say(kind: ItemKind, id: number, data: Data): void {
    if (this.#outgoing.empty) this.platform.soon(() => this.#flush());
    this.#outgoing.add(kind, id, data);
  }

  hangUp(id: number, closing: Closing): void {
    this.sockets.delete(id);
    this.say(ITEM.close, id, JSON.stringify(closing));
  }

  /** Sends off everyone behind the relay, holding their places. */
  turnAway(refusal: Refusal): void {
    const room = this.platform.room();
    this.#tickets.clear();
    for (const socket of this.sockets.values())
      room.attend(socket, (peer) => room.peers.dismiss(peer, refusal));
  }

  /** Goes on even once its sockets are given up: the relay answers their pings, so only it can tell them. */
  summon(tries: number = SUMMONSES): void {
    this.#wait(ANSWER_MS, () => {
      this.#giveUp();
      if (tries > 1) this.summon(tries - 1);
    });
    this.platform.summon();
  }

  /** For a room that is being thrown away, and must store nothing more. */
  stop(): void {
    this.#stopped = true;
    this.#wire = undefined;
    this.#stopWaiting();
  }

  #flush(): void {
    if (this.#outgoing.empty || this.#stopped) return;
    if (this.#wire) {
      for (const batch of this.#outgoing.take()) this.#wire.send(batch);
    } else if (!this.#cancelWait) {
      this.platform.unparking();
      this.summon();
    }
  }

  /** A wire can die without a word, and its relay would then count as stalled for ever. */
  #listen(wire: Socket): void {
    const leftMs = this.heardAt + SILENT_LINK_MS - this.platform.now();
    if (leftMs > 0) this.#wait(leftMs, () => this.#listen(wire));
    else {
      wire.close(...UNKNOWN);
      this.#giveUp();
    }
  }

  #wait(ms: number, then: () => void): void {
    this.#stopWaiting();
    this.#cancelWait = this.platform.after(ms, then);
  }

  #stopWaiting(): void {
    this.#cancelWait?.();
    this.#cancelWait = undefined;
  }

  #open(id: number): void {
    const ticket = this.#tickets.get(id);
    this.#tickets.delete(id);
    if (ticket) this.platform.room().connect(this.#add(id), ticket.origin);
    else this.hangUp(id, UNKNOWN);
  }

  #add(id: number): RelayedSocket {
    const socket = new RelayedSocket(this, id);
    this.sockets.set(id, socket);
    return socket;
  }

  #drop(socket: RelayedSocket, code: number): void {
    this.sockets.delete(socket.id);
    this.platform.room().disconnect(socket, code);
  }

  /** Either end may have been restarted while they were apart, so each drops what the other lacks. */
  #compare(roll: Roll): void {
    const theirs = new Set(roll);
    for (const [id, socket] of this.sockets)
      if (!theirs.has(id)) this.#drop(socket, CLOSE_ABNORMAL);
    for (const id of theirs) if (!this.sockets.has(id)) this.hangUp(id, UNKNOWN);
  }

  #park(wire: Socket): void {
    if (wire !== this.#wire) return;
    this.#flush();
    this.platform.parking(
      [...this.sockets].flatMap(([id, { identity }]) =>
        identity ? [[id, identity] as const] : [],
      ),
    );
    this.#partWithWire();
    wire.close(CLOSE_NORMAL, "");
  }

  #partWithWire(): void {
    this.#wire = undefined;
    this.#stopWaiting();
  }

  #giveUp(): void {
    this.#partWithWire();
    this.platform.room().together(() => {
      for (const socket of this.sockets.values()) this.#drop(socket, CLOSE_ABNORMAL);
    });
    this.#outgoing.take();
  }
}
