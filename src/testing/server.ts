import type { Clock } from "../base/ports.ts";
import type { Dial, SocketEvents } from "../client/net/connection.ts";
import type { Checkpoint } from "../match/checkpoint.ts";
import type { RoomOptions } from "../room/options.ts";
import type { Member } from "../room/people/members.ts";
import type { Origin, RoomSocket } from "../room/people/peer.ts";
import type { SavedGroup } from "../room/people/peers.ts";
import type { Platform } from "../room/platform.ts";
import type { Report } from "../room/reports/listing.ts";
import type { LogEntry } from "../room/reports/log.ts";
import * as gate from "../room/requests/receive.ts";
import { Room } from "../room/room.ts";
import { Pacer } from "../room/time/pacer.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { PING, PONG } from "../wire/messages.ts";
import type { VirtualClock } from "./clock.ts";

export const BUILD = "test";
const CLOSE_ABNORMAL = 1006;

export interface ServerOptions {
  readonly ruleset: Ruleset;
  readonly options: RoomOptions;
  readonly seed: number;
  readonly alarmMs: number;
  /** For a host who changes the game. */
  readonly rulesetFor: Platform["ruleset"];
}

/** Stands in for the Durable Object: sockets, storage and an alarm around the real Room. */
export class VirtualServer {
  room: Room;
  pacer: Pacer;
  /** Every save so far; the last is what a restart opens. */
  readonly saves: { readonly checkpoint: Checkpoint; readonly confirmed: boolean }[] = [];
  /** Everything that the room has told the directory. */
  readonly reports: Report[] = [];
  readonly logs: LogEntry[] = [];
  /** Unless set, an error in a game's hook is thrown at the test rather than survived. */
  survivesErrors = false;
  alarms = 0;
  /** How often the alarm has been set or cleared, each of which is a row written. */
  alarmWrites = 0;
  /** What becomes of each alarm: how late it is in ms, or that it is lost. */
  alarmFate: number | "lost" = 0;
  readonly #clock: VirtualClock;
  #setup: ServerOptions;
  #group: SavedGroup | undefined;
  readonly #sockets = new Map<RoomSocket, SocketEvents>();
  readonly #attachments = new WeakMap<RoomSocket, Pick<Member, "player" | "tab">>();
  #cancelAlarm: (() => void) | undefined;

  constructor(clock: VirtualClock, setup: ServerOptions) {
    this.#clock = clock;
    this.#setup = setup;
    [this.room, this.pacer] = this.#boot();
  }

  get hasAlarm(): boolean {
    return this.#cancelAlarm !== undefined;
  }

  /** Loses all that was not saved, and every socket. */
  restart(): void {
    const orphans = [...this.#sockets.values()];
    this.#sockets.clear();
    this.pacer.stop();
    [this.room, this.pacer] = this.#boot();
    for (const events of orphans) events.close(CLOSE_ABNORMAL, "");
  }

  /** Loses all that was not saved, but keeps the sockets. */
  hibernate(): void {
    if (this.pacer.hasTimer)
      throw new Error("The platform puts no room away while it has a timer.");
    [this.room, this.pacer] = this.#boot();
    for (const socket of this.#sockets.keys()) {
      const member = this.#attachments.get(socket);
      if (member) gate.reopen(this.room, socket, member);
    }
  }

  dial(origin: Origin = {}): Dial {
    return (events) => {
      const socket: RoomSocket & { pingedAt?: number } = {
        send: (data) => this.#sockets.get(socket)?.message(data),
        close: (code, reason) => this.#sockets.delete(socket) && events.close(code, reason),
        remember: (member) => void this.#attachments.set(socket, member),
      };
      this.#sockets.set(socket, events);
      gate.open(this.room, socket, origin);
      this.pacer.poke();
      this.#clock.after(0, () => events.open());
      return {
        send: (data) => {
          if (!this.#sockets.has(socket)) return;
          if (data === PING) {
            socket.pingedAt = this.#clock.now();
            events.message(PONG);
            return;
          }
          gate.receive(this.room, socket, data);
          this.pacer.poke();
        },
        close: (code) => {
          if (!this.#sockets.delete(socket)) return;
          gate.closed(this.room, socket, code);
          this.pacer.poke();
        },
      };
    };
  }

  #boot(): [Room, Pacer] {
    const { ruleset, options, seed, alarmMs, rulesetFor } = this.#setup;
    const clock: Clock = this.#clock;
    const platform: Platform = {
      build: BUILD,
      seed: Random.seeded(seed).state,
      now: (): number => clock.now(),
      save: (checkpoint: Checkpoint, confirmed: boolean): void =>
        void this.saves.push({ checkpoint, confirmed }),
      ruleset: rulesetFor,
      saveOptions: (changed) => {
        this.#setup = { ...this.#setup, options: changed, ruleset: this.room.match.ruleset };
      },
      saveGroup: (group) => {
        this.#group = group;
      },
      report: (report) => void this.reports.push(report),
      log: (entry) => {
        if (entry.event === "game-error" && !this.survivesErrors) throw entry.error;
        this.logs.push(entry);
      },
    };
    const stored = this.saves.at(-1)?.checkpoint;
    const room = new Room(
      platform,
      ruleset,
      options,
      stored && structuredClone(stored),
      this.#group,
    );
    const clear = (): void => {
      this.alarmWrites++;
      this.#cancelAlarm?.();
      this.#cancelAlarm = undefined;
    };
    const set = (at: number): void => {
      clear();
      if (this.alarmFate === "lost") return;
      this.#cancelAlarm = clock.after(at - clock.now() + this.alarmFate, () => {
        this.#cancelAlarm = undefined;
        this.alarms++;
        this.pacer.onAlarm();
      });
    };
    return [room, new Pacer(room, clock, { set, clear }, alarmMs)];
  }
}
