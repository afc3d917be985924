import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import { type Bots, botName } from "./bots.ts";

/** Sits players down and gets them up, calling the game's `join` and `leave`. */
export class Seats {
  readonly #sim: Sim;
  readonly #bots: Bots;
  /** In the order that they sat down. Found on first use, since a checkpoint may have seated them. */
  #knownBots: Row[] | undefined;

  constructor(sim: Sim, bots: Bots) {
    this.#sim = sim;
    this.#bots = bots;
  }

  /** Whether or not they are away. */
  get humans(): Row[] {
    return this.#sim.seats.filter((seat) => !seatFields(seat).bot);
  }

  add(name: string, bot = false): Row {
    const sim = this.#sim;
    const { ruleset } = sim;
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
    if (bot) this.#knownBots?.push(seat);
    return seat;
  }

  remove(seat: Row): void {
    const sim = this.#sim;
    sim.remove(seat);
    sim.lifecycle.$seated--;
    if (this.#knownBots?.at(-1) === seat) this.#knownBots.pop();
    else if (seatFields(seat).bot) this.#knownBots = undefined;
    try {
      sim.ruleset.game.leave?.(seat.handle as never, sim.world);
    } finally {
      this.#removeAvatar(seat);
      this.#bots.plans.delete(seat.id);
    }
  }

  /** The last bot to come is the first to go. */
  setBots(count: number): void {
    this.#knownBots ??= this.#sim.seats.filter((seat) => seatFields(seat).bot);
    const bots = this.#knownBots;
    while (bots.length > count) this.remove(bots[bots.length - 1]);
    while (bots.length < count) this.add(botName(bots.length), true);
  }

  /** Asks the game for an avatar for each seat that has none, and withdraws those of the absent. */
  spawn(): void {
    const sim = this.#sim;
    const { ruleset } = sim;
    for (const seat of sim.seats) {
      if (ruleset.away === "withdraw" && seatFields(seat).away) {
        this.#removeAvatar(seat);
      } else if (!seat.partner) {
        const values = ruleset.game.spawn(seat.handle as never, sim.world);
        if (values) sim.world.add(ruleset.avatar.name, values, seat.handle as never);
      }
    }
  }

  #removeAvatar(seat: Row): void {
    const avatar = this.#sim.avatarOf(seat.id);
    if (avatar) this.#sim.remove(avatar);
  }
}
