import { DurableObject } from "cloudflare:workers";
import * as gate from "../room/gate.ts";
import { listingOf } from "../room/listing.ts";
import type { Place } from "../room/names.ts";
import { type RoomOptions, reopenedRuleset } from "../room/options.ts";
import { Pacer } from "../room/pacer.ts";
import type { Platform } from "../room/platform.ts";
import { Room } from "../room/room.ts";
import { status } from "../room/status.ts";
import type { RoomStatus } from "../wire/api.ts";
import type { Build } from "../wire/build.ts";
import { CLOSE_NORMAL, FINAL_CLOSE_CODES, PING, PONG } from "../wire/messages.ts";
import { systemClock } from "../wire/ports.ts";
import { type Catalogue, capped } from "./catalogue.ts";
import { alarmMs, type Env } from "./env.ts";
import { PermittedAlarm } from "./permits.ts";
import { Outbox } from "./reports.ts";
import { RoomAlarm, UNCONFIRMED } from "./room-alarm.ts";
import { EdgeSocket } from "./socket.ts";

/** Stored under "room", at creation and whenever the host changes the options. */
interface StoredRoom {
  readonly version: 1;
  readonly code: string;
  readonly options: RoomOptions;
  /** Its creator's, near whom it runs. */
  readonly continent?: string | undefined;
}

export interface Hosting {
  readonly catalogue: Catalogue;
  readonly build: Build;
}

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
  #live: { readonly room: Room; readonly pacer: Pacer; readonly outbox: Outbox } | undefined;
  readonly #alarm: RoomAlarm;
  #hadAlarm = false;

  constructor(ctx: DurableObjectState, env: Env, hosting: Hosting) {
    super(ctx, env);
    this.#hosting = hosting;
    this.#alarm = new RoomAlarm(ctx.storage);
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    // Sets no alarm: that could displace the very one that is waking the room.
    ctx.blockConcurrencyWhile(async () => {
      const stored = await ctx.storage.get<StoredRoom>("room");
      if (!stored) return;
      await this.#alarm.load();
      this.#open(stored, await ctx.storage.get("checkpoint"), await ctx.storage.get("group"));
    });
  }

  /** Returns false if the code is taken. */
  async create(code: string, options: RoomOptions, continent?: string): Promise<boolean> {
    if (this.#live) return false;
    const stored: StoredRoom = { version: 1, code, options, continent };
    this.#open(stored);
    this.#alarm.noteUse();
    await this.ctx.storage.put("room", stored);
    if (options.public) await this.#announce();
    return true;
  }

  playing(): Pick<RoomOptions, "game" | "level"> | undefined {
    const ruleset = this.#live?.room.match.ruleset;
    return ruleset && { game: ruleset.game.id, level: ruleset.levelId };
  }

  status(): RoomStatus | undefined {
    return this.#live && status(this.#live.room);
  }

  /** What buddies may be told of a player, if they are in this room. */
  whereabouts(player: string): { game: string; public: boolean } | undefined {
    const room = this.#live?.room;
    if (!room?.members.all.some((member) => member.player === player)) return undefined;
    return { game: room.match.ruleset.game.name, public: room.options.public };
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
    this.#alarm.noteUse();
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

  override async alarm(): Promise<void> {
    if (this.#alarm.expired) return this.#expire();
    // An alarm from before this object was made means that the room was put away in mid-play.
    if (!this.#hadAlarm) this.#live?.room.touch();
    this.#hadAlarm = true;
    return this.#alarm.ring(() => this.#live?.pacer.onAlarm());
  }

  /** Lists a new room while it is still empty, so that quick play can fill it. */
  async #announce(): Promise<void> {
    if (!this.#live) return;
    const { room, outbox } = this.#live;
    const listing = listingOf(room.session, room.members);
    await outbox.send({ game: room.options.game, listing, arrivals: 0 });
  }

  async #expire(): Promise<void> {
    this.#live?.pacer.stop();
    this.#live = undefined;
    for (const ws of this.ctx.getWebSockets()) {
      this.#socket(ws).close(FINAL_CLOSE_CODES["unknown-room"], "This room has expired.");
    }
    await this.#alarm.erase();
  }

  #open(stored: StoredRoom, checkpoint?: unknown, group?: unknown): void {
    const { code, options, continent } = stored;
    const { catalogue, build } = this.#hosting;
    const { storage } = this.ctx;
    const game = catalogue.find(options.game);
    if (!game) return;
    const ruleset = reopenedRuleset(
      capped(game, this.env),
      catalogue.config(game, this.env),
      options,
    );
    const [a, b, c, d] = crypto.getRandomValues(new Int32Array(4));
    const outbox = new Outbox(this.env, code, continent);
    const platform: Platform = {
      build: build.id,
      seed: [a, b, c, d],
      now: Date.now,
      save: (saved, confirmed) =>
        void storage.put("checkpoint", saved, confirmed ? {} : UNCONFIRMED),
      ruleset: (...choice) => catalogue.ruleset(this.env, ...choice),
      saveOptions: (changed) => void storage.put("room", { ...stored, options: changed }),
      saveGroup: (saved) => void storage.put("group", saved, UNCONFIRMED),
      report: (report) => void outbox.send(report),
    };
    let room: Room;
    try {
      room = new Room(platform, ruleset, options, checkpoint, group);
    } catch (error) {
      if (checkpoint === undefined) throw error;
      console.error({ event: "checkpoint-unreadable", room: code, error: String(error) });
      void storage.put("checkpoint-unreadable", checkpoint);
      room = new Room(platform, ruleset, options, undefined, group);
    }
    const alarm = new PermittedAlarm(this.#alarm, this.env, code, (reason) => {
      for (const peer of room.peers.values()) room.group.dismiss(peer, "over-quota", reason);
      room.settle();
      pacer.poke();
    });
    const pacer = new Pacer(room, systemClock(Date.now), alarm, alarmMs(this.env));
    this.#live = { room, pacer, outbox };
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
