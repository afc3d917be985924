import type { Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import { clamp } from "../sim/maths/exact.ts";
import type { Ack } from "../wire/frame.ts";
import { appliesAt, type InputMessage } from "../wire/input.ts";
import { RewindLimit } from "./rewind-limit.ts";

/** No honest clock runs further ahead than this, so later stamps are pulled back to it. */
const MAX_LEAD_MS = 1500;
const MAX_WAITING = 64;

interface Waiting {
  readonly tick: number;
  readonly drawnTick: number;
  readonly earlyTicks: number;
  readonly input: Plain;
  announced?: true;
}

/** An input that will take the place of the one `held` at that tick. */
interface Coming {
  readonly tick: number;
  readonly held: Plain;
  readonly input: Plain;
}

/** One client's inputs. It yields one per tick, however many come and however they are stamped. */
export class InputQueue {
  /** The input in force, and how far in the past its player was seeing interpolated entities. */
  current: { readonly input: Plain; readonly rewindTicks: number };
  /** The tick of the newest frame that the client says it has. */
  seenTick: number;
  readonly rewindLimit: RewindLimit;
  readonly #ruleset: Ruleset;
  readonly #waiting: Waiting[] = [];
  #ack: Ack | undefined;

  constructor(ruleset: Ruleset, tick: number) {
    this.#ruleset = ruleset;
    this.current = { input: ruleset.restingInput, rewindTicks: 0 };
    this.seenTick = tick;
    this.rewindLimit = new RewindLimit(ruleset, tick);
  }

  /** `nowTick` is the room's present, with a fraction. */
  push(message: InputMessage, nowTick: number): void {
    const lead = this.#ruleset.ticks(MAX_LEAD_MS);
    this.seenTick = message.seenTick;
    this.rewindLimit.note(message, nowTick);
    this.#waiting.push({
      tick: Math.min(message.tick, Math.floor(nowTick) + lead),
      drawnTick: message.drawnTick,
      earlyTicks: clamp(message.tick - nowTick, -4 * lead, 4 * lead),
      input: this.#ruleset.input.unpack(message.cells),
    });
    if (this.#waiting.length > MAX_WAITING) this.#take();
  }

  /** Brings `current` up to `tick`. */
  advance(tick: number): void {
    if (this.#waiting.length === 0 || appliesAt(this.#waiting[0].tick, tick) > tick) return;
    const { input, drawnTick } = this.#take();
    this.current = { input, rewindTicks: this.rewindLimit.allow(tick, drawnTick) };
  }

  /** The inputs that are due within `ticks` of the last tick to be run. Each is returned only once. */
  announce(lastTick: number, ticks: number): Coming[] {
    const coming: Coming[] = [];
    let [tick, held] = [lastTick, this.current.input];
    for (const waiting of this.#waiting) {
      tick = appliesAt(waiting.tick, tick + 1);
      if (tick > lastTick + ticks) break;
      if (!waiting.announced) coming.push({ tick, held, input: waiting.input });
      waiting.announced = true;
      held = waiting.input;
    }
    return coming;
  }

  takeAck(): Ack | undefined {
    const ack = this.#ack;
    this.#ack = undefined;
    return ack;
  }

  #take(): Waiting {
    const [first] = this.#waiting.splice(0, 1);
    this.#ack = { inputs: (this.#ack?.inputs ?? 0) + 1, earlyTicks: first.earlyTicks };
    return first;
  }
}
