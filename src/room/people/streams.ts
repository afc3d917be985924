import { RateLimiters } from "../../base/rate.ts";
import type { SeatInput } from "../../match/actions.ts";
import type { Match } from "../../match/match.ts";
import { Broadcast } from "../../replication/broadcast.ts";
import { AWAY_MS, FULL_STATES } from "../limits.ts";
import type { Member } from "./members.ts";
import type { Peer } from "./peer.ts";
import type { Peers } from "./peers.ts";
import { ResultSender } from "./result-sender.ts";

/** Joins a room's sockets to its match: their inputs go in, and its frames come out. */
export class Streams {
  broadcast: Broadcast;
  readonly #peers: Peers;
  readonly #fullStates = new RateLimiters<Member>(FULL_STATES);
  #match: Match;
  #resultSender: ResultSender | undefined;

  constructor(peers: Peers, match: Match, now: number) {
    this.#peers = peers;
    this.#match = match;
    this.broadcast = new Broadcast(match.sim, Math.floor(now));
  }

  /** Starts everyone afresh on another match. */
  adopt(match: Match, now: number): void {
    this.#match = match;
    this.broadcast = new Broadcast(match.sim, Math.floor(now));
    for (const peer of this.#peers.all) peer.stream = undefined;
  }

  /** Starts everyone afresh after a sleep, in which their clocks stopped and they had nothing to say. */
  wake(now: number): void {
    for (const peer of this.#peers.all) {
      peer.stream = undefined;
      if (peer.member?.hiddenAt === null) peer.heardAt = now;
    }
  }

  /** Runs one tick on the inputs that are due. */
  step(now: number): void {
    const inputs = new Map<number, SeatInput>();
    for (const { stream, heardAt } of this.#peers.all) {
      stream?.inputs.advance(this.#match.sim.tick + 1);
      if (stream && now - heardAt < AWAY_MS) inputs.set(stream.seatId, stream.inputs.current);
    }
    this.broadcast.record();
    this.#match.step(inputs);
  }

  /** Sends the frames that are due after a tick. Returns their bytes. */
  send(now: number, behind: boolean): number {
    return this.broadcast.isDue(behind) ? this.#send(now, false) : 0;
  }

  /** Shows a match that is not ticking, and says if it is `asleep`, and `why`. Returns whether all who look have seen it. */
  showStill(now: number, asleep: boolean, why?: string): boolean {
    this.#send(now, true);
    const peers = [...this.#peers.all];
    // The next host is told when to ask again, so that the role passes on without a timer here.
    const { heir } = this.#peers.members;
    for (const peer of asleep ? peers : [])
      peer.tellAsleep(peer.member === heir?.member ? heir?.inMs : undefined, why);
    return peers.every(({ member, stream }) => stream || member?.hiddenAt !== null);
  }

  #send(now: number, everyone: boolean): number {
    const viewers: Peer[] = [];
    for (const peer of this.#peers.all) {
      const { member, stream } = peer;
      if (member?.hiddenAt !== null) continue;
      if (stream?.seatId !== member.seat || stream.spent) peer.stream = undefined;
      // One who has had too many full states lately waits for the next.
      if (peer.stream || this.#fullStates.take(member, now)) viewers.push(peer);
    }
    if (this.#match.phase === "results") this.#sendResult(viewers);
    const bytes = this.broadcast.send(viewers, everyone);
    const { frameTicks } = this.broadcast;
    if (frameTicks !== this.#match.sim.frameTicks) this.#match.apply({ type: "pace", frameTicks });
    return bytes;
  }

  #sendResult(viewers: readonly Peer[]): void {
    const { sim, result } = this.#match;
    if (!result) return;
    if (this.#resultSender?.result !== result) this.#resultSender = new ResultSender(sim, result);
    for (const peer of viewers) this.#resultSender.tell(peer);
  }
}
