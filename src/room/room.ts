import { RateLimiter } from "../base/rate.ts";
import { restore } from "../match/checkpoint.ts";
import { Match } from "../match/match.ts";
import type { Flow } from "../match/phases.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { clamp } from "../sim/maths/exact.ts";
import { Random } from "../sim/maths/random.ts";
import { Faults } from "./faults.ts";
import { IDLE_MS, SLEEPING_PASSES } from "./limits.ts";
import type { RoomOptions } from "./options.ts";
import { Admission } from "./people/admission.ts";
import type { Member, Members } from "./people/members.ts";
import type { Peer, Refusal, RoomSocket } from "./people/peer.ts";
import { Group } from "./people/peers.ts";
import { callRoll } from "./people/roll-call.ts";
import type { Seating } from "./people/seating.ts";
import type { Platform } from "./platform.ts";
import { Reporter } from "./reports/listing.ts";
import { Heartbeat } from "./reports/log.ts";
import { Session } from "./session.ts";
import type { Paced } from "./time/pacer.ts";
import { Saver } from "./time/saver.ts";
import { Schedule } from "./time/schedule.ts";

const ROLL_CALL_MS = 250;
/** Well short of what the schedule would take for a stall. */
const MAX_SLACK_MS = 50;

export interface Halt extends Refusal {
  readonly until: number;
}

/** A group of people with a link, and the game that they are playing. gate.ts lets them in. */
export class Room implements Paced {
  readonly group: Group;
  /** Absent in a private room. */
  readonly reporter: Reporter | undefined;
  readonly admission: Admission = new Admission(this);
  readonly faults: Faults = new Faults(this);
  readonly heartbeat = new Heartbeat();
  readonly saver: Saver;
  session: Session;
  readonly #sleepingPasses = new RateLimiter(SLEEPING_PASSES);
  /** Absent while the tick is stopped. */
  #schedule: Schedule | undefined;
  #halt: Halt | undefined;
  #activeAt = -Infinity;
  #rollCallAt = 0;
  /** Whether members have changed since they were last seated. */
  #unsettled = false;
  /** Whether anyone in a sleeping room has yet to be shown how things stand. */
  #unshown = false;
  #seatedHost: Member | undefined;
  /** Whether the roster and the directory have yet to hear of a change. */
  #news = false;

  /** Throws a CheckpointError if given a checkpoint that cannot be read. */
  constructor(
    readonly platform: Platform,
    ruleset: Ruleset,
    public options: RoomOptions,
    checkpoint?: unknown,
    savedGroup?: unknown,
  ) {
    const saved = checkpoint === undefined ? undefined : restore(ruleset, checkpoint);
    const match = saved?.match ?? openMatch(ruleset, new Random(platform.seed));
    this.group = new Group(platform, saved?.members ?? [], savedGroup);
    this.session = new Session(match, options, this.members, platform.now());
    this.saver = new Saver(platform, this.members, match.phase);
    if (options.public) this.reporter = new Reporter(options.game, (it) => platform.report(it));
  }

  get members(): Members {
    return this.group.members;
  }

  get peers(): Map<RoomSocket, Peer> {
    return this.group.peers;
  }

  get match(): Match {
    return this.session.match;
  }

  get flow(): Flow {
    return this.session.flow;
  }

  get seating(): Seating {
    return this.session.seating;
  }

  get tickMs(): number {
    return this.match.ruleset.tickMs;
  }

  get slackMs(): number {
    return clamp((this.session.broadcast.ticksToSlot - 1) * this.tickMs, 0, MAX_SLACK_MS);
  }

  /** Only a human who is here to play, and has lately done something, keeps the tick going. */
  get wanted(): boolean {
    return this.platform.now() - this.#activeAt < IDLE_MS && this.group.attended;
  }

  /** Why nobody is let in, while that is so. */
  get halted(): Halt | undefined {
    return this.#halt && this.platform.now() < this.#halt.until ? this.#halt : undefined;
  }

  /** The present tick, with a fraction. */
  get nowTick(): number {
    return this.match.sim.tick + (this.#schedule?.sinceLastTick(this.platform.now()) ?? 0);
  }

  get choresAt(): number {
    const { helloDueAt } = this.group;
    if (this.wanted || this.halted) return helloDueAt;
    return Math.min(helloDueAt, this.#unshown ? this.#sleepingPasses.nextAt : this.saver.owedAt);
  }

  /** Notes that a human did something, just now unless it says otherwise. */
  touch(agoMs = 0): void {
    this.#activeAt = Math.max(this.#activeAt, this.platform.now() - agoMs);
  }

  advance(): number | undefined {
    const now = this.platform.now();
    if (!this.#schedule && this.wanted) this.#wake(now);
    while (this.wanted && this.#schedule?.take(now)) this.faults.guard(() => this.#tick(now));
    if (this.#schedule && !this.wanted) this.settle();
    return this.#schedule?.nextAt;
  }

  /** What a tick would otherwise see to. A flood of comings and goings is dealt with in batches. */
  doChores(): void {
    const now = this.platform.now();
    this.group.dismissStrangers(now);
    if (this.wanted || this.halted || (this.#unshown && !this.#sleepingPasses.take(now))) return;
    this.faults.guard(() => {
      if (this.#unshown) this.refresh();
      this.saver.asleep(this.match, now);
      if (this.#unshown) this.#unshown = !this.session.showStill(this.group, now);
      this.#publish();
    });
  }

  /** Call when members have come, gone or changed. The next tick deals with them all at once. */
  settle(): void {
    this.#unsettled = true;
    if (this.wanted) return;
    if (this.#schedule) this.saver.owe();
    this.#schedule = undefined;
    this.#unshown = true;
    this.doChores();
  }

  /** Brings the seats up to date without waiting for a tick. */
  refresh(): void {
    this.expire();
    if (this.#unsettled) this.#seat();
  }

  /** Frees the seats that have been held for long enough. */
  expire(): void {
    for (const member of this.members.expired()) this.remove(member);
  }

  callRoll(): void {
    const running = this.#schedule !== undefined;
    if (callRoll(this.group, this.seating, this.platform.now(), running)) this.#unsettled = true;
  }

  remove(member: Member): void {
    this.members.remove(member);
    this.#unsettled = true;
    this.seating.release(member);
  }

  /** Starts a match, at once if the last is still on show. */
  start(): void {
    this.flow.wait();
    this.#seat();
    this.flow.start(this.seating.humans.length);
  }

  /** Takes up new options. With a ruleset, everyone moves to a fresh match under it. */
  change(options: RoomOptions, ruleset?: Ruleset): void {
    if (ruleset) this.renew(ruleset);
    this.options = options;
    this.session.configure(options);
    // Before any more of the game's hooks run, so that one which throws cannot part these two.
    this.platform.saveOptions(options);
    try {
      this.#seat();
    } finally {
      this.saver.write(this.match, true);
    }
  }

  /** Moves everyone to a fresh match. */
  renew(ruleset: Ruleset): void {
    this.adopt(openMatch(ruleset, this.match.sim.random));
    for (const member of this.members.all) member.seat = 0;
    for (const peer of this.peers.values()) peer.following = 0;
  }

  /** Puts this match in place of the present one. */
  adopt(match: Match): void {
    const now = this.platform.now();
    this.session = new Session(match, this.options, this.members, now);
    this.#unsettled = this.#unshown = true;
    for (const peer of this.peers.values()) peer.stream = undefined;
    // It may tick at another rate.
    if (this.#schedule) this.#schedule = new Schedule(this.tickMs, now);
  }

  /** Stops the tick and sends everyone away, holding their places. It runs no hook and saves nothing. */
  halt(halt: Halt): void {
    this.#halt = halt;
    this.#schedule = undefined;
    for (const peer of this.peers.values()) this.group.dismiss(peer, halt.why, halt.reason);
    this.#publish();
  }

  #tick(now: number): void {
    const { session, match, heartbeat } = this;
    if (this.#unsettled) this.refresh();
    session.step(this.peers.values(), now);
    heartbeat.counts.ticks++;
    if (now >= this.#rollCallAt) this.#review(now);
    const calledOff = match.ruleset.match && this.flow.update(this.seating.humans);
    if (calledOff) this.#callOff(calledOff);

    if (this.saver.missesPhaseOf(match)) this.#seat();
    this.saver.ticked(match, now);
    const behind = (this.#schedule?.nextAt ?? Infinity) <= now;
    if (session.broadcast.isDue(behind)) heartbeat.counts.bytesOut += session.send(this.group, now);
    const entry = heartbeat.take(session, this.members, now);
    if (entry) this.platform.log(entry);
  }

  #review(now: number): void {
    this.#rollCallAt = now + ROLL_CALL_MS;
    this.callRoll();
    this.#unsettled ||= this.members.host !== this.#seatedHost;
    this.refresh();
    this.#publish();
  }

  #seat(): void {
    const { public: listed, skill = "easy" } = this.options;
    this.seating.settle(this.platform.now());
    this.group.tellRoles({ public: listed, bots: this.flow.bots, skill });
    this.#seatedHost = this.members.host;
    this.#unsettled = false;
    this.#news = true;
  }

  #publish(): void {
    if (this.#news) this.group.roster.send();
    this.#news = false;
    this.reporter?.update(this.session, this.members, this.platform.now());
  }

  #callOff(reason: string): void {
    for (const peer of this.peers.values()) this.group.dismiss(peer, "called-off", reason);
    for (const member of this.members.all) this.remove(member);
  }

  #wake(now: number): void {
    this.#schedule = new Schedule(this.tickMs, now);
    this.heartbeat.start(now);
    for (const peer of this.peers.values()) {
      peer.stream = undefined;
      if (peer.member?.hiddenAt === null) peer.heardAt = now;
    }
  }
}

function openMatch(ruleset: Ruleset, random: Random): Match {
  const match = new Match(ruleset, random);
  match.open();
  return match;
}
