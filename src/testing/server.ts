import type { Identification, Screening, Words } from "../base/owner.ts";
import type { Dial, SocketEvents } from "../client/net/connection.ts";
import { Deliveries, type DeliveryLog } from "../room/deliveries.ts";
import type { RoomOptions } from "../room/options.ts";
import type { Identity, Origin, RoomSocket } from "../room/people/peer.ts";
import type { Platform } from "../room/platform.ts";
import { type Archive, type Parcel, storeParcel } from "../room/replays/archive.ts";
import type { Report } from "../room/reports/listing.ts";
import type { LogEntry } from "../room/reports/log.ts";
import type { MatchResult } from "../room/results/result.ts";
import { Room } from "../room/room.ts";
import type { Checkpoint } from "../room/stored/checkpoint.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { CLOSE_ABNORMAL, PING, PONG } from "../wire/messages.ts";
import type { VirtualClock } from "./clock.ts";
import { VirtualStorage } from "./storage.ts";

export const BUILD = "test";
const CODE = "TEST34";

export interface ServerOptions {
  readonly ruleset: Ruleset;
  readonly options: RoomOptions;
  readonly seed: number;
  readonly alarmMs: number;
  /** For a host who changes the game. */
  readonly rulesetFor: Platform["ruleset"];
  readonly screen?: ((words: Words) => Screening) | undefined;
  readonly archive?: Archive | undefined;
  readonly onFinish?: ((result: MatchResult) => unknown) | undefined;
}

/** Stands in for the Durable Object: sockets, storage and an alarm around the real Room. */
export class VirtualServer {
  room: Room;
  readonly storage: VirtualStorage;
  /** Every save so far, whatever became of it. */
  readonly saves: { readonly checkpoint: Checkpoint; readonly confirmed: boolean }[] = [];
  /** Everything that the room has told the directory. */
  readonly reports: Report[] = [];
  readonly logs: (LogEntry | DeliveryLog)[] = [];
  /** Unless set, an error in a game's hook is thrown at the test rather than survived. */
  survivesErrors = false;
  /** The reason that the next life of the room gives for refusing moves, as with `MAX_ROOMS` at 0. */
  paused: string | undefined;
  /** How long the owner's `authenticate` and `screen` take to answer. */
  ownerMs = 0;
  alarms = 0;
  /** How often the alarm has been set or cleared, each of which is a row written. */
  alarmWrites = 0;
  /** What becomes of each alarm: how late it is in ms, or that it is lost. */
  alarmFate: number | "lost" = 0;
  /** Asked by each new life of the room for the sockets that are held elsewhere. */
  relayed: () => RoomSocket[] = () => [];
  readonly #clock: VirtualClock;
  readonly #setup: ServerOptions;
  /** The ruleset that goes with the options of each save. */
  readonly #rulesets = new WeakMap<RoomOptions, Ruleset>();
  readonly #sockets = new Map<RoomSocket, SocketEvents>();
  readonly #timers = new Set<() => void>();
  #alarm: { readonly at: number; cancel(): void } | undefined;
  /** On Cloudflare the deliveries share the room's alarm. Here they have one of their own. */
  #deliveries: Deliveries | undefined;
  #cancelDelivery: (() => void) | undefined;

  constructor(clock: VirtualClock, setup: ServerOptions) {
    this.#clock = clock;
    this.#setup = setup;
    this.storage = new VirtualStorage(clock);
    this.room = this.#boot();
  }

  get hasAlarm(): boolean {
    return this.#alarm !== undefined;
  }

  get hasTimer(): boolean {
    return this.#timers.size > 0;
  }

  /** Loses all that is not yet durable, and every socket. */
  restart(): void {
    const orphans = [...this.#sockets.values()];
    this.#sockets.clear();
    for (const cancel of this.#timers) cancel();
    this.#timers.clear();
    // A game of turns counts on its alarm outliving it. A tick is started again by whoever returns.
    if (!this.room.clock) this.room.stop();
    this.storage.kill();
    this.room = this.#boot();
    for (const events of orphans) events.close(CLOSE_ABNORMAL, "");
  }

  /** Loses all that was not saved, but keeps the sockets. */
  hibernate(): void {
    if (this.hasTimer) throw new Error("The platform puts no room away while it has a timer.");
    this.storage.drain();
    this.room = this.#boot();
  }

  origin(place: Origin = {}, identify?: (token: string | undefined) => Identification): Origin {
    return { ...place, identify: this.#answering(identify) };
  }

  dial(...from: Parameters<VirtualServer["origin"]>): Dial {
    const origin = this.origin(...from);
    return (events) => {
      const socket: RoomSocket & { pingedAt?: number; identity?: Identity } = {
        send: (data) => this.#sockets.get(socket)?.message(data),
        close: (code, reason) => this.#sockets.delete(socket) && events.close(code, reason),
        remember: (identity) => void Object.assign(socket, { identity }),
      };
      this.#sockets.set(socket, events);
      this.room.connect(socket, origin);
      this.#clock.after(0, () => events.open());
      return {
        send: (data) => {
          if (!this.#sockets.has(socket)) return;
          if (data === PING) {
            socket.pingedAt = this.#clock.now();
            events.message(PONG);
            return;
          }
          this.room.receive(socket, data);
        },
        close: (code) => {
          if (this.#sockets.delete(socket)) this.room.disconnect(socket, code);
        },
      };
    };
  }

  #boot(): Room {
    const { seed, alarmMs, rulesetFor } = this.#setup;
    const { checkpoint, group, options = this.#setup.options } = this.storage.rows;
    const platform: Platform = {
      build: BUILD,
      code: CODE,
      deliveries: this.#openDeliveries(),
      wantsResults: this.#setup.onFinish !== undefined,
      archive: this.#setup.archive,
      seed: Random.seeded(seed).state,
      now: () => this.#clock.now(),
      after: (ms, run) => this.#after(ms, run),
      alarm: { set: (at) => this.#setAlarm(at), clear: () => this.#clearAlarm() },
      remind: (at) => this.#setAlarm(at),
      alarmMs,
      paused: this.paused,
      save: (rows, confirmed, durable) => {
        if (rows.options) this.#rulesets.set(rows.options, this.room.match.ruleset);
        this.saves.push({ checkpoint: rows.checkpoint, confirmed });
        this.storage.write(rows, confirmed, durable);
      },
      ruleset: rulesetFor,
      screen: this.#answering(this.#setup.screen),
      report: (report) => void this.reports.push(report),
      log: (entry) => {
        if (entry.event === "game-error" && !this.survivesErrors) throw entry.error;
        this.logs.push(entry);
      },
    };
    return new Room(platform, this.#rulesets.get(options) ?? this.#setup.ruleset, options, {
      checkpoint: structuredClone(checkpoint),
      group,
      sockets: [...this.#sockets.keys(), ...this.relayed()],
      alarmAt: this.#alarm?.at,
    });
  }

  #answering<Question, Answer>(
    ask: ((question: Question) => Answer) | undefined,
  ): ((question: Question, then: (answer: Answer) => void) => void) | undefined {
    if (!ask) return undefined;
    return (question, then) => {
      const answer = ask(question);
      this.#after(this.ownerMs, () => then(answer));
    };
  }

  #openDeliveries(): Deliveries {
    const { archive, onFinish } = this.#setup;
    // A promise that a dead room was waiting for may still settle.
    const alive = (): boolean => deliveries === this.#deliveries;
    const deliveries: Deliveries = new Deliveries({
      now: () => this.#clock.now(),
      after: (ms, run) => this.#after(ms, run),
      send: ({ to, body }) =>
        to === "replay"
          ? archive && storeParcel(body as Parcel, archive.store)
          : onFinish?.(JSON.parse(String(body))),
      save: (row, done) => {
        if (alive()) this.storage.write({ deliveries: row }, false, () => {});
        done();
      },
      remind: () => alive() && this.#remindOfDeliveries(),
      log: (entry) => void this.logs.push(entry),
    });
    deliveries.load(structuredClone(this.storage.rows.deliveries));
    this.#deliveries = deliveries;
    return deliveries;
  }

  #remindOfDeliveries(): void {
    this.#cancelDelivery?.();
    const inMs = (this.#deliveries?.dueAt ?? Infinity) - this.#clock.now();
    this.#cancelDelivery = this.#clock.after(inMs, () => {
      this.#deliveries?.run();
      this.#remindOfDeliveries();
    });
  }

  #after(ms: number, run: () => void): () => void {
    const cancel = this.#clock.after(ms, () => {
      this.#timers.delete(cancel);
      run();
    });
    this.#timers.add(cancel);
    return () => this.#timers.delete(cancel) && cancel();
  }

  #setAlarm(at: number): void {
    this.#clearAlarm();
    if (this.alarmFate === "lost") return;
    const cancel = this.#clock.after(at - this.#clock.now() + this.alarmFate, () => {
      this.#alarm = undefined;
      this.alarms++;
      this.room.alarm();
    });
    this.#alarm = { at, cancel };
  }

  #clearAlarm(): void {
    this.alarmWrites++;
    this.#alarm?.cancel();
    this.#alarm = undefined;
  }
}
