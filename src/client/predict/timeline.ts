import type { Plain } from "../../sim/define/layout.ts";
import { clamp } from "../../sim/maths/exact.ts";
import type { Sim } from "../../sim/state/sim.ts";
import { predict } from "../../sim/state/step.ts";

const HISTORY_MS = 1500;
/** With no frame for this long, the picture stands still rather than running on. */
const MAX_PREDICTION_MS = 3000;

/** The world at every recent tick: confirmed up to the last frame, and predicted beyond. */
export class Timeline {
  /** Changes whenever a tick that may have been drawn is replaced. */
  revision = 0;
  oldest: number;
  /** The latest tick that the room has sent. */
  confirmed: number;
  /** The latest tick that has been predicted so far. */
  head: number;
  readonly #sims = new Map<number, Sim>();
  readonly #seatId: number;
  readonly #inputAt: (tick: number, confirmedTick: number) => Plain;

  constructor(first: Sim, seatId: number, inputAt: (tick: number, confirmedTick: number) => Plain) {
    this.#seatId = seatId;
    this.#inputAt = inputAt;
    this.oldest = this.confirmed = this.head = first.tick;
    this.confirm(first);
  }

  /** Stores one tick as the room sent it, and drops what was predicted from it onwards. */
  confirm(truth: Sim): void {
    const sim = truth.copy();
    sim.events = truth.events?.map((event) => ({ ...event, subject: event.subject.copyInto(sim) }));
    this.#sims.set(sim.tick, sim);
    this.confirmed = this.head = sim.tick;
    this.revision++;
    while (this.oldest < sim.tick - sim.ruleset.ticks(HISTORY_MS)) this.#sims.delete(this.oldest++);
  }

  /** Drops what was predicted from `tick` onwards, because the input there has changed. */
  repredictFrom(tick: number): void {
    this.head = clamp(tick - 1, this.confirmed, this.head);
    this.revision++;
  }

  /** The world at that tick, predicted now if need be. One out of range gives the nearest. */
  at(tick: number): Sim {
    let sim = this.#sims.get(clamp(tick, this.oldest, this.head)) as Sim;
    const last = Math.min(tick, this.confirmed + sim.ruleset.ticks(MAX_PREDICTION_MS));
    while (this.head < last) {
      sim = sim.copy();
      predict(sim, this.#seatId, this.#inputAt(sim.tick + 1, this.confirmed));
      this.#sims.set(++this.head, sim);
    }
    return sim;
  }
}
