import type { Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { distance } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { predict } from "../sim/state/step.ts";
import { Decoder } from "../wire/decoder.ts";
import { encodeInput } from "../wire/input.ts";
import type { Welcome } from "../wire/messages.ts";
import type { ResultMessage } from "../wire/result.ts";
import { Clocks } from "./net/clocks.ts";
import { InputSender } from "./net/input-sender.ts";
import { Timeline } from "./predict/timeline.ts";
import { readResult, type SceneResult } from "./scene/result.ts";
import { type Scene, SceneBuilder } from "./scene/scene.ts";
import { TurnScenes } from "./scene/turns.ts";

/**
 * The match as one client knows it, from one welcome to the next. It owns the prediction: frames
 * and inputs go into a timeline, and scenes come out. It has no socket and no timer.
 */
export class Play {
  readonly clocks: Clocks;
  readonly seatId: number;
  /** Whether the first frame has come. */
  ready = false;
  /** No more frames are due, so scenes show the last one and no input is sent. */
  frozen = false;
  /** While the latest frame shows the results. */
  result: SceneResult | undefined;
  /** The avatar as it was predicted and as it turned out, the last time that a frame moved it. */
  correction: readonly [predicted: Row, corrected: Row] | undefined;
  readonly #epoch: number;
  readonly #decoder: Decoder;
  readonly #inputs: InputSender;
  /** In a game of turns, in place of a prediction. */
  readonly #turns: TurnScenes | undefined;
  /** Made for the first scene, so that a client which never draws never predicts. */
  #prediction: { timeline: Timeline; scenes: SceneBuilder; drawnTick: number } | undefined;

  constructor(
    readonly ruleset: Ruleset,
    welcome: Welcome,
    roundTripGuessMs: number,
  ) {
    this.seatId = welcome.seat;
    this.clocks = new Clocks(ruleset, roundTripGuessMs);
    this.#epoch = welcome.epoch;
    this.#decoder = new Decoder(ruleset, welcome.seat, welcome.tick);
    this.#inputs = new InputSender(ruleset.input);
    if (ruleset.turns) this.#turns = new TurnScenes(welcome.seat);
  }

  /** The room as of its latest frame. */
  get confirmed(): Sim {
    return this.#decoder.sim;
  }

  /** There is none before the first scene, or in a game of turns. */
  get timeline(): Timeline | undefined {
    return this.#prediction?.timeline;
  }

  /** Applies a frame. Returns how far that moved the avatar: 0 if it was predicted right. */
  receive(frame: Uint8Array, now: number): number {
    const { timeline } = this;
    const head = timeline?.head ?? 0;
    const before = timeline?.at(head).avatarOf(this.seatId);

    const { span, ack } = this.#decoder.apply(frame, timeline && ((sim) => timeline.confirm(sim)));
    this.ready = true;
    if (this.#turns) this.#turns.confirm(this.confirmed, now);
    else this.clocks.frameArrived(this.confirmed.tick, span, now);
    const sent = ack && this.#inputs.acknowledge(ack.inputs);
    if (sent) this.clocks.inputArrived(sent.tick, sent.sentAt, ack.earlyTicks, now);

    const after = before && timeline?.at(head).get(before.id);
    if (!before || !after) return 0;
    const moved = distance(before, after);
    if (moved > 0) this.correction = [before, after];
    return moved;
  }

  /** Call after each frame, with the latest result that the room has told of. */
  noteResult(message: ResultMessage | undefined): void {
    if (this.confirmed.lifecycle.$phase !== "results") this.result = undefined;
    else if (message && message.id !== this.result?.id)
      this.result = readResult(message, this.confirmed);
  }

  /** Takes the player's input. If it is due to be sent, predicts it and returns its bytes. */
  offer(wanted: Plain, now: number, drifting = false): Uint8Array<ArrayBuffer> | undefined {
    if (!this.ready || this.frozen || this.#turns) return undefined;
    const { clocks, ruleset } = this;
    const prediction = this.#prediction;
    clocks.update(now);
    const avatarAt = (tick: number): Row | undefined =>
      prediction?.timeline.at(tick).avatarOf(this.seatId);
    const cells = this.seatId === 0 ? ruleset.input.blank() : ruleset.input.pack(wanted);
    const sent = this.#inputs.offer(cells, clocks.stamp, now, avatarAt);
    if (!sent) return undefined;
    prediction?.timeline.repredictFrom(sent.tick);
    return encodeInput(ruleset.input, this.#epoch, {
      tick: sent.tick,
      seenTick: this.confirmed.tick,
      // The room judges a shot against this tick, since it is what the player saw when aiming.
      drawnTick: prediction?.drawnTick ?? clocks.past,
      drifting: drifting || undefined,
      cells,
    });
  }

  scene(now: number, following: number): Scene | undefined {
    if (!this.ready) return undefined;
    if (this.#turns) return this.#turns.build(this.frozen ? undefined : now, this.result);
    if (!this.#prediction) {
      const timeline = new Timeline(this.confirmed, (sim, confirmedTick) => {
        predict(sim, this.seatId, this.#inputs.inputAt(sim.tick + 1, confirmedTick));
        this.#decoder.applyForetold(sim);
      });
      this.#prediction = {
        timeline,
        scenes: new SceneBuilder(timeline, this.seatId),
        drawnTick: 0,
      };
    }
    this.clocks.update(now);
    const { tick } = this.confirmed;
    const moment = this.frozen ? { present: tick, past: tick } : this.clocks;
    this.#prediction.drawnTick = moment.past;
    return this.#prediction.scenes.build(moment, following, this.result);
  }
}
