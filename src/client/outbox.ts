import type { Cells, Layout, Plain } from "../sim/define/layout.ts";
import type { Row } from "../sim/state/row.ts";
import { Sim } from "../sim/state/sim.ts";
import { control } from "../sim/state/step.ts";
import { appliesAt } from "../wire/input.ts";
import { KEEP_ALIVE_MS } from "../wire/messages.ts";

/** Incoming messages set the owner's bill, so aim and sticks go out at most this often. */
const THIN_MS = 100;
/** The first few heartbeats come quickly, to set the clock. */
const EARLY_HEARTBEATS = 6;
const EARLY_HEARTBEAT_MS = 120;

export interface SentInput {
  readonly tick: number;
  readonly sentAt: number;
  readonly cells: Cells;
  readonly input: Plain;
}

/** Decides when an input goes out, and remembers it until the room has applied it. */
export class Outbox {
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
   * Returns the message to send now, if any. Only what is returned is ever predicted, so the client
   * applies exactly what the room will. `avatarAt` is asked only when aim or a stick has moved.
   */
  offer(
    wanted: Cells,
    present: number,
    now: number,
    avatarAt: (tick: number) => Row | undefined,
  ): SentInput | undefined {
    const last = this.#last;
    const changed = this.#layout.columns.filter(
      ({ index }) => wanted.steps[index] !== last.cells.steps[index],
    );
    const pressed = changed.some((column) => !column.smooth);
    const tick = Math.max(Math.floor(present), last.tick + 1);
    const quietMs = now - last.sentAt;
    const heartbeatMs = this.#count < EARLY_HEARTBEATS ? EARLY_HEARTBEAT_MS : KEEP_ALIVE_MS;
    const due = pressed || quietMs >= heartbeatMs;
    if (!due && (changed.length === 0 || quietMs < THIN_MS)) return undefined;
    const input = this.#layout.unpack(wanted);
    if (!due && !matters(avatarAt(tick - 1), last.input, input)) return undefined;
    this.#last = { tick, sentAt: now, cells: wanted, input };
    this.#unacknowledged.push(this.#last);
    this.#count++;
    return this.#last;
  }

  /** Returns the last of the `count` inputs that the room has applied. */
  acknowledge(count: number): SentInput | undefined {
    const last = this.#unacknowledged.splice(0, count).at(-1);
    if (last) this.#acknowledged = last.input;
    return last;
  }

  /** What the room will hold at `tick`, given that it has run up to `confirmedTick`. */
  inputAt(tick: number, confirmedTick: number): Plain {
    let input = this.#acknowledged;
    let free = confirmedTick + 1;
    for (const sent of this.#unacknowledged) {
      free = appliesAt(sent.tick, free) + 1;
      if (free > tick + 1) break;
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

function outcome(avatar: Row, input: Plain): string {
  const { ruleset, globals, tick } = avatar.sim;
  const trial = new Sim(ruleset);
  trial.tick = tick + 1;
  trial.events = [];
  for (const row of [globals, avatar.sim.get(avatar.owner)])
    if (row) trial.insert(row.copyInto(trial));
  control(trial, trial.insert(avatar.copyInto(trial)), input);
  const rows = [...trial.rows()];
  return [...rows, ...trial.events.map(({ cells }) => cells)].map(({ steps }) => steps).join(";");
}
