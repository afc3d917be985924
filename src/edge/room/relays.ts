// A room's relays on Cloudflare: the sockets of their links, and the calls that summon them.

import { type Data, type Socket, systemClock } from "../../base/ports.ts";
import { Crowd } from "../../relay/crowd.ts";
import type { Link } from "../../relay/link.ts";
import type { Origin, Refusal, RoomSocket } from "../../room/people/peer.ts";
import type { Room } from "../../room/room.ts";
import type { Alarm } from "../../room/time/pacer.ts";
import type { Env } from "../bindings.ts";
import { regionNamed } from "../regions.ts";
import { REFERRED, type Referral, withRelay } from "../relay/addresses.ts";
import { EdgeSocket } from "../socket.ts";
import type { RoomLog } from "./log.ts";
import type { Meter } from "./meter.ts";
import { RelayPermits } from "./relay-permits.ts";
import type { RoomStore } from "./store.ts";

interface Surroundings {
  readonly ctx: DurableObjectState;
  readonly env: Env;
  readonly build: string;
  readonly store: RoomStore;
  readonly log: RoomLog;
  readonly meter: Meter;
  readonly code: string;
  readonly region: string | undefined;
  room(): Room;
}

export class RoomRelays {
  readonly #around: Surroundings;
  readonly #crowd: Crowd;
  readonly #permits: RelayPermits;
  /** A link that outlives the room's memory is not among these, and is closed like any unknown socket. */
  readonly #wires = new WeakMap<WebSocket, { readonly link: Link; readonly wire: Socket }>();

  constructor(around: Surroundings, stored: unknown) {
    const { build, store, room } = around;
    this.#around = around;
    this.#crowd = new Crowd(
      {
        ...systemClock(Date.now),
        build,
        seed: crypto.getRandomValues(new Uint32Array(1))[0],
        room,
        soon: (run) => queueMicrotask(run),
        summon: (relay) => void this.#summon(relay),
        save: (row) => void store.put("relays", row, true),
      },
      stored,
    );
    this.#permits = new RelayPermits(around, around.code, (relay, refusal) =>
      this.#crowd.link(relay).turnAway(refusal),
    );
  }

  get sockets(): RoomSocket[] {
    return this.#crowd.sockets;
  }

  /** The room's alarm is set only while the room may run, so the relays' permits follow that. */
  following(alarm: Alarm): Alarm {
    return {
      set: (at) => {
        alarm.set(at);
        this.#permits.keep(this.#crowd.inUse);
      },
      clear: () => {
        alarm.clear();
        this.#permits.keep(undefined);
      },
    };
  }

  /** What to tell the Worker of a new socket. Nothing if the room should hold it itself. */
  async refer(origin: Origin): Promise<Response | Refusal | undefined> {
    const { env, code, region, room, meter } = this.#around;
    const ticket = env.RELAYS && !room().halted && this.#crowd.route(origin);
    if (!ticket) return undefined;
    meter.add({ requests: 2 });
    const referral: Referral = { ...ticket, code, region: regionNamed(region) };
    const refusal = await this.#permits.ask(ticket.relay);
    return refusal ?? Response.json(referral, { status: REFERRED });
  }

  accept(relay: number): Response {
    const { ctx, meter, log } = this.#around;
    log.write({ event: "relay-linked", relay });
    const { 0: theirs, 1: ours } = new WebSocketPair();
    ctx.acceptWebSocket(ours);
    const socket = new EdgeSocket(ours, ctx);
    const wire: Socket = {
      send(batch) {
        meter.add({ messages: 1 });
        socket.send(batch);
      },
      close: (...closing) => socket.close(...closing),
    };
    const link = this.#crowd.link(relay);
    this.#wires.set(ours, { link, wire });
    link.attach(wire);
    return new Response(null, { status: 101, webSocket: theirs });
  }

  /** Returns whether that socket is a link. */
  receive(ws: WebSocket, data: Data): boolean {
    const found = this.#wires.get(ws);
    if (!found || typeof data === "string") return false;
    // A linked relay is awake, and with no permit nothing else counts that.
    const awakeMs = this.#permits.running ? 0 : Date.now() - found.link.heardAt;
    this.#around.meter.add({ messages: found.link.receive(found.wire, data), awakeMs });
    return true;
  }

  disconnect(ws: WebSocket): void {
    const found = this.#wires.get(ws);
    found?.link.detach(found.wire);
  }

  resume(): void {
    this.#crowd.resume();
  }

  stop(): void {
    this.#crowd.stop();
  }

  async #summon(relay: number): Promise<void> {
    const { env, code, log, meter } = this.#around;
    meter.add({ requests: 1 });
    try {
      await withRelay(env, { code, relay }, async (it) => it.summon(code, relay));
    } catch (error) {
      log.sparingly({ event: "summons-failed", relay, error });
    }
  }
}
