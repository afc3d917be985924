import { Random, type RandomState } from "../sim/random.ts";
import type { Ruleset } from "../sim/ruleset.ts";
import type { Phase } from "../sim/types.ts";
import type { FinalClose } from "../wire/messages.ts";
import { Broadcast } from "./broadcast.ts";
import { type Checkpoint, restore, save } from "./checkpoint.ts";
import { Flow } from "./flow.ts";
import type { Steering } from "./inputs.ts";
import { Match } from "./match.ts";
import { type Member, Members } from "./members.ts";
import type { RoomOptions } from "./options.ts";
import type { Paced } from "./pacer.ts";
import type { Peer, RoomSocket } from "./peer.ts";
import { Schedule } from "./schedule.ts";
import { Seating } from "./seating.ts";

export const CHECKPOINT_MS = 2000;
/** Sooner after someone comes or goes, so that a restart finds them in their seat. */
const ROSTER_CHECKPOINT_MS = 200;
export const AWAY_MS = 3000;
/** A socket that has been silent for this long is taken to be dead. */
const SILENT_MS = 10_000;
export const IDLE_MS = 5 * 60_000;
const ROLL_CALL_MS = 250;

/** What a room needs from whatever it runs on. */
export interface Platform {
  /** Of the code; a client with another cannot predict this room. */
  readonly build: string;
  readonly seed: RandomState;
  now(): number;
  /** What is sent after a `confirmed` save must wait until that save is safe. */
  save(checkpoint: Checkpoint, confirmed: boolean): void;
}

/** A group of people with a link, and the match that they are playing. gate.ts lets them in. */
export class Room implements Paced {
  readonly match: Match;
  readonly members: Members;
  readonly flow: Flow;
  readonly seating: Seating;
  readonly peers = new Map<RoomSocket, Peer>();
  readonly #broadcast: Broadcast;
  /** Absent while the tick is stopped. */
  #schedule: Schedule | undefined;
  #activeAt = -Infinity;
  #saveAt = 0;
  #rollCallAt = 0;
  #savedPhase: Phase;

  /** Throws if given a checkpoint that cannot be read. */
  constructor(
    readonly platform: Platform,
    ruleset: Ruleset,
    readonly options: RoomOptions,
    checkpoint?: unknown,
  ) {
    const now = platform.now();
    const saved = checkpoint === undefined ? undefined : restore(ruleset, checkpoint);
    this.match = saved?.match ?? new Match(ruleset, new Random(platform.seed));
    this.match.bots.skill = options.skill ?? "easy";
    if (!saved) this.match.open();
    this.members = new Members(saved?.members);
    for (const member of this.members.all) member.droppedAt ??= now;
    this.flow = new Flow(this.match, options);
    this.seating = new Seating(this.match, this.flow, this.members);
    this.#broadcast = new Broadcast(this.match.sim, Math.floor(now) % 0x10000);
    this.#savedPhase = this.match.phase;
  }

  get tickMs(): number {
    return this.match.ruleset.tickMs;
  }

  /** Only a human who is here to play, and has lately done something, keeps the tick going. */
  get wanted(): boolean {
    if (this.platform.now() - this.#activeAt >= IDLE_MS) return false;
    for (const { member } of this.peers.values()) {
      if (member && !member.watching && member.hiddenAt === null) return true;
    }
    return false;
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
    if (!this.wanted) this.#sleep();
    return this.#schedule?.nextAt;
  }

  /** Call when members have come, gone or changed. */
  settle(): void {
    this.expire();
    this.#seat();
    this.#saveAt = Math.min(this.#saveAt, this.platform.now() + ROSTER_CHECKPOINT_MS);
    if (this.wanted) return;
    if (this.#schedule) {
      this.#sleep();
    } else {
      this.#save(false);
      this.#showStill();
    }
  }

  /** Frees the seats that have been held for long enough. */
  expire(): void {
    const expired = this.members.expired(this.platform.now());
    for (const member of expired) this.remove(member);
    if (expired.length > 0) this.#seat();
  }

  remove(member: Member): void {
    this.seating.release(member);
    this.members.remove(member);
  }

  /** Forgets a socket, and starts holding its member's place. */
  drop(peer: Peer): void {
    this.peers.delete(peer.socket);
    if (peer.member) peer.member.droppedAt = this.platform.now();
  }

  dismiss(peer: Peer, why: FinalClose | "retry", reason: string): void {
    this.drop(peer);
    peer.close(why, reason);
  }

  /** Starts a match, at once if the last is still on show. */
  start(): void {
    this.flow.wait();
    this.#seat();
    this.flow.start(this.seating.humans.length);
  }

  #tick(now: number): void {
    const { match } = this;
    const steering = new Map<number, Steering>();
    for (const { stream, heardAt } of this.peers.values()) {
      stream?.inputs.advance(match.sim.tick + 1);
      if (stream && now - heardAt < AWAY_MS) steering.set(stream.seatId, stream.inputs.steering);
    }
    this.#broadcast.record();
    match.step(steering);
    if (now >= this.#rollCallAt) this.#rollCall(now);
    const calledOff = match.ruleset.match && this.flow.update(this.seating.humans);
    if (calledOff) this.#callOff(calledOff);

    if (match.phase !== this.#savedPhase) {
      this.#seat();
      // Confirmed, and ahead of the frame: nobody is shown a result that a restart could undo.
      this.#save(true);
    } else if (now >= this.#saveAt) {
      this.#save(false);
    }
    if (this.#broadcast.due) this.#broadcast.send(this.peers.values());
  }

  #rollCall(now: number): void {
    this.#rollCallAt = now + ROLL_CALL_MS;
    for (const peer of this.peers.values()) {
      const { member, heardAt } = peer;
      if (member) this.seating.setAway(member, now - (member.hiddenAt ?? heardAt) >= AWAY_MS);
      if (typeof member?.hiddenAt !== "number" && now - heardAt >= SILENT_MS) {
        this.dismiss(peer, "retry", `Nothing came from this socket for ${SILENT_MS / 1000} s.`);
      }
    }
    for (const member of this.members.all) {
      if (member.droppedAt !== null && now - member.droppedAt >= AWAY_MS)
        this.seating.setAway(member, true);
    }
    this.expire();
  }

  #seat(): void {
    this.seating.settle();
    const { host } = this.members;
    for (const peer of this.peers.values()) {
      if (!peer.member) continue;
      const { player, name } = peer.member;
      peer.tellRole({
        player,
        name,
        host: peer.member === host,
        public: this.options.public,
        bots: this.flow.bots,
      });
    }
  }

  #callOff(reason: string): void {
    for (const peer of this.peers.values()) this.dismiss(peer, "called-off", reason);
    for (const member of this.members.all) this.remove(member);
  }

  #wake(now: number): void {
    this.#schedule = new Schedule(this.tickMs, now);
    for (const peer of this.peers.values()) {
      peer.stream = undefined;
      peer.heardAt = now;
    }
  }

  #sleep(): void {
    if (!this.#schedule) return;
    this.#schedule = undefined;
    this.#save(false);
    this.#showStill();
  }

  /** Brings whoever is looking up to date with a room that is not moving, and tells them so. */
  #showStill(): void {
    this.#broadcast.send(this.peers.values());
    for (const peer of this.peers.values()) if (peer.stream) peer.tell({ type: "asleep" });
  }

  #save(confirmed: boolean): void {
    this.#savedPhase = this.match.phase;
    this.#saveAt = this.platform.now() + CHECKPOINT_MS;
    this.platform.save(save(this.match, this.members.all), confirmed);
  }
}
