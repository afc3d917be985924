import type { Peer } from "../room/people/peer.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Sim } from "../sim/state/sim.ts";
import { EPOCHS } from "../wire/input.ts";
import { Journal } from "../wire/journal.ts";
import { Interest } from "./interest.ts";
import { Stream } from "./stream.ts";

/** Sending a frame costs a room more than making it, so this many a second are shared by its viewers. */
const FRAMES_PER_SECOND_PER_ROOM = 2000;
const MIN_FRAME_RATE = 10;

/** Frames come less often as a room fills. Clients follow suit, from the span of each. */
function frameTicksFor(viewers: number, { tickRate, frameTicks }: Ruleset): number {
  const affordable = Math.ceil((viewers * tickRate) / FRAMES_PER_SECOND_PER_ROOM);
  return Math.max(frameTicks, Math.min(affordable, Math.floor(tickRate / MIN_FRAME_RATE)));
}

function depthOf({ stream }: Peer): number {
  return stream?.centre?.y ?? 0;
}

/**
 * Turns what happens in a match into frames for a room's peers. Once the send rate has dropped,
 * viewers take turns, a share of them in every tick, since one tick has no time for them all.
 */
export class Broadcast {
  readonly #sim: Sim;
  readonly #journal: Journal;
  readonly #interest: Interest;
  #epoch: number;
  #streams = 0;

  /** `epoch` is any number, so long as a restarted room is unlikely to repeat it. */
  constructor(sim: Sim, epoch: number) {
    this.#sim = sim;
    this.#journal = new Journal(sim);
    this.#interest = new Interest(sim);
    this.#epoch = epoch;
  }

  /** Until the next send slot; none or fewer if it has come. */
  get ticksToSlot(): number {
    const { tick, frameTicks } = this.#sim;
    return this.#journal.open.start + (this.#crowded ? 1 : frameTicks) - tick;
  }

  /**
   * Whether this tick sends frames. A crowded room that is `behind` puts a slot off, since its frames
   * would not leave before it had caught up, and making them may be why it is behind.
   */
  isDue(behind: boolean): boolean {
    if (this.ticksToSlot > 0) return false;
    // Clients are promised word of a foreseen entity by a certain tick.
    return !behind || !this.#crowded || this.#sim.ruleset.kinds.some(({ knownAt }) => knownAt);
  }

  get #crowded(): boolean {
    return this.#sim.frameTicks > this.#sim.ruleset.frameTicks;
  }

  /** Call before each `move`. */
  record(): void {
    this.#journal.record();
  }

  /**
   * Sends a frame to each viewer whose turn it is, or to `everyone`, after a welcome if they have no
   * stream. Returns the frames' bytes.
   */
  send(viewers: readonly Peer[], everyone = false): number {
    const sim = this.#sim;
    const frameTicks = frameTicksFor(viewers.length, sim.ruleset);
    // A new rate starts level, so that nobody waits for longer than either rate promised.
    const turns = everyone || !this.#crowded || frameTicks !== sim.frameTicks ? 1 : frameTicks;
    const slot = this.#journal.open.number;
    this.#journal.record();
    sim.refreshPositions();
    this.#interest.refresh(slot % turns === 0);
    const due = viewers.filter(({ stream }) => !stream || (slot + stream.turn) % turns === 0);
    // Neighbours see the same rows, so going down the world finds most of them still in the cache.
    if (sim.ruleset.interest) due.sort((a, b) => depthOf(a) - depthOf(b));
    let bytes = 0;
    for (const peer of due) {
      peer.stream ??= this.#welcome(peer);
      peer.stream.following = peer.following;
      const frame = peer.stream.frame(this.#interest);
      if (frame) peer.socket.send(frame);
      bytes += frame?.length ?? 0;
    }
    this.#journal.turn(turns - 1);
    sim.frameTicks = frameTicks;
    return bytes;
  }

  #welcome(peer: Peer): Stream {
    const seat = peer.member?.seat ?? 0;
    peer.epoch = ((peer.epoch ?? this.#epoch++) + 1) % EPOCHS;
    const stream = new Stream(this.#sim, this.#journal, seat, peer.epoch, this.#streams++);
    peer.tell(stream.welcome);
    return stream;
  }
}
