import { Random } from "../sim/random.ts";
import type { Ruleset } from "../sim/ruleset.ts";
import type { Phase } from "../sim/types.ts";
import { restore, save } from "./checkpoint.ts";
import type { Flow } from "./flow.ts";
import { Group } from "./group.ts";
import { Reporter } from "./listing.ts";
import { Match } from "./match.ts";
import type { Member, Members } from "./members.ts";
import type { RoomOptions } from "./options.ts";
import type { Paced } from "./pacer.ts";
import type { Peer, RoomSocket } from "./peer.ts";
import type { Platform } from "./platform.ts";
import { Schedule } from "./schedule.ts";
import type { Seating } from "./seating.ts";
import { AWAY_MS, Session } from "./session.ts";

export const CHECKPOINT_MS = 2000;
/** Sooner after someone comes or goes, so that a restart finds them in their seat. */
const ROSTER_CHECKPOINT_MS = 200;
/** A socket that has been silent for this long is taken to be dead. */
const SILENT_MS = 10_000;
export const IDLE_MS = 5 * 60_000;
const ROLL_CALL_MS = 250;

/** A group of people with a link, and the game that they are playing. gate.ts lets them in. */
export class Room implements Paced {
  readonly group: Group;
  /** Absent in a private room. */
  readonly reporter: Reporter | undefined;
  session: Session;
  /** Absent while the tick is stopped. */
  #schedule: Schedule | undefined;
  #activeAt = -Infinity;
  #saveAt = 0;
  #rollCallAt = 0;
  #savedPhase: Phase;
  /** Whether members have changed since they were last seated. */
  #unsettled = false;
  #seatedHost: Member | undefined;
  /** Whether the roster and the directory have yet to hear of a change. */
  #news = false;

  /** Throws if given a checkpoint that cannot be read. */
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
    this.#savedPhase = match.phase;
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

  /** Only a human who is here to play, and has lately done something, keeps the tick going. */
  get wanted(): boolean {
    return this.platform.now() - this.#activeAt < IDLE_MS && this.group.attended;
  }

  /** The present tick, with a fraction. */
  get nowTick(): number {
    return this.match.sim.tick + (this.#schedule?.sinceLastTick(this.platform.now()) ?? 0);
  }

  /** Notes that a human did something. */
  touch(): void {
    this.#activeAt = this.platform.now();
  }

  advance(): number | undefined {
    const now = this.platform.now();
    if (!this.#schedule && this.wanted) this.#wake(now);
    while (this.wanted && this.#schedule?.take(now)) this.#tick(now);
    if (this.#schedule && !this.wanted) this.#rest();
    return this.#schedule?.nextAt;
  }

  /** Call when members have come, gone or changed. The next tick deals with them all at once. */
  settle(): void {
    this.#unsettled = true;
    this.#saveAt = Math.min(this.#saveAt, this.platform.now() + ROSTER_CHECKPOINT_MS);
    if (!this.wanted) this.#rest();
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

  remove(member: Member): void {
    this.seating.release(member);
    this.members.remove(member);
    this.#unsettled = true;
  }

  /** Starts a match, at once if the last is still on show. */
  start(): void {
    this.flow.wait();
    this.#seat();
    this.flow.start(this.seating.humans.length);
  }

  /** Takes up new options. With a ruleset, everyone moves to a fresh match under it. */
  change(options: RoomOptions, ruleset?: Ruleset): void {
    if (ruleset) {
      const match = openMatch(ruleset, this.match.sim.random);
      this.session = new Session(match, options, this.members, this.platform.now());
      for (const member of this.members.all) member.seat = 0;
      for (const peer of this.peers.values()) peer.following = 0;
      // The new game may tick at another rate.
      if (this.#schedule) this.#wake(this.platform.now());
      else for (const peer of this.peers.values()) peer.stream = undefined;
    }
    this.options = options;
    this.session.configure(options);
    this.#seat();
    this.platform.saveOptions(options);
    this.#save(true);
  }

  #tick(now: number): void {
    const { session, match } = this;
    if (this.#unsettled) this.refresh();
    session.step(this.peers.values(), now);
    if (now >= this.#rollCallAt) this.#rollCall(now);
    const calledOff = match.ruleset.match && this.flow.update(this.seating.humans);
    if (calledOff) this.#callOff(calledOff);

    if (match.phase !== this.#savedPhase) {
      this.#seat();
      // Confirmed, and ahead of the frame: nobody is shown a result that a restart could undo.
      this.#save(true);
    } else if (now >= this.#saveAt && !session.broadcast.busy) {
      this.#save(false);
    }
    if (session.broadcast.due) session.broadcast.send(this.peers.values());
  }

  #rollCall(now: number): void {
    this.#rollCallAt = now + ROLL_CALL_MS;
    for (const peer of this.peers.values()) {
      const { member, heardAt } = peer;
      if (member) this.seating.setAway(member, now - (member.hiddenAt ?? heardAt) >= AWAY_MS);
      if (typeof member?.hiddenAt !== "number" && now - heardAt >= SILENT_MS) {
        this.group.dismiss(
          peer,
          "retry",
          `Nothing came from this socket for ${SILENT_MS / 1000} s.`,
        );
        this.#unsettled = true;
      }
    }
    for (const member of this.members.all) {
      if (member.droppedAt !== null && now - member.droppedAt >= AWAY_MS)
        this.seating.setAway(member, true);
    }
    this.#unsettled ||= this.members.host !== this.#seatedHost;
    this.refresh();
    this.#publish();
  }

  #seat(): void {
    const { public: listed, skill = "easy" } = this.options;
    this.seating.settle();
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
    for (const peer of this.peers.values()) {
      peer.stream = undefined;
      peer.heardAt = now;
    }
  }

  /** Stops the tick, and leaves nothing for a later one to do. */
  #rest(): void {
    this.#schedule = undefined;
    this.refresh();
    this.#save(false);
    this.session.showStill([...this.peers.values()]);
    this.#publish();
  }

  #save(confirmed: boolean): void {
    this.#savedPhase = this.match.phase;
    this.#saveAt = this.platform.now() + CHECKPOINT_MS;
    this.platform.save(save(this.match, this.members.all), confirmed);
  }
}

function openMatch(ruleset: Ruleset, random: Random): Match {
  const match = new Match(ruleset, random);
  match.open();
  return match;
}
