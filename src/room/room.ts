// A room: people with a link, and the match that they are playing. Whatever happens to it comes in
// through one of the methods under "Entries", and each of those ends in `#reconcile`. So no other
// code asks for a save, a frame or a wake: it changes what it must, and the rest is worked out here.

import { RateLimiter } from "../base/rate.ts";
import { Match } from "../match/match.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import type { RoomStatus } from "../wire/api.ts";
import { CLOSE_NORMAL } from "../wire/messages.ts";
import { BROKEN, Faults } from "./faults.ts";
import { HALT_MS, IDLE_MS, ROLL_CALL_MS, SLEEPING_PASSES } from "./limits.ts";
import type { RoomOptions } from "./options.ts";
import { capacityOf } from "./people/admission.ts";
import { BarredPlayers } from "./people/barred.ts";
import { Chat } from "./people/chat.ts";
import { Members } from "./people/members.ts";
import type { Origin, Refusal, RoomSocket } from "./people/peer.ts";
import { Peers } from "./people/peers.ts";
import { callRoll } from "./people/roll-call.ts";
import { Seating } from "./people/seating.ts";
import { Streams } from "./people/streams.ts";
import type { Platform } from "./platform.ts";
import { Reporter } from "./reports/listing.ts";
import { Stats } from "./reports/log.ts";
import { statusOf } from "./reports/status.ts";
import type { RoomContext } from "./requests/context.ts";
import { Ledger } from "./requests/ledger.ts";
import { Rations } from "./requests/rations.ts";
import { receive } from "./requests/receive.ts";
import { readCheckpoint } from "./stored/checkpoint.ts";
import { readGroup } from "./stored/group.ts";
import { type Cause, Pacer } from "./time/pacer.ts";
import { Saver } from "./time/saver.ts";
import { Schedule } from "./time/schedule.ts";

type State =
  | { readonly is: "running"; readonly schedule: Schedule }
  /** `shown` is the revision that everyone has been sent a still picture of. */
  | { readonly is: "asleep"; readonly shown?: number }
  | { readonly is: "halted"; readonly refusal: Refusal; readonly until: number };

/** What is left of a room's earlier life. */
export interface Remains {
  readonly checkpoint?: unknown;
  readonly group?: unknown;
  /** Those that stayed open while it hibernated. */
  readonly sockets?: Iterable<RoomSocket>;
}

export class Room implements RoomContext {
  readonly members: Members;
  readonly peers: Peers;
  readonly seating: Seating;
  readonly streams: Streams;
  readonly chat: Chat;
  readonly barred: BarredPlayers;
  readonly ledger: Ledger;
  readonly rations = new Rations();
  readonly stats = new Stats();
  readonly faults: Faults;
  /** Absent in a private room. */
  readonly reporter: Reporter | undefined;
  readonly #saver: Saver;
  readonly #pacer: Pacer;
  readonly #sleepingPasses = new RateLimiter(SLEEPING_PASSES);
  #state: State;
  #activeAt = -Infinity;
  #rollCallAt = 0;

  /** Throws a CheckpointError if given a checkpoint that cannot be read. */
  constructor(
    readonly platform: Platform,
    ruleset: Ruleset,
    options: RoomOptions,
    { checkpoint, group, sockets = [] }: Remains = {},
  ) {
    const now = platform.now();
    const { match, members, ledger } =
      checkpoint === undefined
        ? { match: Match.open(ruleset, new Random(platform.seed)), members: [], ledger: [] }
        : readCheckpoint(ruleset, checkpoint);
    const { chat, barred } = readGroup(group);
    this.members = new Members(() => platform.now(), members);
    this.ledger = new Ledger(ledger);
    this.peers = new Peers(this.members);
    for (const socket of sockets) this.peers.resume(socket, this.ledger, capacityOf(ruleset), now);
    this.chat = new Chat(chat);
    this.barred = new BarredPlayers(barred);
    // These three take things as they now stand for settled, so that merely waking costs nothing.
    this.seating = new Seating(this.members, match, options);
    this.#saver = new Saver(platform, this);
    this.#state = { is: "asleep", shown: this.#revision };
    this.streams = new Streams(this.peers, match, now);
    this.faults = new Faults((entry) => platform.log(entry));
    if (options.public) this.reporter = new Reporter(options.game, (it) => platform.report(it));
    this.#pacer = new Pacer(platform, (cause) => this.#reconcile(cause));
    this.#reconcile("event");
  }

  get match(): Match {
    return this.seating.match;
  }

  get options(): RoomOptions {
    return this.seating.options;
  }

  get halted(): Refusal | undefined {
    const state = this.#state;
    return state.is === "halted" && this.platform.now() < state.until ? state.refusal : undefined;
  }

  get nowTick(): number {
    const state = this.#state;
    const fraction = state.is === "running" ? state.schedule.sinceLastTick(this.platform.now()) : 0;
    return this.match.sim.tick + fraction;
  }

  // Entries

  connect(socket: RoomSocket, origin: Origin): void {
    this.peers.meet(socket, origin, capacityOf(this.match.ruleset), this.platform.now());
    this.#reconcile("event");
  }

  receive(socket: RoomSocket, data: string | Uint8Array): void {
    const peer = this.peers.get(socket);
    if (!peer) return;
    // A held place that has run out must not be resumed, nor stand in a newcomer's way.
    if (!peer.member && !this.halted) this.#guard(() => this.seating.expire());
    this.#guard(() => receive(this, peer, data));
    this.#reconcile("event");
  }

  disconnect(socket: RoomSocket, code: number): void {
    const peer = this.peers.get(socket);
    if (!peer) return;
    // A tab that is closing hides first, but it is not coming back from another app.
    if (peer.member && code === CLOSE_NORMAL) this.members.update(peer.member, { hiddenAt: null });
    this.peers.drop(peer);
    this.#reconcile("event");
  }

  alarm(): void {
    // An alarm that this life did not set means that the room was put away in mid-play.
    if (!this.#pacer.hasSetAlarm) this.noteActivity();
    this.#reconcile("alarm");
  }

  status(): RoomStatus {
    if (!this.halted) this.#guard(() => this.settle());
    this.#reconcile("event");
    return statusOf(this.match, this.members);
  }

  /** Sends everyone away, holding their places. For `haltMs` after, it lets nobody in and saves nothing. */
  turnAway(refusal: Refusal, haltMs = 0): void {
    this.#dismissAll(refusal, haltMs);
    this.#reconcile("event");
  }

  /** Writes a checkpoint now. */
  save(confirmed: boolean): void {
    this.#saver.write(confirmed);
  }

  /** Drops the timer and the alarm, for a room that is being thrown away. */
  stop(): void {
    this.#pacer.plan("event", { wanted: false, dueAt: Infinity });
  }

  // For requests, as RoomContext describes

  noteActivity(agoMs = 0): void {
    this.#activeAt = Math.max(this.#activeAt, this.platform.now() - agoMs);
  }

  settle(): void {
    this.seating.expire();
    if (!this.seating.unsettled) return;
    this.seating.settle(this.platform.now());
    const { public: listed, skill = "easy" } = this.options;
    this.peers.tellRoles({ public: listed, bots: this.match.seating.botsBeside(1), skill });
  }

  callRoll(): void {
    callRoll(this.peers, this.seating, this.platform.now(), this.#state.is === "running");
  }

  change(options: RoomOptions, ruleset?: Ruleset): void {
    if (ruleset) this.#renew(ruleset);
    this.seating.choose(options);
    try {
      this.settle();
    } finally {
      this.save(true);
    }
  }

  // The loop

  /** Works out what is owed, does it, and arranges to be called again when more will be. */
  #reconcile(cause: Cause): void {
    const now = this.platform.now();
    this.peers.dismissStrangers(now);
    if (this.#state.is === "halted" && !this.halted) this.#state = { is: "asleep" };
    if (cause === "alarm" && this.#state.is === "asleep" && this.#wanted) this.#wake(now);
    if (cause !== "event") this.#schedule?.startBatch(now, this.#pacer.leased);
    while (cause !== "event" && this.#wanted && this.#schedule?.take()) {
      this.#guard(() => this.#tick(now));
    }
    if (this.#state.is === "running" && !this.#wanted) this.#state = { is: "asleep" };
    if (this.#restDueAt <= now) this.#guard(() => this.#rest(now));

    const schedule = this.#schedule;
    this.#pacer.plan(cause, {
      wanted: this.#wanted,
      tick: schedule && {
        at: schedule.nextAt,
        everyMs: this.match.ruleset.tickMs,
        quietTicks: this.streams.broadcast.ticksToRound - 1,
      },
      dueAt: Math.min(this.peers.helloDueAt, this.#restDueAt),
    });
  }

  /** Only a human who is here to play, and has lately done something, keeps the tick going. */
  get #wanted(): boolean {
    return this.platform.now() - this.#activeAt < IDLE_MS && this.peers.anyPlaying;
  }

  /** Rises whenever there is something new to show, even with the match standing still. */
  get #revision(): number {
    return this.peers.revision + this.seating.revision;
  }

  get #schedule(): Schedule | undefined {
    return this.#state.is === "running" ? this.#state.schedule : undefined;
  }

  #wake(now: number): void {
    this.#state = running(this.match, now);
    this.stats.start(now);
    this.streams.wake(now);
  }

  #tick(now: number): void {
    const { match, seating, streams, stats } = this;
    if (seating.unsettled) this.settle();
    streams.step(now);
    stats.counts.ticks++;
    if (now >= this.#rollCallAt) {
      this.#rollCallAt = now + ROLL_CALL_MS;
      this.callRoll();
      this.settle();
      this.#publish(now);
    }
    const { calledOff } = match.apply({ type: "review", queued: seating.queued });
    if (calledOff) {
      this.#dismissAll({ why: "called-off", reason: calledOff }, 0);
      for (const member of this.members.all) seating.remove(member);
    }
    if (seating.unsettled) this.settle();
    this.#saver.afterTick(now);
    stats.counts.bytesOut += streams.send(now, this.#schedule?.behind ?? false);
    const entry = stats.take(match, this.members, now);
    if (entry) this.platform.log(entry);
  }

  /** When `#rest` next has work. It is rationed, so that a flood of arrivals is dealt with in batches. */
  get #restDueAt(): number {
    const state = this.#state;
    if (state.is !== "asleep" || this.#wanted) return Infinity;
    if (state.shown !== this.#revision) return this.#sleepingPasses.nextAt;
    return this.#saver.owedAt;
  }

  /** With no tick to do it, seats newcomers, saves, and shows everyone the match as it stands. */
  #rest(now: number): void {
    const shown = this.#state.is === "asleep" && this.#state.shown === this.#revision;
    if (!shown && this.#sleepingPasses.take(now)) this.settle();
    this.#saver.whileAsleep(now);
    // A failed save may have halted the room.
    if (!shown && this.streams.showStill(now) && !this.halted) {
      this.#state = { is: "asleep", shown: this.#revision };
    }
    this.#publish(now);
  }

  #publish(now: number): void {
    this.peers.roster.send();
    this.reporter?.update(this.match, this.members, now);
  }

  #dismissAll(refusal: Refusal, haltMs: number): void {
    for (const peer of this.peers.all) this.peers.dismiss(peer, refusal);
    if (haltMs === 0) return;
    const now = this.platform.now();
    this.#state = { is: "halted", refusal, until: now + haltMs };
    this.#publish(now);
  }

  /** Runs something that may call the game's hooks, and recovers if one throws. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      const { match } = this;
      const remedy = this.faults.judge(error, match, this.platform.now());
      if (remedy === "broken") this.#dismissAll(BROKEN, HALT_MS);
      else if (remedy === "new-match") this.#guard(() => this.#renew(match.ruleset));
      // A copy, because after half a tick there is no telling what clients have been sent.
      else this.#guard(() => this.#adopt(Match.restore(match.ruleset, match.save())));
    }
  }

  /** Moves everyone to a fresh match. */
  #renew(ruleset: Ruleset): void {
    this.#adopt(Match.open(ruleset, this.match.sim.random, this.match.id));
    for (const member of this.members.all) this.members.update(member, { seat: 0 });
  }

  #adopt(match: Match): void {
    const now = this.platform.now();
    this.seating.adopt(match);
    this.streams.adopt(match, now);
    // It may tick at another rate.
    if (this.#schedule) this.#state = running(match, now);
  }
}

function running({ ruleset }: Match, now: number): State {
  return { is: "running", schedule: new Schedule(ruleset.tickMs, now) };
}
