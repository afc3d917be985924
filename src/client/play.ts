import type { Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { distance } from "../sim/maths/exact.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { Decoder } from "../wire/decoder.ts";
import { encodeInput } from "../wire/input.ts";
import type { Welcome } from "../wire/messages.ts";
import { Clocks } from "./clocks.ts";
import { Outbox } from "./outbox.ts";
import { Director, type Scene } from "./scene.ts";
import { Timeline } from "./timeline.ts";

/** What a client holds from one welcome to the next. */
export class Play {
  readonly clocks: Clocks;
  readonly seatId: number;
  /** Whether the first frame has come. */
  ready = false;
  /** While set, the room's tick is stopped and so is the picture. */
  frozen = false;
  readonly #epoch: number;
  readonly #decoder: Decoder;
  readonly #outbox: Outbox;
  /** Made by the first scene, so a client that never draws never predicts. */
  #drawing: { timeline: Timeline; director: Director; drawnTick: number } | undefined;

  constructor(
    readonly ruleset: Ruleset,
    welcome: Welcome,
    roundTripGuessMs: number,
  ) {
    this.seatId = welcome.seat;
    this.clocks = new Clocks(ruleset.tickMs, ruleset.frameTicks, roundTripGuessMs);
    this.#epoch = welcome.epoch;
    this.#decoder = new Decoder(ruleset, welcome.seat, welcome.tick);
    this.#outbox = new Outbox(ruleset.input);
  }

  /** The room as of its latest frame. */
  get confirmed(): Sim {
    return this.#decoder.sim;
  }

  /** Applies a frame. Returns how far that moved the predicted avatar: 0 if it was right. */
  receive(frame: Uint8Array, now: number): number {
    const timeline = this.#drawing?.timeline;
    const head = timeline?.head ?? 0;
    const before = timeline?.at(head).avatarOf(this.seatId);

    const { span, ack } = this.#decoder.apply(frame, timeline && ((sim) => timeline.confirm(sim)));
    this.ready = true;
    this.clocks.frameArrived(this.confirmed.tick, span, now);
    const sent = ack && this.#outbox.acknowledge(ack.inputs);
    if (sent) this.clocks.inputArrived(sent.tick, sent.sentAt, ack.earlyTicks, now);

    const after = before && timeline?.at(head).get(before.id);
    return before && after ? distance(before, after) : 0;
  }

  /** Returns the message to send, if the player's input calls for one now. */
  offer(wanted: Plain, now: number): Uint8Array<ArrayBuffer> | undefined {
    if (!this.ready || this.frozen) return undefined;
    const { clocks, ruleset } = this;
    const drawing = this.#drawing;
    clocks.update(now);
    const avatarAt = (tick: number): Row | undefined =>
      drawing?.timeline.at(tick).avatarOf(this.seatId);
    const cells = this.seatId === 0 ? ruleset.input.blank() : ruleset.input.pack(wanted);
    const sent = this.#outbox.offer(cells, clocks.present, now, avatarAt);
    if (!sent) return undefined;
    drawing?.timeline.repredictFrom(sent.tick);
    return encodeInput(ruleset.input, this.#epoch, {
      tick: sent.tick,
      seenTick: this.confirmed.tick,
      // What the player aimed at is what was last on their screen.
      drawnTick: drawing?.drawnTick ?? clocks.past,
      cells,
    });
  }

  scene(now: number, following: number): Scene | undefined {
    if (!this.ready) return undefined;
    if (!this.#drawing) {
      const timeline = new Timeline(this.confirmed, this.seatId, (tick, confirmedTick) =>
        this.#outbox.inputAt(tick, confirmedTick),
      );
      this.#drawing = { timeline, director: new Director(timeline, this.seatId), drawnTick: 0 };
    }
    this.clocks.update(now);
    const { tick } = this.confirmed;
    const moment = this.frozen ? { present: tick, past: tick } : this.clocks;
    this.#drawing.drawnTick = moment.past;
    return this.#drawing.director.scene(moment, following);
  }
}
