import type { GameEvent, Sim } from "../../sim/state/sim.ts";
import type { SceneResult } from "./result.ts";
import { type Scene, sceneOf } from "./scene.ts";

/** For a client that never draws. */
const MAX_WAITING_EVENTS = 1000;

/** Makes the scenes of a game of turns. Nothing in one is predicted: only its clock runs on. */
export class TurnScenes {
  readonly #seatId: number;
  #latest: { readonly sim: Sim; readonly at: number } | undefined;
  #present = 0;
  #events: GameEvent[] = [];

  constructor(seatId: number) {
    this.#seatId = seatId;
  }

  /** Call after each frame. */
  confirm(truth: Sim, now: number): void {
    const sim = truth.copy();
    const events = (truth.events ?? []).map((it) => ({ ...it, subject: it.subject.copyInto(sim) }));
    this.#events = [...this.#events, ...events].slice(-MAX_WAITING_EVENTS);
    this.#latest = { sim, at: now };
    this.#present = sim.tick;
  }

  /** With no time given, the clock stands where it was. */
  build(now: number | undefined, result: SceneResult | undefined): Scene | undefined {
    if (!this.#latest) return undefined;
    const { sim, at } = this.#latest;
    if (now !== undefined) this.#present = sim.tick + (now - at) / sim.ruleset.tickMs;
    return sceneOf(sim, {
      present: this.#present,
      seatId: this.#seatId,
      following: 0,
      rows: sim.ruleset.entityKinds.flatMap((kind) => sim.table(kind).rows),
      events: this.#events.splice(0),
      result,
      timeOf: () => undefined,
    });
  }
}
