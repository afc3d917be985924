import { Match } from "../match/match.ts";
import { readGiven } from "../sim/define/given.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { Random } from "../sim/maths/random.ts";
import { Faults } from "./faults.ts";
import type { RoomOptions } from "./options.ts";
import { BarredPlayers } from "./people/barred.ts";
import { Chat } from "./people/chat.ts";
import { type Member, Members } from "./people/members.ts";
import type { Peer, Refusal, RoomSocket } from "./people/peer.ts";
import { Peers } from "./people/peers.ts";
import { Seating } from "./people/seating.ts";
import { Streams } from "./people/streams.ts";
import type { Platform } from "./platform.ts";
import { Recording } from "./replays/recording.ts";
import { Reporter } from "./reports/listing.ts";
import { Stats } from "./reports/log.ts";
import { Ledger } from "./requests/ledger.ts";
import { Rations } from "./requests/rations.ts";
import { Handover } from "./results/handover.ts";
import { readCheckpoint } from "./stored/checkpoint.ts";
import { readGroup } from "./stored/group.ts";
import { type SavedClock, TurnClock } from "./time/turn-clock.ts";

/** What is left of a room's earlier life. */
export interface Remains {
  readonly checkpoint?: unknown;
  /** One that could not be read, from which the end of a replay may still be had. */
  readonly setAside?: unknown;
  readonly group?: unknown;
  /** Those that stayed open while it hibernated. */
  readonly sockets?: Iterable<RoomSocket>;
  /** When its alarm is set for. */
  readonly alarmAt?: number | undefined;
}

/** What a room is made of, which is all that a request sees of it. `Room` adds the loop. */
export abstract class RoomContext {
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
  /** Absent unless the owner wants results. */
  readonly handover: Handover | undefined;
  /** Absent unless the owner keeps replays. */
  readonly recording: Recording | undefined;
  /** Only in a game of turns. */
  clock: TurnClock | undefined;

  /** Throws a CheckpointError if given a checkpoint that cannot be read. */
  constructor(
    readonly platform: Platform,
    ruleset: Ruleset,
    options: RoomOptions,
    { checkpoint, setAside, group, sockets = [] }: Remains,
  ) {
    const now = platform.now();
    ruleset.roomData = readGiven(ruleset.data, options.data).values;
    const saved = checkpoint === undefined ? undefined : readCheckpoint(ruleset, checkpoint);
    const match = saved?.match ?? Match.open(ruleset, new Random(platform.seed));
    const { chat, barred } = readGroup(group);
    this.members = new Members(() => platform.now(), saved?.members ?? []);
    this.ledger = new Ledger(saved?.ledger ?? []);
    this.peers = new Peers(this.members);
    for (const socket of sockets) this.peers.resume(socket, this.ledger, now);
    this.chat = new Chat(chat);
    this.barred = new BarredPlayers(barred);
    this.seating = new Seating(this.members, match, options);
    this.streams = new Streams(this.peers, match, now);
    this.faults = new Faults((entry) => platform.log(entry));
    if (options.public) this.reporter = new Reporter(options.game, (it) => platform.report(it));
    if (platform.archive) {
      const { recording } = Object(checkpoint ?? setAside);
      this.recording = new Recording(this, platform.archive, match, recording);
    }
    if (platform.wantsResults) this.handover = new Handover(this, match, saved?.tally);
    this.clock = clockFor(match, saved?.clock ?? { at: null, activeAt: 0, unattended: 0 });
    if (this.clock) this.reporter?.resume(match, this.members, this.clock.activeAt);
  }

  get match(): Match {
    return this.seating.match;
  }

  get options(): RoomOptions {
    return this.seating.options;
  }

  /** Why nobody is let in, while that is so. */
  abstract get halted(): Refusal | undefined;

  /** The present tick, with a fraction. */
  abstract get nowTick(): number;

  /** Notes that a player did something, which starts the match's time or keeps it going. */
  abstract noteActivity(agoMs?: number): void;

  /** Comes back into the room on a socket's behalf, unless that has closed. */
  abstract attend(socket: RoomSocket, work: (peer: Peer) => void): void;

  /** Looks for dead sockets without waiting for a tick. */
  abstract callRoll(): void;

  /** Takes up new options. With a ruleset, everyone moves to a fresh match under it. */
  abstract change(options: RoomOptions, ruleset?: Ruleset): void;

  /** In a game of turns, saves and shows what a request has done before its sender is told so. */
  abstract commit(): void;

  /** Brings the seats up to date without waiting for a tick. */
  settle(): void {
    this.seating.expire();
    if (!this.seating.unsettled) return;
    try {
      this.seating.settle(this.platform.now());
    } finally {
      this.handover?.review();
    }
    const { public: listed, locked, skill = "easy" } = this.options;
    this.peers.tellRoles({ public: listed, locked, bots: this.match.seating.botsBeside(1), skill });
  }

  /** Sends a member away, and holds no place for them. */
  expel(member: Member, refusal: Refusal): void {
    const peer = this.peers.of(member);
    if (peer) this.peers.dismiss(peer, refusal);
    this.seating.remove(member);
  }

  /** Lets the match move on to its next phase, and seats people to suit. Returns whether it did. */
  protected review(): boolean {
    const { match, seating, peers } = this;
    const { phase } = match;
    const { calledOff: reason } = match.apply({ type: "review", queued: seating.queued });
    if (reason) {
      for (const peer of peers.all) peers.dismiss(peer, { why: "called-off", reason });
      for (const member of this.members.all) seating.remove(member);
    }
    if (seating.unsettled) this.settle();
    return match.phase !== phase;
  }

  protected publish(now: number): void {
    this.peers.roster.send();
    this.reporter?.update(this.match, this.members, now);
  }

  /** Moves everyone to a fresh match. */
  protected renew(ruleset: Ruleset): void {
    ruleset.roomData = readGiven(ruleset.data, this.options.data).values;
    this.adopt(Match.open(ruleset, this.match.sim.random, this.match.id));
    for (const member of this.members.all) this.members.update(member, { seat: 0 });
  }

  protected adopt(match: Match): void {
    const now = this.platform.now();
    const before = this.clock?.save() ?? { at: now, activeAt: now, unattended: 0 };
    this.handover?.adopt(match);
    this.recording?.adopt(match);
    this.seating.adopt(match);
    this.streams.adopt(match, now);
    this.clock = clockFor(match, { ...before, at: before.at === null ? null : now });
  }
}

function clockFor(match: Match, saved: SavedClock): TurnClock | undefined {
  return match.ruleset.turns ? new TurnClock(match, saved) : undefined;
}
