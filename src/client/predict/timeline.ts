import { clamp } from "../../sim/maths/exact.ts";
import type { Sim } from "../../sim/state/sim.ts";

const HISTORY_MS = 1500;
/** With no frame for this long, the picture stands still rather than running on. */
const MAX_PREDICTION_MS = 3000;

/** Takes a copy of the world on by one tick. */
type Predict = (sim: Sim, confirmedTick: number) => void;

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
  readonly #predict: Predict;

  constructor(first: Sim, predict: Predict) {
    this.#predict = predict;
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
      this.#predict(sim, this.confirmed);
      this.#sims.set(++this.head, sim);
    }
    return sim;
  }
}
