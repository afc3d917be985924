import { DurableObject } from "cloudflare:workers";
import * as gate from "../room/gate.ts";
import type { Place } from "../room/names.ts";
import { type RoomOptions, reopenedRuleset } from "../room/options.ts";
import { Pacer } from "../room/pacer.ts";
import { type Platform, Room } from "../room/room.ts";
import { status } from "../room/status.ts";
import type { RoomStatus } from "../wire/api.ts";
import { CLOSE_NORMAL, PING, PONG } from "../wire/messages.ts";
import { systemClock } from "../wire/ports.ts";
import type { Catalogue } from "./catalogue.ts";
import { alarmMs, type Env } from "./env.ts";
import { EdgeSocket } from "./socket.ts";

/** Stored under "room", once, at creation. */
interface StoredRoom {
  readonly version: 1;
  readonly code: string;
  readonly options: RoomOptions;
}

export interface Hosting {
  readonly catalogue: Catalogue;
  readonly build: string;
}

/** A write that is not marked so holds back every later frame until it has been replicated. */
const UNCONFIRMED = { allowUnconfirmed: true };

const CLOSE_ABNORMAL = 1006;

/** How the Worker tells a room where a socket comes from. */
export function socketUrl({ city = "", country = "" }: Place): string {
  return `https://room/?${new URLSearchParams({ city, country })}`;
}

/** One room on Cloudflare: hands it sockets, storage and an alarm, and holds no rules of its own. */
export class RoomObject extends DurableObject<Env> {
  readonly #hosting: Hosting;
  readonly #sockets = new WeakMap<WebSocket, EdgeSocket>();
  /** Absent under a code that nobody has created. */
  #live: { readonly room: Room; readonly pacer: Pacer } | undefined;
  #hadAlarm = false;

  constructor(ctx: DurableObjectState, env: Env, hosting: Hosting) {
    super(ctx, env);
    this.#hosting = hosting;
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    // Sets no alarm: that could displace the very one that is waking the room.
    ctx.blockConcurrencyWhile(async () => {
      const stored = await ctx.storage.get<StoredRoom>("room");
      if (stored) this.#open(stored, await ctx.storage.get("checkpoint"));
    });
  }

  /** Returns false if the code is taken. */
  async create(code: string, options: RoomOptions): Promise<boolean> {
    if (this.#live) return false;
    const stored: StoredRoom = { version: 1, code, options };
    this.#open(stored, undefined);
    await this.ctx.storage.put("room", stored);
    return true;
  }

  status(): RoomStatus | undefined {
    return this.#live && status(this.#live.room);
  }

  override fetch(request: Request): Response {
    if (!this.#live) return new Response(null, { status: 404 });
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    gate.open(
      this.#live.room,
      this.#socket(ours),
      Object.fromEntries(new URL(request.url).searchParams),
    );
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override webSocketMessage(ws: WebSocket, message: string | ArrayBuffer): void {
    if (!this.#live) return;
    const data = typeof message === "string" ? message : new Uint8Array(message);
    gate.receive(this.#live.room, this.#socket(ws), data);
    this.#live.pacer.poke();
  }

  override webSocketClose(ws: WebSocket, code: number): void {
    const socket = this.#socket(ws);
    // Without an answer the peer hangs, and its own code may be one that cannot be sent back.
    socket.close(CLOSE_NORMAL, "");
    if (!this.#live) return;
    gate.closed(this.#live.room, socket, code);
    this.#live.pacer.poke();
  }

  override webSocketError(ws: WebSocket): void {
    this.webSocketClose(ws, CLOSE_ABNORMAL);
  }

  override alarm(): void {
    // An alarm from before this object was made means that the room was put away in mid-play.
    if (!this.#hadAlarm) this.#live?.room.touch();
    this.#hadAlarm = true;
    this.#live?.pacer.onAlarm();
  }

  #open({ code, options }: StoredRoom, checkpoint: unknown): void {
    const { catalogue, build } = this.#hosting;
    const { storage } = this.ctx;
    const game = catalogue.find(options.game);
    if (!game) return;
    const ruleset = reopenedRuleset(game, catalogue.config(game, this.env), options);
    const [a, b, c, d] = crypto.getRandomValues(new Int32Array(4));
    const platform: Platform = {
      build,
      seed: [a, b, c, d],
      now: Date.now,
      save: (saved, confirmed) =>
        void storage.put("checkpoint", saved, confirmed ? {} : UNCONFIRMED),
    };
    let room: Room;
    try {
      room = new Room(platform, ruleset, options, checkpoint);
    } catch (error) {
      if (checkpoint === undefined) throw error;
      console.error({ event: "checkpoint-unreadable", room: code, error: String(error) });
      void storage.put("checkpoint-unreadable", checkpoint);
      room = new Room(platform, ruleset, options);
    }
    const alarm = {
      set: (at: number): void => void storage.setAlarm(at, UNCONFIRMED),
      clear: (): void => void storage.deleteAlarm(UNCONFIRMED),
    };
    this.#live = { room, pacer: new Pacer(room, systemClock(Date.now), alarm, alarmMs(this.env)) };
    for (const ws of this.ctx.getWebSockets()) {
      const socket = this.#socket(ws);
      const { member } = socket;
      if (member) gate.reopen(room, socket, member);
      else gate.open(room, socket, {});
    }
  }

  #socket(ws: WebSocket): EdgeSocket {
    const socket = this.#sockets.get(ws) ?? new EdgeSocket(ws);
    this.#sockets.set(ws, socket);
    return socket;
  }
}
