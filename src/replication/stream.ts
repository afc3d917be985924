import type { Point } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { Encoder } from "../wire/encoder.ts";
import { decodeInput } from "../wire/input.ts";
import type { Journal } from "../wire/journal.ts";
import type { Welcome } from "../wire/messages.ts";
import { hashFields } from "../wire/version.ts";
import { InputQueue } from "./input-queue.ts";
import type { Interest, Viewpoint } from "./interest.ts";

/** Frames stop once this much of play has been sent and not acknowledged. */
export const UNREAD_MS = 5000;

export interface Arrival {
  /** Whether the player did something, as against their client repeating itself. */
  readonly active: boolean;
  readonly late: boolean;
}

/** One viewer's frames out and inputs in, from one welcome message to the next. */
export class Stream implements Viewpoint {
  readonly inputs: InputQueue;
  readonly welcome: Welcome;
  following = 0;
  centre: Point | undefined;
  horizon = Infinity;
  readonly #sim: Sim;
  readonly #encoder: Encoder;
  #pressed: readonly number[] | undefined;
  /** Once set, no frame follows: each builds on the last, so only a new stream can go on. */
  #stalled = false;

  constructor(
    sim: Sim,
    journal: Journal,
    readonly seatId: number,
    epoch: number,
    /** Decides in which rounds they are sent a frame, when viewers take turns. */
    readonly turn: number,
  ) {
    const { ruleset, tick } = sim;
    const { game, levelId: level, config } = ruleset;
    this.#sim = sim;
    this.#encoder = new Encoder(sim, journal, seatId);
    this.inputs = new InputQueue(ruleset, tick);
    const playing = { game: game.id, level, config, fields: hashFields(ruleset) };
    this.welcome = { type: "welcome", epoch, ...playing, tick, seat: seatId };
  }

  /** Whether a new welcome is due: its reader fell too far behind and has caught up, or needs timing again. */
  get spent(): boolean {
    return this.#stalled ? this.#unreadTicks <= 0 : this.inputs.rewindLimit.outdated;
  }

  /** The platform does not say how much a socket has queued, so this goes by acknowledgements. */
  get #unreadTicks(): number {
    return this.#encoder.sentTick - this.inputs.seenTick;
  }

  get held(): readonly number[] {
    return this.#encoder.held;
  }

  holds(row: Row): boolean {
    // A stalled stream has missed frames, and its slots may by now be other rows'.
    return !this.#stalled && this.held.includes(row.slot);
  }

  frame(interest: Interest): Uint8Array<ArrayBuffer> | undefined {
    const { ruleset } = this.#sim;
    // A game of turns has no inputs to acknowledge with, and too few frames to pile up.
    this.#stalled ||= !ruleset.turns && this.#unreadTicks >= ruleset.ticks(UNREAD_MS);
    if (this.#stalled) return undefined;
    return this.#encoder.frame(interest.sight(this), this.inputs.takeAck());
  }

  /** Returns nothing for an input that belongs to an earlier stream. */
  receive(bytes: Uint8Array, nowTick: number): Arrival | undefined {
    const message = decodeInput(this.#sim.ruleset.input, this.welcome.epoch, bytes, nowTick);
    if (!message) return undefined;
    this.inputs.push(message, nowTick);
    const pressed = message.cells.steps;
    const changed = this.#pressed?.some((steps, i) => steps !== pressed[i]) ?? false;
    this.#pressed = pressed;
    return { active: changed && !message.drifting, late: message.tick <= this.#sim.tick };
  }
}
