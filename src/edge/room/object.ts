import { DurableObject } from "cloudflare:workers";
import * as v from "valibot";
import type { Geography } from "../../base/names.ts";
import { systemClock } from "../../base/ports.ts";
import { CheckpointError } from "../../match/checkpoint.ts";
import { HALT_MS } from "../../room/limits.ts";
import { type RoomOptions, reopenedRuleset } from "../../room/options.ts";
import type { Refusal } from "../../room/people/peer.ts";
import type { Platform } from "../../room/platform.ts";
import { listingOf } from "../../room/reports/listing.ts";
import { status } from "../../room/reports/status.ts";
import * as gate from "../../room/requests/receive.ts";
import { Room } from "../../room/room.ts";
import { Pacer } from "../../room/time/pacer.ts";
import type { RoomStatus } from "../../wire/api.ts";
import type { Build } from "../../wire/build.ts";
import { CLOSE_CODES, CLOSE_NORMAL, PING, PONG } from "../../wire/messages.ts";
import type { Env } from "../bindings.ts";
import { type Catalogue, capped } from "../catalogue.ts";
import { quotaReason } from "../quota.ts";
import { MemberSocket } from "../socket.ts";
import { alarmMs } from "../variables.ts";
import { RoomAlarm } from "./alarm.ts";
import { RoomLog } from "./log.ts";
import { PermittedAlarm } from "./permit.ts";
import { DirectoryReports } from "./reports.ts";
import { nextRestart } from "./restarts.ts";
import { RoomStore, type StoredRoom, storedRoom } from "./store.ts";

export interface Deployment {
  readonly catalogue: Catalogue;
  readonly build: Build;
}

const CLOSE_ABNORMAL = 1006;
/** Long enough for the closing frames to leave before the object is reset. */
const FAREWELL_MS = 100;

/** How the Worker tells a room where a socket comes from, and which build it is itself. */
export function socketUrl({ city = "", country = "" }: Geography, build: string): string {
  return `https://room/?${new URLSearchParams({ city, country, build })}`;
}

/** One room on Cloudflare: hands it sockets, storage and an alarm, and holds no rules of its own. */
export class RoomObject extends DurableObject<Env> {
  readonly #catalogue: Catalogue;
  readonly #build: string;
  readonly #sockets = new WeakMap<WebSocket, MemberSocket>();
  /** Absent under a code that nobody has created. */
  #live:
    | { readonly room: Room; readonly pacer: Pacer; readonly reports: DirectoryReports }
    | undefined;
  /** Why a room that is stored, or may be, could not be opened. */
  #unopened: (Refusal & { readonly error: unknown }) | undefined;
  readonly #log: RoomLog;
  readonly #store: RoomStore;
  readonly #alarm: RoomAlarm;
  #restarts: unknown;
  #hadAlarm = false;

  constructor(ctx: DurableObjectState, env: Env, { catalogue, build }: Deployment) {
    super(ctx, env);
    this.#catalogue = catalogue;
    this.#build = build.id;
    this.#log = new RoomLog(build.development);
    this.#store = new RoomStore(ctx.storage, (row, error) => this.#writeFailed(row, error));
    this.#alarm = new RoomAlarm(ctx.storage, this.#store, () => this.#live?.pacer.onAlarm());
    ctx.setWebSocketAutoResponse(new WebSocketRequestResponsePair(PING, PONG));
    // Sets no alarm: that could displace the very one that is waking the room.
    ctx.blockConcurrencyWhile(() => this.#load());
  }

  /** Returns false if the code is taken. */
  async create(code: string, options: RoomOptions, continent?: string): Promise<boolean> {
    if (this.#live || this.#unopened) return false;
    const stored: StoredRoom = { version: 1, code, options, continent };
    this.#open(stored);
    try {
      await this.ctx.storage.put("room", stored);
    } catch (error) {
      this.#live = undefined;
      throw error;
    }
    this.#alarm.noteUse();
    if (options.public) await this.#announce();
    return true;
  }

  playing(): Pick<RoomOptions, "game" | "level"> | undefined {
    const ruleset = this.#live?.room.match.ruleset;
    return ruleset && { game: ruleset.game.id, level: ruleset.levelId };
  }

  status(): RoomStatus | undefined {
    // Answering with nothing would say that there is no such room.
    if (this.#unopened) throw new Error(String(this.#unopened.error));
    const found = this.#live && status(this.#live.room);
    this.#live?.pacer.poke();
    return found;
  }

  /** What buddies may be told of a player, if they are in this room. */
  whereabouts(player: string): { game: string; public: boolean } | undefined {
    const room = this.#live?.room;
    if (!room?.members.all.some((member) => member.player === player)) return undefined;
    return { game: room.match.ruleset.game.name, public: room.options.public };
  }

  override async fetch(request: Request): Promise<Response> {
    if (this.#unopened) await this.ctx.blockConcurrencyWhile(() => this.#load());
    if (!this.#live && !this.#unopened) return new Response(null, { status: 404 });
    const origin = Object.fromEntries(new URL(request.url).searchParams);
    const { 0: theirs, 1: ours } = new WebSocketPair();
    this.ctx.acceptWebSocket(ours);
    if (this.#live) {
      if (origin.build) this.#meetWorker(origin.build);
      gate.open(this.#live.room, this.#socket(ours), origin);
      this.#live.pacer.poke();
    }
    const refusal = this.#unopened ?? this.#live?.room.halted;
    if (refusal) this.#close(ours, refusal);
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
    const { room, reports } = this.#live;
    const listing = listingOf(room.session, room.members);
    await reports.send({ game: room.options.game, listing, arrivals: 0 });
  }

  async #expire(): Promise<void> {
    this.#live?.pacer.stop();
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
      room.saver.write(room.match, true);
      this.#halt({ why: "updating", reason: gate.UPDATING }, Infinity);
      await Promise.allSettled([this.ctx.storage.sync(), scheduler.wait(FAREWELL_MS)]);
      this.ctx.abort("The room is restarting, to take up a new build.");
    });
  }

  /** Play goes on from memory, unless the account may do no more today. */
  #writeFailed(row: string, error: unknown): void {
    this.#log.sparingly({ event: "storage-failed", row, error });
    const reason = quotaReason(error);
    if (reason && !this.#live?.room.halted) this.#halt({ why: "over-quota", reason }, HALT_MS);
  }

  #halt(refusal: Refusal, forMs: number): void {
    this.#live?.room.halt({ ...refusal, until: Date.now() + forMs });
    this.#live?.pacer.poke();
  }

  /** Throws only if storage fails in a way that may pass: the object is reset, and clients redial. */
  async #load(): Promise<void> {
    let rows: Map<string, unknown>;
    this.#unopened = undefined;
    try {
      rows = await this.ctx.storage.get(["room", "checkpoint", "group", "restarts"]);
      if (!rows.has("room")) return;
      await this.#alarm.load();
    } catch (error) {
      const reason = quotaReason(error);
      if (reason) return this.#stayShut({ why: "over-quota", reason }, error);
      throw error;
    }
    this.#restarts = rows.get("restarts");
    try {
      this.#open(v.parse(storedRoom, rows.get("room")), rows.get("checkpoint"), rows.get("group"));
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

  #open(stored: StoredRoom, checkpoint?: unknown, group?: unknown): void {
    const { code, options, continent } = stored;
    const catalogue = this.#catalogue;
    this.#log.code = code;
    const game = catalogue.find(options.game);
    if (!game) return;
    const ruleset = reopenedRuleset(
      capped(game, this.env),
      catalogue.config(game, this.env),
      options,
    );
    this.#log.watch(ruleset);
    const [a, b, c, d] = crypto.getRandomValues(new Int32Array(4));
    const reports = new DirectoryReports(this.env, code, continent);
    const platform: Platform = {
      build: this.#build,
      seed: [a, b, c, d],
      now: Date.now,
      save: (saved, confirmed) => void this.#store.put("checkpoint", saved, confirmed),
      ruleset: (...choice) => this.#log.watch(catalogue.ruleset(this.env, ...choice)),
      saveOptions: (changed) => void this.#store.put("room", { ...stored, options: changed }, true),
      saveGroup: (saved) => void this.#store.put("group", saved),
      report: (report) => void reports.send(report),
      log: (entry) => this.#log.write(entry),
    };
    let room: Room;
    try {
      room = new Room(platform, ruleset, options, checkpoint, group);
    } catch (error) {
      if (!(error instanceof CheckpointError)) throw error;
      this.#log.write({ event: "checkpoint-unreadable", game: game.id, error });
      void this.#store.put("checkpoint-unreadable", checkpoint);
      room = new Room(platform, ruleset, options, undefined, group);
      room.saver.write(room.match);
    }
    const alarm = new PermittedAlarm(this.#alarm, this.env, code, (reason) => {
      for (const peer of room.peers.values()) room.group.dismiss(peer, "over-quota", reason);
      room.settle();
      pacer.poke();
    });
    const pacer = new Pacer(room, systemClock(Date.now), alarm, alarmMs(this.env));
    this.#live = { room, pacer, reports };
    for (const ws of this.ctx.getWebSockets()) {
      const socket = this.#socket(ws);
      const { attachment } = socket;
      if (!attachment) gate.open(room, socket, {});
      else if (attachment.build === this.#build) gate.reopen(room, socket, attachment);
      else this.#close(ws, { why: "updating", reason: gate.UPDATING });
    }
    pacer.poke();
  }

  #close(ws: WebSocket, { why, reason }: Refusal): void {
    const socket = this.#socket(ws);
    socket.close(CLOSE_CODES[why], reason);
    if (this.#live) gate.closed(this.#live.room, socket, CLOSE_CODES[why]);
  }

  #socket(ws: WebSocket): MemberSocket {
    const socket = this.#sockets.get(ws) ?? new MemberSocket(ws, this.ctx, this.#build);
    this.#sockets.set(ws, socket);
    return socket;
  }
}
