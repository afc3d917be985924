import type { Steering } from "../replication/input-queue.ts";
import type { Plain } from "../sim/define/layout.ts";
import type { Ruleset } from "../sim/define/ruleset.ts";
import type { Phase } from "../sim/define/types.ts";
import { rehearseMoves } from "../sim/dev/rehearsal.ts";
import type { Random } from "../sim/maths/random.ts";
import { resolveContacts } from "../sim/state/contacts.ts";
import type { Row } from "../sim/state/row.ts";
import { Sim } from "../sim/state/sim.ts";
import { control, move } from "../sim/state/step.ts";
import { Bots, botName } from "./bots.ts";
import { Rewind } from "./rewind.ts";

/** The engine's share of a seat's fields. */
export interface SeatFields {
  name: string;
  score: number;
  bot: boolean;
  host: boolean;
  away: boolean;
}

export function fieldsOf(seat: Row): SeatFields {
  return seat.handle as unknown as SeatFields;
}

/** The authoritative game: seats, phases and ticks. It knows nothing of sockets or of real time. */
export class Match {
  readonly sim: Sim;
  readonly bots: Bots;
  readonly #rewind: Rewind;
  #steering: ReadonlyMap<number, Steering> = new Map();
  /** In the order that they sat down. Found on first use, since a checkpoint may have seated them. */
  #botSeats: Row[] | undefined;

  /** Makes an empty world; `open` it, or fill it from a checkpoint. */
  constructor(
    readonly ruleset: Ruleset,
    random: Random,
  ) {
    this.sim = new Sim(ruleset, {
      random,
      asSeenBy: (seatId, row) =>
        this.#rewind.place(row, this.#steering.get(seatId)?.rewindTicks ?? 0),
      finish: () => {
        if (ruleset.match && this.phase === "playing") this.enter("results");
      },
    });
    this.bots = new Bots(this.sim);
    this.#rewind = new Rewind(this.sim);
  }

  get phase(): Phase {
    return this.sim.lifecycle.$phase;
  }

  /** An endless game goes straight into play. */
  open(): void {
    if (this.ruleset.match) return;
    this.enter("playing");
    this.furnish();
  }

  enter(phase: Phase, forMs = 0): void {
    const { lifecycle, tick } = this.sim;
    lifecycle.$phase = phase;
    lifecycle.$phaseStart = tick;
    lifecycle.$phaseEnd = forMs > 0 ? tick + this.ruleset.ticks(forMs) : 0;
  }

  /** Leaves only the seats, with their picks but no scores. */
  clear(): void {
    const { sim, ruleset } = this;
    for (const kind of ruleset.entityKinds) for (const row of sim.table(kind).rows) sim.remove(row);
    for (const column of ruleset.globals.columns) {
      if (!column.name.startsWith("$")) sim.globals.put(column, column.initial);
    }
    for (const seat of sim.seats) fieldsOf(seat).score = 0;
    this.bots.plans.clear();
  }

  furnish(): void {
    this.ruleset.game.start?.(this.sim.world);
  }

  seat(name: string, bot = false): Row {
    const { sim, ruleset } = this;
    const seat = sim.add(ruleset.seat, ruleset.seat.pack({ name, bot }));
    sim.lifecycle.$seated++;
    try {
      ruleset.game.join?.(seat.handle as never, sim.world);
    } catch (error) {
      // The caller never gets this seat, so nothing would ever free it.
      sim.remove(seat);
      sim.lifecycle.$seated--;
      throw error;
    }
    if (bot) this.#botSeats?.push(seat);
    return seat;
  }

  unseat(seat: Row): void {
    const { sim, ruleset } = this;
    sim.remove(seat);
    sim.lifecycle.$seated--;
    if (this.#botSeats?.at(-1) === seat) this.#botSeats.pop();
    else if (fieldsOf(seat).bot) this.#botSeats = undefined;
    try {
      ruleset.game.leave?.(seat.handle as never, sim.world);
    } finally {
      this.#withdraw(seat);
      this.bots.plans.delete(seat.id);
    }
  }

  /** Seats or unseats bots until there are `wanted`. The last to come is the first to go. */
  setBots(wanted: number): void {
    this.#botSeats ??= this.sim.seats.filter((seat) => fieldsOf(seat).bot);
    const bots = this.#botSeats;
    while (bots.length > wanted) this.unseat(bots[bots.length - 1]);
    while (bots.length < wanted) this.seat(botName(bots.length), true);
  }

  command(seat: Row, name: string, values: Plain): void {
    const commands: Partial<Record<string, (...args: never[]) => void>> =
      this.ruleset.game.commands ?? {};
    commands[name]?.(seat.handle as never, values as never, this.sim.world as never);
  }

  /** Runs one tick. `steering` is by seat id; a human's seat that is missing from it is at rest. */
  step(steering: ReadonlyMap<number, Steering>): void {
    const { sim, ruleset } = this;
    this.#steering = steering;
    if (ruleset.onMistake) rehearseMoves(sim);
    move(sim);
    resolveContacts(sim);
    for (const seat of sim.seats) {
      const avatar = seat.partner;
      if (avatar) control(sim, avatar, this.#inputFor(seat, avatar));
    }
    if (this.phase === "playing") ruleset.game.rules?.(sim.world);
    if (this.phase === "playing" || this.phase === "countdown") this.#spawn();
    this.#rewind.record();
    sim.refreshPositions();
  }

  #inputFor(seat: Row, avatar: Row): Plain {
    const { bot, away } = fieldsOf(seat);
    if (this.phase === "playing" && (bot || (away && this.ruleset.away === "bot"))) {
      return this.bots.inputFor(avatar);
    }
    return this.#steering.get(seat.id)?.input ?? this.ruleset.restingInput;
  }

  #spawn(): void {
    const { sim, ruleset } = this;
    for (const seat of sim.seats) {
      if (ruleset.away === "withdraw" && fieldsOf(seat).away) {
        this.#withdraw(seat);
      } else if (!seat.partner) {
        const values = ruleset.game.spawn(seat.handle as never, sim.world);
        if (values) sim.world.add(ruleset.avatar.name, values, seat.handle as never);
      }
    }
  }

  #withdraw(seat: Row): void {
    const avatar = this.sim.avatarOf(seat.id);
    if (avatar) this.sim.remove(avatar);
  }
}
