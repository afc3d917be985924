import type { Ruleset } from "../sim/ruleset.ts";
import type { Sim } from "../sim/sim.ts";
import { EPOCHS } from "../wire/input.ts";
import { Journal } from "../wire/journal.ts";
import { Interest } from "./interest.ts";
import type { Peer } from "./peer.ts";
import { Stream } from "./stream.ts";

/** Sending a frame costs a room more than making it, so this many a second are shared by its viewers. */
const FRAMES_PER_SECOND_PER_ROOM = 2000;
const MIN_FRAME_RATE = 10;

/** Frames come less often as a room fills. Clients follow suit, from the span of each. */
function frameTicksFor(viewers: number, { tickRate, frameTicks }: Ruleset): number {
  const affordable = Math.ceil((viewers * tickRate) / FRAMES_PER_SECOND_PER_ROOM);
  return Math.max(frameTicks, Math.min(affordable, Math.floor(tickRate / MIN_FRAME_RATE)));
}

/** Turns what happens in a match into frames for a room's peers. */
export class Broadcast {
  readonly #sim: Sim;
  readonly #journal: Journal;
  #epoch: number;

  /** `epoch` is any number, so long as a restarted room is unlikely to repeat it. */
  constructor(sim: Sim, epoch: number) {
    this.#sim = sim;
    this.#journal = new Journal(sim);
    this.#epoch = epoch;
  }

  /** Whether a send slot has come. */
  get due(): boolean {
    return this.#sim.tick - this.#journal.start >= this.#sim.frameTicks;
  }

  /** Whether this tick has a crowd's frames to make, so that any work which can wait a tick should. */
  get busy(): boolean {
    return this.due && this.#sim.frameTicks > this.#sim.ruleset.frameTicks;
  }

  /** Call before each `move`. */
  record(): void {
    this.#journal.record();
  }

  /** Sends everyone their frame, after a welcome if they have no stream or have changed seats. */
  send(peers: Iterable<Peer>): void {
    this.#journal.record();
    this.#sim.refreshPlaces();
    const interest = new Interest(this.#sim);
    let viewers = 0;
    for (const peer of peers) {
      const { member } = peer;
      if (!member || member.hiddenAt !== null) continue;
      viewers++;
      if (peer.stream?.seatId !== member.seat) {
        peer.epoch = ((peer.epoch ?? this.#epoch++) + 1) % EPOCHS;
        peer.stream = new Stream(this.#sim, this.#journal, member.seat, peer.epoch);
        peer.tell(peer.stream.welcome);
      }
      peer.stream.following = peer.following;
      const frame = peer.stream.frame(interest);
      if (frame) peer.socket.send(frame);
    }
    this.#journal.clear();
    this.#sim.frameTicks = frameTicksFor(viewers, this.#sim.ruleset);
  }
}
