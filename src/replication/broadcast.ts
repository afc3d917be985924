import type { Socket } from "../base/ports.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Sim } from "../sim/state/sim.ts";
import { EPOCHS } from "../wire/input.ts";
import { Journal } from "../wire/journal.ts";
import { foretell } from "./foretell.ts";
import { Interest } from "./interest.ts";
import { Stream } from "./stream.ts";

/** Sending a frame costs a room more than making it, so this many a second are shared by its viewers. */
const FRAMES_PER_SECOND_PER_ROOM = 2000;
const MIN_FRAME_RATE = 10;

/** Someone to send the world to. */
export interface Viewer {
  readonly socket: Socket;
  /** 0 if they have no seat. */
  readonly seatId: number;
  /** The seat to look on from while they have no avatar. */
  readonly following: number;
  /** Clear it to have them sent a welcome and the whole state again. */
  stream: Stream | undefined;
  /** Numbers their latest stream, so that inputs which were meant for an earlier one can be ignored. */
  epoch: number | undefined;
}

/** Frames come less often as a room fills. Clients follow suit, from the span of each. */
function frameTicksFor(viewers: number, { tickRate, frameTicks }: Ruleset): number {
  const affordable = Math.ceil((viewers * tickRate) / FRAMES_PER_SECOND_PER_ROOM);
  return Math.max(frameTicks, Math.min(affordable, Math.floor(tickRate / MIN_FRAME_RATE)));
}

/** Strip by strip down the world. Neighbours see the same rows, which are then still in the processor's cache. */
function byPlace(viewers: readonly Viewer[], stripHeight: number): Viewer[] {
  return viewers
    .map((viewer) => {
      const { x, y } = viewer.stream?.centre ?? { x: 0, y: 0 };
      return { viewer, strip: Math.floor(y / stripHeight), x: Math.floor(x) };
    })
    .sort((a, b) => a.strip - b.strip || a.x - b.x)
    .map(({ viewer }) => viewer);
}

/**
 * Turns what happens in one world into frames for many viewers, in rounds. A small room has a round
 * every few ticks, for everyone. In a crowded one, a tick has no time for everyone, so there is a
 * round in every tick and viewers take turns.
 */
export class Broadcast {
  /** Ticks from one of a viewer's frames to the next. */
  frameTicks: number;
  readonly #journal: Journal;
  readonly #interest: Interest;
  #epoch: number;
  #streams = 0;

  /** `epoch` is any whole number, so long as a restarted room is unlikely to repeat it. */
  constructor(
    readonly sim: Sim,
    epoch: number,
  ) {
    this.frameTicks = sim.ruleset.frameTicks;
    this.#journal = new Journal(sim);
    this.#interest = new Interest(sim, this.#journal.slots);
    this.#epoch = epoch;
  }

  /** 0 or less if a round is due. */
  get ticksToRound(): number {
    return this.#journal.open.start + (this.#crowded ? 1 : this.frameTicks) - this.sim.tick;
  }

  /**
   * Whether this tick sends frames. A crowded room that is `behind` puts a round off, since its frames
   * would not leave before it had caught up, and making them may be why it is behind.
   */
  isDue(behind: boolean): boolean {
    if (this.ticksToRound > 0) return false;
    // Clients are promised word of a foreseen entity by a certain tick.
    return !behind || !this.#crowded || this.sim.ruleset.kinds.some(({ knownAt }) => knownAt);
  }

  get #crowded(): boolean {
    return this.frameTicks > this.sim.ruleset.frameTicks;
  }

  /** Notes what has changed. Call before each step of the world. */
  record(): void {
    this.#journal.record();
  }

  /**
   * Sends a frame to each viewer whose turn it is, or to `everyone`, after a welcome if they have no
   * stream. Returns the frames' bytes.
   */
  send(viewers: readonly Viewer[], everyone = false): number {
    const { sim } = this;
    const frameTicks = frameTicksFor(viewers.length, sim.ruleset);
    // A new rate starts with a frame for all, so that nobody waits longer than either rate promised.
    const turns = everyone || !this.#crowded || frameTicks !== this.frameTicks ? 1 : frameTicks;
    const round = this.#journal.open.number;
    this.#journal.record();
    if (sim.ruleset.foretellTicks > 0) this.#foretell(viewers);
    sim.refreshPositions();
    const due = viewers.filter(({ stream }) => !stream || (round + stream.turn) % turns === 0);
    this.#interest.refresh(due.length, round % turns === 0);
    const { interest } = sim.ruleset;
    let bytes = 0;
    for (const viewer of interest ? byPlace(due, 2 * interest.halfHeight) : due) {
      viewer.stream ??= this.#welcome(viewer);
      viewer.stream.following = viewer.following;
      const frame = viewer.stream.frame(this.#interest);
      if (frame) viewer.socket.send(frame);
      bytes += frame?.length ?? 0;
    }
    this.#journal.turn(turns - 1);
    this.frameTicks = frameTicks;
    return bytes;
  }

  #foretell(viewers: readonly Viewer[]): void {
    for (const { stream, seatId } of viewers) {
      const avatar = this.sim.avatarOf(seatId);
      if (stream && avatar) foretell(avatar, stream.inputs, this.#journal);
    }
  }

  #welcome(viewer: Viewer): Stream {
    viewer.epoch = ((viewer.epoch ?? this.#epoch++) + 1) % EPOCHS;
    const stream = new Stream(
      this.sim,
      this.#journal,
      viewer.seatId,
      viewer.epoch,
      this.#streams++,
    );
    viewer.socket.send(JSON.stringify(stream.welcome));
    return stream;
  }
}
