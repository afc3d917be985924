// A room's relays on Cloudflare: the sockets of their links, the calls that summon them, and their permits.

import { type Data, systemClock } from "../../base/ports.ts";
import { Crowd } from "../../relay/crowd.ts";
import type { Link } from "../../relay/link.ts";
import type { Origin, Refusal, RoomSocket } from "../../room/people/peer.ts";
import type { Room } from "../../room/room.ts";
import type { Env } from "../bindings.ts";
import { regionNamed } from "../regions.ts";
import { REFERRED, type Referral, withRelay } from "../relay/addresses.ts";
import { EdgeSocket } from "../socket.ts";
import type { RoomLog } from "./log.ts";
import type { RoomStore } from "./store.ts";

interface Surroundings {
  readonly ctx: DurableObjectState;
  readonly env: Env;
  readonly build: string;
  readonly store: RoomStore;
  readonly log: RoomLog;
  readonly code: string;
  readonly region: string | undefined;
  room(): Room;
}

export class RoomRelays {
  readonly #around: Surroundings;
  readonly #crowd: Crowd;
  /** A link that outlives the room's memory is not among these, and is closed like any unknown socket. */
  readonly #wires = new WeakMap<WebSocket, { readonly link: Link; readonly wire: EdgeSocket }>();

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
  }

  get sockets(): RoomSocket[] {
    return this.#crowd.sockets;
  }

  /** What to tell the Worker of a new socket. Nothing if the room should hold it itself. */
  refer(origin: Origin): Response | Refusal | undefined {
    const { env, code, region, room } = this.#around;
    const ticket = env.RELAYS && !room().halted && this.#crowd.route(origin);
    if (!ticket) return undefined;
    const referral: Referral = { ...ticket, code, region: regionNamed(region) };
    return Response.json(referral, { status: REFERRED });
  }

  accept(relay: number): Response {
    const { ctx } = this.#around;
    const { 0: theirs, 1: ours } = new WebSocketPair();
    ctx.acceptWebSocket(ours);
    const [link, wire] = [this.#crowd.link(relay), new EdgeSocket(ours, ctx)];
    this.#wires.set(ours, { link, wire });
    link.attach(wire);
    return new Response(null, { status: 101, webSocket: theirs });
  }

  /** Returns whether that socket is a link. */
  receive(ws: WebSocket, data: Data): boolean {
    const found = this.#wires.get(ws);
    if (found && typeof data !== "string") found.link.receive(found.wire, data);
    return found !== undefined;
  }

  disconnect(ws: WebSocket): void {
    const found = this.#wires.get(ws);
    found?.link.detach(found.wire);
  }

  stop(): void {
    this.#crowd.stop();
  }

  async #summon(relay: number): Promise<void> {
    const { env, code, log } = this.#around;
    try {
      await withRelay(env, { code, relay }, async (it) => it.summon(code, relay));
    } catch (error) {
      log.sparingly({ event: "summons-failed", relay, error });
    }
  }
}
