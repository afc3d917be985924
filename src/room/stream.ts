import type { Point } from "../sim/maths.ts";
import type { Row } from "../sim/row.ts";
import type { Sim } from "../sim/sim.ts";
import { Encoder } from "../wire/encoder.ts";
import { decodeInput } from "../wire/input.ts";
import type { Journal } from "../wire/journal.ts";
import type { Welcome } from "../wire/messages.ts";
import { InputQueue } from "./inputs.ts";
import type { Interest, Viewer } from "./interest.ts";

/** What runs from one welcome to the next: frames out, inputs in. */
export class Stream implements Viewer {
  readonly inputs: InputQueue;
  readonly welcome: Welcome;
  following = 0;
  centre: Point | undefined;
  horizon = Infinity;
  readonly #sim: Sim;
  readonly #encoder: Encoder;
  #pressed: string | undefined;

  constructor(
    sim: Sim,
    journal: Journal,
    readonly seatId: number,
    epoch: number,
  ) {
    const { ruleset, tick } = sim;
    const { game, levelId: level, config } = ruleset;
    this.#sim = sim;
    this.#encoder = new Encoder(sim, journal, seatId);
    this.inputs = new InputQueue(ruleset, tick);
    this.welcome = { type: "welcome", epoch, game: game.id, level, config, tick, seat: seatId };
  }

  holds(row: Row): boolean {
    return this.#encoder.holds(row);
  }

  frame(interest: Interest): Uint8Array<ArrayBuffer> | undefined {
    return this.#encoder.frame(interest.sight(this), this.inputs.takeAck());
  }

  /** Returns whether the player did something, as against their client repeating itself. */
  receive(bytes: Uint8Array, nowTick: number): boolean {
    const message = decodeInput(this.#sim.ruleset.input, this.welcome.epoch, bytes);
    if (!message) return false;
    this.inputs.push(message, nowTick);
    const pressed = message.cells.steps.join();
    const changed = this.#pressed !== undefined && pressed !== this.#pressed;
    this.#pressed = pressed;
    return changed;
  }
}
