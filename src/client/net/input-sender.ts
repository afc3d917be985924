import type { Cells } from "../../sim/define/cells.ts";
import { differsIn, type Layout, type Plain } from "../../sim/define/layout.ts";
import type { Row } from "../../sim/state/row.ts";
import { tryControl } from "../../sim/state/step.ts";
import { appliesAt } from "../../wire/input.ts";
import { KEEP_ALIVE_MS } from "../../wire/messages.ts";

/** The server's owner pays for each message in, so aim and sticks go out at most this often. */
const ANALOG_INTERVAL_MS = 100;
/** The first few keep-alives go out sooner, because their acknowledgements set the clocks. */
const EARLY_KEEP_ALIVES = 6;
const EARLY_KEEP_ALIVE_MS = 120;

export interface SentInput {
  readonly tick: number;
  readonly sentAt: number;
  readonly cells: Cells;
  readonly input: Plain;
}

/** Decides when an input goes out, and remembers it until the room has applied it. */
export class InputSender {
  readonly #layout: Layout;
  readonly #unacknowledged: SentInput[] = [];
  #acknowledged: Plain;
  #last: SentInput;
  #count = 0;

  constructor(layout: Layout) {
    const cells = layout.blank();
    this.#layout = layout;
    this.#acknowledged = layout.unpack(cells);
    this.#last = { tick: -1, sentAt: -Infinity, cells, input: this.#acknowledged };
  }

  /**
   * Returns the input to send now, if any: a press or release at once, aim or a stick when it
   * matters, or else a keep-alive. Only what is returned is ever predicted, so the client applies
   * exactly what the room will. `avatarAt` is called only when aim or a stick has moved.
   */
  offer(
    wanted: Cells,
    present: number,
    now: number,
    avatarAt: (tick: number) => Row | undefined,
  ): SentInput | undefined {
    const last = this.#last;
    const changed = this.#layout.columns.filter((column) => differsIn(column, wanted, last.cells));
    const pressed = changed.some((column) => !column.smooth);
    const tick = Math.max(Math.floor(present), last.tick + 1);
    const quietMs = now - last.sentAt;
    const keepAliveMs = this.#count < EARLY_KEEP_ALIVES ? EARLY_KEEP_ALIVE_MS : KEEP_ALIVE_MS;
    const due = pressed || quietMs >= keepAliveMs;
    if (!due && (changed.length === 0 || quietMs < ANALOG_INTERVAL_MS)) return undefined;
    const input = this.#layout.unpack(wanted);
    if (!due && !matters(avatarAt(tick - 1), last.input, input)) return undefined;
    this.#last = { tick, sentAt: now, cells: wanted, input };
    this.#unacknowledged.push(this.#last);
    this.#count++;
    return this.#last;
  }

  /** The room has applied `count` more inputs. Returns the last of them. */
  acknowledge(count: number): SentInput | undefined {
    const last = this.#unacknowledged.splice(0, count).at(-1);
    if (last) this.#acknowledged = last.input;
    return last;
  }

  /** The input that the room will apply at `tick`, given that it has run up to `confirmedTick`. */
  inputAt(tick: number, confirmedTick: number): Plain {
    let input = this.#acknowledged;
    let freeTick = confirmedTick + 1;
    for (const sent of this.#unacknowledged) {
      freeTick = appliesAt(sent.tick, freeTick) + 1;
      if (freeTick > tick + 1) break;
      input = sent.input;
    }
    return input;
  }
}

/**
 * Whether `control` would do anything different in the next tick with the new input. If not, it
 * need not be sent: this is why aim travels only with shots, with no game having to say so.
 */
function matters(avatar: Row | undefined, held: Plain, input: Plain): boolean {
  return !avatar || outcome(avatar, held) !== outcome(avatar, input);
}

/** Runs `control` on a copy of the avatar, and returns all that results as text to compare. */
function outcome(avatar: Row, input: Plain): string {
  const { sim } = tryControl(avatar, input);
  const events = sim.events?.map(({ cells }) => cells) ?? [];
  return [...sim.rows(), ...events].map(({ steps }) => steps).join(";");
}
