// What moves a game of turns on. It has no tick: time jumps to the present when something happens,
// and the match says when it next has something to do by itself, which is a timer or a bot's move.

import type { Plain } from "../sim/define/layout.ts";
import { checkValues, reportMistake } from "../sim/define/mistakes.ts";
import type { Row } from "../sim/state/row.ts";
import type { Sim } from "../sim/state/sim.ts";
import { endCountdown } from "../sim/state/step.ts";
import type { Bots } from "./bots.ts";
import { nextTimerTick, runCommand, runTimer } from "./hooks.ts";

export class Turns {
  readonly #sim: Sim;
  readonly #bots: Bots;

  constructor(sim: Sim, bots: Bots) {
    this.#sim = sim;
    this.#bots = bots;
  }

  /** When a phase next ends, a timer runs out or a bot moves. */
  get dueTick(): number {
    const { $phase, $phaseEnd } = this.#sim.lifecycle;
    const planned = Array.from(this.#bots.plans.values(), ({ untilTick }) => untilTick);
    const inPlay = $phase === "playing" ? [nextTimerTick(this.#sim), ...planned] : [];
    return Math.min($phaseEnd || Infinity, ...inPlay);
  }

  /** Does one thing that is due: a timer comes first, and then the bot that has waited longest. */
  act(): void {
    const sim = this.#sim;
    endCountdown(sim);
    if (sim.lifecycle.$phase === "playing" && !runTimer(sim)) this.moveBot();
  }

  /** A game with no avatar that ticks all the same has its bots play in this way too. */
  moveBot(): void {
    const sim = this.#sim;
    const [first] = [...this.#bots.plans].sort(([, a], [, b]) => a.untilTick - b.untilTick);
    if (!first || first[1].untilTick > sim.tick) return;
    this.#bots.plans.delete(first[0]);
    const seat = sim.seat(first[0]);
    // It is asked again, since others may have moved while it seemed to think.
    if (seat && this.#bots.plays(seat)) this.#play(seat, this.#bots.think(seat).wish);
  }

  /** Gives each bot that has a move to make a time to make it. The others then cost no wake. */
  plan(): void {
    const { plans } = this.#bots;
    const { seats, ruleset } = this.#sim;
    for (const seat of seats) {
      const thought = this.#bots.plays(seat) ? this.#bots.think(seat) : undefined;
      if (!thought || !commandIn(thought.wish)) plans.delete(seat.id);
      else if (!plans.has(seat.id)) {
        const { untilTick } = thought;
        plans.set(seat.id, {
          untilTick,
          input: ruleset.restingInput,
          cells: ruleset.input.blank(),
        });
      }
    }
  }

  #play(seat: Row, wish: Plain): void {
    const sim = this.#sim;
    const [name, values] = commandIn(wish) ?? [];
    if (name === undefined) return;
    const layout = sim.ruleset.commands.get(name);
    if (layout) checkValues(sim, layout, Object(values));
    // Packed and unpacked, so that a bot can send nothing that a player could not.
    const refusal = layout
      ? runCommand(sim, seat, name, layout.unpack(layout.pack(Object(values))))
      : "There is no such command.";
    if (refusal) reportMistake(sim, { name: "bot" }, name, `was refused ("${refusal}")`);
  }
}

function commandIn(wish: Plain): [name: string, values: unknown] | undefined {
  return Object.entries(wish).find(([, values]) => values !== undefined);
}
