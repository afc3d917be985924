import { DurableObject } from "cloudflare:workers";
import * as v from "valibot";
import type { Geography } from "../../base/names.ts";
import type { Whereabouts } from "../../buddies/tabs.ts";
import type { Remains } from "../../room/context.ts";
import { Deliveries } from "../../room/deliveries.ts";
import { HALT_MS, LONGEST_RETRY_MS } from "../../room/limits.ts";
import type { RoomOptions } from "../../room/options.ts";
import { type Refusal, UPDATING } from "../../room/people/peer.ts";
import { listingOf } from "../../room/reports/listing.ts";
import type { Room } from "../../room/room.ts";
import type { Listing } from "../../wire/api.ts";
import type { Build } from "../../wire/build.ts";
import { CLOSE_ABNORMAL, CLOSE_CODES, CLOSE_NORMAL, PING, PONG } from "../../wire/messages.ts";
import { siteOf } from "../../wire/site.ts";
import type { Env, GuardedStatus, Methods, RoomRpc, Shelf } from "../bindings.ts";
import type { Catalogue } from "../catalogue.ts";
import { type Doors, identifier } from "../doors.ts";
import { quotaReason } from "../quota.ts";
import { relayDialling } from "../relay/addresses.ts";
import { toData } from "../socket.ts";
import { asSeen } from "../upgrade.ts";
import { RoomAlarm } from "./alarm.ts";
import { courier } from "./courier.ts";
import { RoomLog } from "./log.ts";
import { CALL, Meter } from "./meter.ts";
import { answering, openRoom, type Parts } from "./open.ts";
import { nextRestart } from "./restarts.ts";
import { MemberSocket } from "./socket.ts";
import { RoomStore, type StoredRoom, storedRoom, versionFor } from "./store.ts";

export interface Deployment {
  readonly catalogue: Catalogue;
  readonly build: Build;
  readonly doors: Doors<unknown>;
}

/** Long enough for the closing frames to leave before the object is reset. */
const FAREWELL_MS = 100;

/** How the Worker tells a room where a socket comes from, which build it is itself, and whether it follows referrals. */
export function socketUrl(
  { city = "", country = "" }: Geography,
  build: string,
  relays = false,
): string {
  return `https://room/?${new URLSearchParams({ city, country, build, relays: relays ? "1" : "" })}`;
}

/** One room on Cloudflare: hands it sockets, storage and an alarm, and holds no rules of its own. */
export class RoomObject extends DurableObject<Env> implements Methods<RoomRpc> {
  readonly #parts: Parts;
  readonly #build: string;
  /** The site's sub-path. */
  readonly #base: string;
  readonly #sockets = new WeakMap<WebSocket, MemberSocket>();
  /** Absent under a code that nobody has created. */
  #live: ReturnType<typeof openRoom>;
  /** Why a room that is stored, or may be, could not be opened. */
  #unopened: (Refusal & { readonly error: unknown }) | undefined;
  readonly #log: RoomLog;
  readonly #meter = new Meter(this.env);
  readonly #store: RoomStore;
  readonly #alarm: RoomAlarm;
  readonly #deliveries: Deliveries;
  #restarts: unknown;

  constructor(ctx: DurableObjectState, env: Env, { catalogue, build, doors }: Deployment) {
    super(ctx, env);
    this.#build = build.id;
    this.#base = siteOf(build).base;
    this.#log = new RoomLog(build.development);
    const meter = this.#meter;
    this.#store = new RoomStore(ctx.storage, (row, error) => this.#writeFailed(row, error), meter);
    const deadlines = {
      reminder: () => this.#live?.room.reminderAt ?? Infinity,
      delivery: () => this.#deliveries.dueAt,
    };
    this.#alarm = new RoomAlarm(ctx.storage, this.#store, deadlines, () => this.#ring());
    const [store, alarm, log] = [this.#store, this.#alarm, this.#log];
    this.#deliveries = new Deliveries(courier({ env, doors, store, alarm, log, meter }));
    const deliveries = this.#deliveries;
    this.#parts = {
      ctx,
      env,
      catalogue,
      doors,
      build: build.id,
      store,
      alarm,
      log,
      deliveries,
      meter,
    };
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    // Sets no alarm: that could displace the very one that is waking the room.
    ctx.blockConcurrencyWhile(() => this.#load());
  }

  async create(code: string, options: RoomOptions, region?: string): Promise<boolean> {
    const listing = await this.createListed(code, options, region);
    if (!listing) return false;
    // It is listed while still empty, so that quick play can fill it.
    if (options.public)
      await this.#live?.reports.send({ game: options.game, listing, arrivals: 0 });
    return true;
  }

  async createListed(
    code: string,
    options: RoomOptions,
    region?: string,
  ): Promise<Listing | false> {
    if (this.#live || this.#unopened) return false;
    const version = versionFor(options);
    const stored: StoredRoom = { version, code, options, region, createdAt: Date.now() };
    const room = this.#open(stored);
    if (!room) throw new Error(`The game "${options.game}" is not deployed here.`);
    try {
      await this.ctx.storage.put("room", stored);
    } catch (error) {
      this.#live = undefined;
      throw error;
    }
    this.#alarm.noteUse();
    // A public room is also listed, and its directory sets an alarm to sweep that up.
    this.#meter.add(options.public ? { requests: 2, rows: 3 } : CALL);
    this.#meter.settle(0);
    return listingOf(room.match, room.members);
  }

  reopen(key: string, players: readonly string[] | undefined): boolean {
    const room = this.#roomIfAny();
    if (room?.options.key !== key) return false;
    this.#alarm.noteUse();
    if (players) room.admitOnly(players);
    return true;
  }

  playing(): Pick<RoomOptions, "game" | "level" | "players"> | undefined {
    const room = this.#live?.room;
    if (!room) return undefined;
    const { game, levelId } = room.match.ruleset;
    return { game: game.id, level: levelId, players: room.options.players };
  }

  status(): GuardedStatus | undefined {
    this.#meter.add({ requests: 1 });
    const room = this.#roomIfAny();
    const onlyFor = room?.options.players;
    return room && { ...room.status(), ...(onlyFor && { onlyFor }) };
  }

  shelf(): Shelf | undefined {
    const players = this.#roomIfAny()?.options.players;
    return this.#live && { name: this.#live.shelf, players };
  }

  /** Throws if it could not be opened, since nothing would say that there is no such room. */
  #roomIfAny(): Room | undefined {
    if (this.#unopened) throw new Error(String(this.#unopened.error));
    return this.#live?.room;
  }

  /** What buddies may be told of a player, if they are in this room. */
  whereabouts(player: string, guest = ""): Whereabouts | undefined {
    const room = this.#live?.room;
    if (!room || room.members.of(player).length === 0) return undefined;
    const game = room.match.ruleset.game.name;
    return { game, public: room.options.public, barsGuest: room.barred.has(guest) };
  }

  override async fetch(request: Request): Promise<Response> {
    if (this.#unopened) await this.ctx.blockConcurrencyWhile(() => this.#load());
    if (!this.#live && !this.#unopened) return new Response(null, { status: 404 });
    this.#meter.noteEvent({ requests: 1 });
    const relay = relayDialling(request);
    if (relay !== undefined)
      return this.#live?.relays.accept(relay) ?? new Response(null, { status: 503 });
    const { city, country, build, relays } = Object.fromEntries(new URL(request.url).searchParams);
    const seen = asSeen(request);
    const address = new URL(seen.url).origin + this.#base;
    const identify = answering(identifier(this.#parts.doors, seen, this.env));
    const origin = { city, country, build, address, identify };
    if (build) this.#meetWorker(build);
    const referral = relays ? await this.#live?.relays.refer(origin) : undefined;
    if (referral instanceof Response) return referral;
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    this.#live?.room.connect(this.#socket(ours), origin);
    const refusal = this.#unopened ?? this.#live?.room.halted ?? referral;
    if (refusal) this.#close(ours, refusal);
    return new Response(null, { status: 101, webSocket: theirs });
  }

  override webSocketMessage(ws: WebSocket, message: string | ArrayBuffer): void {
    if (!this.#live) return;
    this.#meter.noteEvent({ messages: 1 });
    const data = toData(message);
    if (!this.#live.relays.receive(ws, data)) this.#live.room.receive(this.#socket(ws), data);
    // A game of turns keeps its last use in its checkpoint, so that a move writes no `expiry` row.
    if (!this.#live?.room.clock) this.#alarm.noteUse();
  }

  override webSocketClose(ws: WebSocket, code: number): void {
    const socket = this.#socket(ws);
    // Without an answer the peer hangs, and its own code may be one that cannot be sent back.
    socket.close(CLOSE_NORMAL, "");
    this.#meter.add({ requests: 1 });
    this.#live?.relays.disconnect(ws);
    this.#live?.room.disconnect(socket, code);
    this.#meter.settle();
  }

  override webSocketError(ws: WebSocket): void {
    this.webSocketClose(ws, CLOSE_ABNORMAL);
  }

  override async alarm(): Promise<void> {
    if (this.#unopened?.why === "over-quota") await this.#load();
    // With its rows unread, the room cannot tell what it owes or when it expires.
    if (this.#unopened?.why === "over-quota") return this.#alarm.set(Date.now() + LONGEST_RETRY_MS);
    this.#alarm.noteUseAt(this.#live?.room.clock?.activeAt ?? 0);
    if (this.#alarm.expired) this.#live?.room.windUp();
    if (this.#alarm.expired && this.#deliveries.empty) return this.#expire();
    // The row that says when it expires was never written.
    if (this.#live && !this.#alarm.expires) this.#alarm.noteUse();
    this.#ring();
  }

  /** Nothing here waits for a delivery: the next alarm, which a tick needs, could not ring meanwhile. */
  #ring(): void {
    this.#meter.noteEvent({ alarms: 1 });
    const room = this.#live?.room;
    const own = this.#alarm.wanted || room?.clock || this.#deliveries.empty;
    this.#alarm.ring(() => {
      if (own) room?.alarm();
      else room?.stir();
      this.#deliveries.run();
    });
    // A room that was killed while it ran, and that nobody has come back to, has a last minute to report.
    if (!room?.clock) this.#meter.settle();
  }

  async #expire(): Promise<void> {
    this.#meter.attach(undefined);
    this.#live?.room.stop();
    this.#live?.relays.stop();
    this.#live = this.#unopened = undefined;
    for (const ws of this.ctx.getWebSockets()) {
      this.#close(ws, { why: "unknown-room", reason: "This room has expired." });
    }
    await this.#alarm.erase();
  }

  #meetWorker(worker: string): void {
    const restarts = nextRestart(this.#restarts, this.#build, worker);
    if (!restarts || !this.#live || this.#live.room.halted) return;
    this.#restarts = restarts;
    // Unless this is on record, the next life would do the same again.
    void this.#store.put("restarts", restarts, true).then(async (written) => {
      if (!written || !this.#live) return;
      const { room } = this.#live;
      this.#log.write({ event: "restarting", build: this.#build, worker });
      room.save(true);
      room.turnAway(UPDATING, Infinity);
      await Promise.allSettled([this.ctx.storage.sync(), scheduler.wait(FAREWELL_MS)]);
      this.ctx.abort("The room is restarting, to take up a new build.");
    });
  }

  /** A tick goes on from memory, unless the account may do no more today. */
  #writeFailed(row: string, error: unknown): void {
    this.#log.sparingly({ event: "storage-failed", row, error });
    const reason = quotaReason(error);
    const room = this.#live?.room;
    if (reason && !room?.halted) room?.turnAway({ why: "over-quota", reason }, HALT_MS);
    // A room of turns will be put away before it next writes. The reset comes before anything that
    // was sent about the move has left, and its player's client then makes it again.
    if (!reason && row === "checkpoint" && room?.clock)
      this.ctx.abort("The room could not be saved.");
  }

  /** Throws only if storage fails in a way that may pass: the object is reset, and clients redial. */
  async #load(): Promise<void> {
    let rows: Map<string, unknown>;
    let alarmAt: number | undefined;
    this.#unopened = undefined;
    try {
      rows = await this.#store.get([
        "room",
        "checkpoint",
        "group",
        "restarts",
        "deliveries",
        "relays",
      ]);
      if (!rows.has("room")) return;
      await this.#alarm.load();
      alarmAt = (await this.ctx.storage.getAlarm()) ?? undefined;
    } catch (error) {
      const reason = quotaReason(error);
      if (reason) return this.#stayShut({ why: "over-quota", reason }, error);
      throw error;
    }
    this.#restarts = rows.get("restarts");
    this.#deliveries.load(rows.get("deliveries"));
    try {
      const remains = { checkpoint: rows.get("checkpoint"), group: rows.get("group"), alarmAt };
      this.#open(v.parse(storedRoom, rows.get("room")), remains, rows.get("relays"));
    } catch (error) {
      const reason = "This room cannot be opened. The server's log says why.";
      this.#stayShut({ why: "broken", reason }, error);
    }
  }

  #stayShut(refusal: Refusal, error: unknown): void {
    this.#log.sparingly({ event: "room-unopened", error });
    this.#unopened = { ...refusal, error };
    for (const ws of this.ctx.getWebSockets()) this.#close(ws, refusal);
  }

  #open(stored: StoredRoom, remains: Remains = {}, relays?: unknown): Room | undefined {
    const sockets = this.ctx.getWebSockets().flatMap((ws) => {
      const socket = this.#socket(ws);
      if (!socket.identity || socket.identity.build === this.#build) return [socket];
      this.#close(ws, UPDATING);
      return [];
    });
    this.#live = openRoom(this.#parts, stored, { ...remains, sockets }, relays);
    return this.#live?.room;
  }

  #close(ws: WebSocket, { why, reason }: Refusal): void {
    const socket = this.#socket(ws);
    socket.close(CLOSE_CODES[why], reason);
    this.#live?.room.disconnect(socket, CLOSE_CODES[why]);
  }

  #socket(ws: WebSocket): MemberSocket {
    const socket = this.#sockets.get(ws) ?? new MemberSocket(ws, this.ctx, this.#build);
    this.#sockets.set(ws, socket);
    return socket;
  }
}
