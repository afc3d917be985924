import type { Match } from "../match/match.ts";
import { Flow } from "../match/phases.ts";
import { Broadcast } from "../replication/broadcast.ts";
import type { Steering } from "../replication/input-queue.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { AWAY_MS } from "./limits.ts";
import type { RoomOptions } from "./options.ts";
import type { Members } from "./people/members.ts";
import type { Peer } from "./people/peer.ts";
import type { Group } from "./people/peers.ts";
import { Seating } from "./people/seating.ts";

/** One game on one level: the part of a room that is replaced when the host picks another. */
export class Session {
  readonly flow: Flow;
  readonly seating: Seating;
  readonly broadcast: Broadcast;

  constructor(
    readonly match: Match,
    options: RoomOptions,
    members: Members,
    now: number,
  ) {
    this.flow = new Flow(match, options);
    this.seating = new Seating(match, this.flow, members);
    this.broadcast = new Broadcast(match.sim, Math.floor(now) % 0x10000);
    this.configure(options);
  }

  get ruleset(): Ruleset {
    return this.match.ruleset;
  }

  /** Takes up the options that can change under a match: the bots' number and skill. */
  configure(options: RoomOptions): void {
    this.flow.options = options;
    this.match.bots.skill = options.skill ?? "easy";
  }

  /** Runs one tick on these peers' inputs. */
  step(peers: Iterable<Peer>, now: number): void {
    const { match } = this;
    const steering = new Map<number, Steering>();
    for (const { stream, heardAt } of peers) {
      stream?.inputs.advance(match.sim.tick + 1);
      if (stream && now - heardAt < AWAY_MS) steering.set(stream.seatId, stream.inputs.steering);
    }
    this.broadcast.record();
    match.step(steering);
  }

  /** Sends the frames that are due, but not a full state that is owed too soon. Returns the bytes. */
  send({ peers, fullStates }: Group, now: number, everyone = false): number {
    const served: Peer[] = [];
    for (const peer of peers.values()) {
      const { member, stream } = peer;
      if (member?.hiddenAt !== null) continue;
      if (stream?.seatId !== member.seat || stream.recovered) peer.stream = undefined;
      if (peer.stream || fullStates.take(member, now)) served.push(peer);
    }
    return this.broadcast.send(served, everyone);
  }

  /** Shows a match that is not moving to whoever is looking. Returns whether that was all of them. */
  showStill(group: Group, now: number): boolean {
    this.send(group, now, true);
    const peers = [...group.peers.values()];
    for (const peer of peers) peer.tellAsleep();
    return peers.every(({ member, stream }) => stream || member?.hiddenAt !== null);
  }
}
