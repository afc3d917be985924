// A room: people with a link, and the match that they are playing. Whatever happens to it comes in
// through one of the methods under "Entries", and each of those ends in `#reconcile`. So a request
// changes what it must, and the saves, frames and wakes that follow from that are worked out here.

import { RateLimiter } from "../base/rate.ts";
import { Match } from "../match/match.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { RoomStatus } from "../wire/api.ts";
import { CLOSE_NORMAL } from "../wire/messages.ts";
import { type Remains, RoomContext } from "./context.ts";
import { BROKEN } from "./faults.ts";
import { HALT_MS, IDLE_MS, ROLL_CALL_MS, SLEEPING_PASSES } from "./limits.ts";
import type { RoomOptions } from "./options.ts";
import { capacityOf, isListed, NOT_LISTED } from "./people/admission.ts";
import type { Origin, Peer, Refusal, RoomSocket } from "./people/peer.ts";
import { callRoll } from "./people/roll-call.ts";
import type { Platform } from "./platform.ts";
import { statusOf } from "./reports/status.ts";
import { receive } from "./requests/receive.ts";
import { type Cause, Pacer } from "./time/pacer.ts";
import { Saver } from "./time/saver.ts";
import { Schedule } from "./time/schedule.ts";

type State =
  | { readonly is: "running"; readonly schedule: Schedule }
  /** `shown` is the revision that everyone has been sent a still picture of. */
  | { readonly is: "asleep"; readonly shown?: number }
  | { readonly is: "halted"; readonly refusal: Refusal; readonly until: number };

export class Room extends RoomContext {
  readonly #saver: Saver;
  readonly #pacer: Pacer;
  readonly #sleepingPasses = new RateLimiter(SLEEPING_PASSES);
  #state: State;
  #activeAt = -Infinity;
  #rollCallAt = 0;
  #gathering = false;

  /** Throws a CheckpointError if given a checkpoint that cannot be read. */
  constructor(platform: Platform, ruleset: Ruleset, options: RoomOptions, remains: Remains = {}) {
    super(platform, ruleset, options, remains);
    // Things are taken to be saved, shown and planned as they now stand, so merely waking costs nothing.
    this.#saver = new Saver(platform, this);
    this.#state = { is: "asleep", shown: this.#revision };
    this.#pacer = new Pacer(platform, (cause) => this.#reconcile(cause), this.#turnDueAt);
    this.#plan("event");
    this.#pacer.checkReminder(remains.alarmAt);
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

  /** In a game of turns, what the alarm was left set for. */
  get reminderAt(): number {
    return this.#pacer.reminderAt;
  }

  // Entries

  connect(socket: RoomSocket, origin: Origin): void {
    this.peers.meet(socket, origin, capacityOf(this.match.ruleset), this.platform.now());
    this.#reconcile("event");
  }

  receive(socket: RoomSocket, data: string | Uint8Array): void {
    this.attend(socket, (peer) => receive(this, peer, data));
  }

  attend(socket: RoomSocket, work: (peer: Peer) => void): void {
    const peer = this.peers.get(socket);
    if (!peer) return;
    this.#advance();
    // A held place that has run out must not be resumed, nor stand in a newcomer's way.
    if (!peer.member && !this.halted) this.#guard(() => this.seating.expire());
    this.#guard(() => work(peer));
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

  /** Takes many entries at once. A running room reconciles only after the last, as nothing is owed before its next tick. */
  together(entries: () => void): void {
    this.#gathering = this.#state.is === "running";
    try {
      entries();
    } finally {
      this.#gathering = false;
    }
    this.#reconcile("event");
  }

  alarm(): void {
    // If this instance set no alarm, the last one was evicted while ticking, and play should resume.
    if (!this.#pacer.hasSetAlarm && !this.clock) this.noteActivity();
    this.#reconcile("alarm");
  }

  /** For an alarm that was not the room's own, and so must not start its tick. */
  stir(): void {
    this.#reconcile("event");
  }

  status(): RoomStatus {
    this.#advance();
    if (!this.halted) this.#guard(() => this.settle());
    this.#reconcile("event");
    return statusOf(this.match, this.members);
  }

  /** Replaces the list of who may enter, and sends away anyone who is not on it. */
  admitOnly(players: readonly string[]): void {
    if (JSON.stringify(players) === JSON.stringify(this.options.players)) return;
    this.#advance();
    for (const member of this.members.all) {
      if (!isListed(players, member.account)) this.#guard(() => this.expel(member, NOT_LISTED));
    }
    this.#guard(() => this.change({ ...this.options, players }));
    this.recording?.announce();
    this.#reconcile("event");
  }

  /** Sends everyone away, holding their places. For `haltMs` after, it lets nobody in and saves nothing. */
  turnAway(refusal: Refusal, haltMs = 0): void {
    this.#dismissAll(refusal, haltMs);
    this.#reconcile("event");
  }

  /** For a room with no tick, when the platform has changed `paused` or what it adds to a checkpoint. */
  refresh(): void {
    this.#saver.owe();
    this.#reconcile("event");
  }

  /** Writes a checkpoint now. */
  save(confirmed: boolean): void {
    this.#saver.write(confirmed);
  }

  /** Queues all that the owner has yet to be told, for a room that is about to expire. */
  windUp(): void {
    if (this.handover?.countSeated()) this.save(true);
  }

  /** Drops the timer and the alarm, for a room that is being thrown away. */
  stop(): void {
    this.#pacer.plan("event", { wanted: false, dueAt: Infinity });
  }

  // What RoomContext leaves to the loop

  noteActivity(agoMs = 0): void {
    const { clock } = this;
    const now = this.platform.now();
    this.#activeAt = Math.max(this.#activeAt, now - agoMs);
    if (!clock || this.platform.paused) return;
    const { stopped } = clock;
    clock.noteActivity(now - agoMs, now);
    if (stopped && !clock.stopped) for (const peer of this.peers.all) this.peers.resync(peer);
  }

  commit(): void {
    if (this.clock) this.#reconcile("event");
  }

  callRoll(): void {
    callRoll(this.peers, this.seating, this.platform.now(), this.#state.is === "running");
  }

  change(options: RoomOptions, ruleset?: Ruleset): void {
    if (ruleset) this.renew(ruleset);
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
    if (this.#gathering) return;
    const now = this.platform.now();
    this.peers.dismissStrangers(now);
    if (this.#state.is === "halted" && !this.halted) this.#state = { is: "asleep" };
    this.#advance();
    if (cause === "alarm" && this.#state.is === "asleep" && this.#wanted) this.#wake(now);
    if (cause !== "event") this.#schedule?.startBatch(now, this.#pacer.leased);
    while (cause !== "event" && this.#wanted && this.#schedule?.take()) {
      this.#guard(() => this.#tick(now));
    }
    if (this.#state.is === "running" && !this.#wanted) this.#state = { is: "asleep" };
    if (this.handover && !this.#inUse) this.handover.countSeated();
    this.recording?.update();
    if (this.clock ? this.clock.stopped : !this.#wanted) this.recording?.pause();
    if (this.#restDueAt <= now) this.#guard(() => this.#rest(now));
    this.#plan(cause);
  }

  #plan(cause: Cause): void {
    const schedule = this.#schedule;
    this.#pacer.plan(cause, {
      wanted: this.#wanted,
      tick: schedule && {
        at: schedule.nextAt,
        everyMs: this.match.ruleset.tickMs,
        quietTicks: this.streams.broadcast.ticksToRound - 1,
      },
      dueAt: Math.min(this.peers.helloDueAt, this.#restDueAt),
      remindAt: this.#turnDueAt,
    });
  }

  /** Only a human who is here to play, and has lately done something, keeps the tick going. */
  get #wanted(): boolean {
    return !this.clock && this.platform.now() - this.#activeAt < IDLE_MS && this.peers.anyPlaying;
  }

  get #inUse(): boolean {
    return this.clock ? !this.clock.stopped && this.peers.anyPlaying : this.#wanted;
  }

  /** Rises whenever there is something new to show, even with the match standing still. */
  get #revision(): number {
    return this.peers.revision + this.seating.revision + (this.clock ? this.match.revision : 0);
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
    this.recording?.update();
    stats.counts.ticks++;
    if (now >= this.#rollCallAt) {
      this.#rollCallAt = now + ROLL_CALL_MS;
      this.callRoll();
      this.settle();
      this.publish(now);
    }
    this.review();
    this.#saver.afterTick(now);
    stats.counts.bytesOut += streams.send(now, this.#schedule?.behind ?? false);
    const entry = stats.take(match, this.members, now);
    if (entry) this.platform.log(entry);
  }

  /** In a game of turns, what the alarm must be set for: the match's next move, or a seat's time running out. */
  get #turnDueAt(): number {
    if (!this.clock || this.halted) return Infinity;
    const { paused, resumesAt = Infinity } = this.platform;
    if (paused) return this.clock.held || !this.clock.stopped ? resumesAt : Infinity;
    return Math.min(this.clock.dueAt, this.seating.nextChangeAt(this.platform.now()));
  }

  /** In a game of turns, brings the match up to the present. */
  #advance(): void {
    const { clock } = this;
    if (!clock || this.halted) return;
    const now = this.platform.now();
    if (now >= this.#pacer.reminderAt) this.#state = { is: "asleep" };
    this.streams.broadcast.record();
    if (clock.hold(this.platform.paused !== undefined, now)) {
      for (const peer of this.peers.all) this.peers.resync(peer);
    }
    this.#guard(() => clock.advance(now));
    this.recording?.update();
  }

  /** When `#rest` is next due: at once after a move or a new phase, and else rationed, to batch arrivals. */
  get #restDueAt(): number {
    const state = this.#state;
    if (state.is !== "asleep" || this.#wanted) return Infinity;
    if (this.#saver.urgent) return 0;
    return state.shown === this.#revision ? this.#saver.owedAt : this.#sleepingPasses.nextAt;
  }

  /** With no tick to do it, seats newcomers, saves, and shows everyone the match as it stands. */
  #rest(now: number): void {
    const shown = this.#state.is === "asleep" && this.#state.shown === this.#revision;
    if (!shown) {
      if (!this.#saver.urgent) this.#sleepingPasses.take(now);
      if (this.clock) this.callRoll();
      this.settle();
      // One phase may lead straight to another, as a public room's results do to its next match.
      if (this.clock && this.review()) this.review();
    }
    this.#saver.whileAsleep(now);
    // A failed save may have halted the room.
    if (
      !shown &&
      this.streams.showStill(
        now,
        this.clock?.stopped ?? true,
        this.clock && this.platform.paused,
      ) &&
      !this.halted
    ) {
      this.#state = { is: "asleep", shown: this.#revision };
    }
    this.publish(now);
  }

  #dismissAll(refusal: Refusal, haltMs: number): void {
    for (const peer of this.peers.all) this.peers.dismiss(peer, refusal);
    if (haltMs === 0) return;
    const now = this.platform.now();
    this.#state = { is: "halted", refusal, until: now + haltMs };
    this.publish(now);
  }

  /** Runs something that may call the game's hooks, and recovers if one throws. */
  #guard(work: () => void): void {
    try {
      work();
    } catch (error) {
      const { match } = this;
      const remedy = this.faults.judge(error, match, this.platform.now());
      if (remedy === "broken") this.#dismissAll(BROKEN, HALT_MS);
      else if (remedy === "new-match") this.#guard(() => this.renew(match.ruleset));
      // A hook threw mid-tick. The match is rebuilt as it stands, so that every client is sent all of it.
      else this.#guard(() => this.adopt(Match.restore(match.ruleset, match.save())));
    }
  }

  protected override adopt(match: Match): void {
    super.adopt(match);
    // It may tick at another rate.
    if (this.#schedule) this.#state = running(match, this.platform.now());
    else if (this.#state.is === "asleep") this.#state = { is: "asleep" };
  }
}

function running({ ruleset }: Match, now: number): State {
  return { is: "running", schedule: new Schedule(ruleset.tickMs, now) };
}
