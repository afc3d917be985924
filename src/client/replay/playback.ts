import { clamp } from "../../sim/maths/exact.ts";
import { type GameEvent, seatFields } from "../../sim/state/sim.ts";
import type { Scene } from "../scene/scene.ts";
import type { ReplayScenes } from "./scenes.ts";

/** After a stall, such as a hidden tab's, it goes on from where it was. */
const LONGEST_ADVANCE_MS = 250;
/** The wait before following someone else: time to see what became of the last, or for them to respawn. */
const LINGER_MS = 2500;
/** How far ahead of a scoring moment a jump to it lands. */
const RUN_UP_MS = 3000;

/** Where a viewer is in a replay, and how they are going through it. It has no clock and no DOM. */
export class Playback {
  speed = 1;
  /** The seat that the viewer chose to follow, or 0 to leave that to this. */
  following = 0;
  readonly #scenes: ReplayScenes;
  #ms = 0;
  #paused = false;
  #events: GameEvent[] = [];
  /** Whom it follows by itself, and when they last had an avatar. */
  #lead = { seat: 0, seenMs: -Infinity };

  constructor(scenes: ReplayScenes) {
    this.#scenes = scenes;
  }

  get ms(): number {
    return this.#ms;
  }

  get frame(): number {
    return this.#scenes.replay.frameAt(this.#ms);
  }

  get ended(): boolean {
    return this.#ms >= this.#scenes.replay.ms;
  }

  get playing(): boolean {
    return !this.#paused && !this.ended;
  }

  /** From the start, if it has ended. */
  play(): void {
    if (this.ended) this.seek(0);
    this.#paused = false;
  }

  pause(): void {
    this.#paused = true;
  }

  /** Whatever happened on the way is neither seen nor heard. */
  seek(ms: number): void {
    this.#ms = clamp(ms || 0, 0, this.#scenes.replay.ms);
    this.#events = [];
    this.#lead.seenMs = -Infinity;
  }

  /** Pauses at the next frame or the one before. In a game of turns a frame is a move. */
  step(way: 1 | -1): void {
    const { times } = this.#scenes.replay;
    const { frame } = this;
    this.pause();
    if (way > 0) this.#goOnTo(times[frame + 1] ?? this.#ms);
    // From between two frames it goes to the earlier, unless that is the very picture on show.
    else if (this.#ms > times[frame] && !this.#scenes.replay.header.turns) this.seek(times[frame]);
    else this.seek(times[frame - 1] ?? 0);
  }

  /** A time shortly before the next scoring moment or the previous one, if there is such a moment. */
  nearestScore(way: 1 | -1): number | undefined {
    const { times, scores } = this.#scenes.replay;
    const starts = scores.map(({ frame }) => Math.max(0, times[frame] - RUN_UP_MS));
    // Going back skips the one that is being watched, or a second press could never get past it.
    if (way < 0) return starts.findLast((ms) => ms < this.#ms - RUN_UP_MS / 2);
    return starts.find((ms) => ms > this.#ms);
  }

  /** Lets that much real time pass. */
  advance(realMs: number): void {
    if (this.playing) this.#goOnTo(this.#ms + Math.min(realMs, LONGEST_ADVANCE_MS) * this.speed);
  }

  /** What to draw now, with the events since the previous call. */
  scene(): Scene | undefined {
    return this.#scenes.at(this.#ms, this.following || this.#leader(), this.#events.splice(0));
  }

  #goOnTo(ms: number): void {
    const from = this.frame;
    this.#ms = Math.min(ms, this.#scenes.replay.ms);
    for (let frame = from + 1, last = this.frame; frame <= last; frame++) {
      this.#events.push(...(this.#scenes.world(frame)?.events ?? []));
    }
  }

  /** A human in play if there is one, or else a bot. It stays with them for as long as it can. */
  #leader(): number {
    const sim = this.#scenes.world(this.frame);
    const lead = this.#lead;
    if (sim?.avatarOf(lead.seat)) {
      lead.seenMs = this.#ms;
    } else if (this.#ms - lead.seenMs > LINGER_MS) {
      const inPlay = sim?.seats.filter((seat) => seat.partner) ?? [];
      lead.seat = (inPlay.find((seat) => !seatFields(seat).bot) ?? inPlay.at(0))?.id ?? 0;
    }
    return lead.seat;
  }
}
