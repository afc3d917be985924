// waiting → countdown → playing → results → waiting. A game says when it is won; the rest is here.
// The step from countdown to playing is in sim/state/step.ts, so that clients predict it.

import type { Phase } from "../sim/define/types.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import type { Choices } from "./actions.ts";
import type { Bots } from "./bots.ts";
import type { Seats } from "./seats.ts";

/** How long a public match waits for more humans before it starts with bots. */
const PUBLIC_BOTS_AFTER_MS = 10_000;
const PUBLIC_RESULTS_MS = 10_000;

export class Phases {
  choices: Choices = { public: false };
  readonly #sim: Sim;
  readonly #seats: Seats;
  readonly #bots: Bots;

  constructor(sim: Sim, seats: Seats, bots: Bots) {
    this.#sim = sim;
    this.#seats = seats;
    this.#bots = bots;
  }

  /** Whether a human may sit down now, given how many already have. */
  admits(humans: number): boolean {
    const { ruleset, lifecycle } = this.#sim;
    if (humans >= ruleset.humans) return false;
    const begun = lifecycle.$phase === "playing" || lifecycle.$phase === "results";
    return !ruleset.match || ruleset.match.lateJoin || !begun;
  }

  /** How many bots play beside that many humans. Each human after the first replaces one. */
  botsBeside(humans: number): number {
    const { game, bots, seats } = this.#sim.ruleset;
    const most = game.bot ? Math.min(this.choices.bots ?? bots, seats - 1) : 0;
    return Math.max(0, most + 1 - Math.max(1, humans));
  }

  /** How many bots should be seated now, or nothing in a phase when they may not come and go. */
  botsWanted(humans: number): number | undefined {
    const { ruleset, lifecycle } = this.#sim;
    const closed = lifecycle.$phase === "playing" && ruleset.match?.lateJoin === false;
    if (closed || lifecycle.$phase === "results") return undefined;
    return lifecycle.$phase === "waiting" ? 0 : this.botsBeside(humans);
  }

  /** An endless game has no waiting room, and goes straight into play. */
  open(): void {
    const { ruleset, world } = this.#sim;
    if (ruleset.match) return;
    this.#enter("playing");
    ruleset.game.start?.(world);
  }

  start(): void {
    const { ruleset, lifecycle, world } = this.#sim;
    this.#clearWorld();
    // A countdown of no length still has to end.
    this.#enter("countdown", Math.max(ruleset.match?.countdownMs ?? 0, ruleset.tickMs));
    lifecycle.$startable = false;
    this.#seats.setBots(this.botsBeside(this.#seats.humans.length));
    ruleset.game.start?.(world);
  }

  finish(): void {
    const { ruleset, lifecycle } = this.#sim;
    if (ruleset.match && lifecycle.$phase === "playing") this.#enter("results");
  }

  wait(): void {
    this.#enter("waiting");
    this.#seats.setBots(0);
    this.#clearWorld();
  }

  /** Moves on if it is time to, and notes whether the host may start. Returns a reason if it gives up. */
  review(): string | undefined {
    const sim = this.#sim;
    const { lifecycle, ruleset, tick } = sim;
    const settings = ruleset.match;
    if (!settings) return undefined;
    const { humans } = this.#seats;
    const present = humans.filter((seat) => !seatFields(seat).away).length;
    const enough = present > 0 && present + this.botsBeside(humans.length) >= settings.minPlayers;
    const due = lifecycle.$phaseEnd !== 0 && tick >= lifecycle.$phaseEnd;
    const endIn = (ms: number): void => {
      lifecycle.$phaseEnd ||= tick + ruleset.ticks(ms);
    };

    switch (lifecycle.$phase) {
      case "waiting":
        lifecycle.$startable = enough;
        if (!this.choices.public) {
          if (enough && humans.length >= ruleset.humans) this.start();
        } else if (present >= settings.minPlayers || (due && enough)) {
          this.start();
        } else if (present === 0) {
          lifecycle.$phaseEnd = 0;
        } else if (due) {
          lifecycle.$phaseEnd = 0;
          const seconds = settings.longestWaitMs / 1000;
          return `Fewer than ${settings.minPlayers} players came within ${seconds} s.`;
        } else {
          endIn(enough ? PUBLIC_BOTS_AFTER_MS : settings.longestWaitMs);
        }
        break;
      case "countdown":
        lifecycle.$startable = false;
        if (!enough) this.wait();
        break;
      case "playing": {
        // Nobody should have to watch bots finish a match that they cannot get back into.
        const anyAlive = humans.some((seat) => sim.avatarOf(seat.id));
        lifecycle.$startable = enough && !anyAlive && !settings.lateJoin;
        break;
      }
      case "results":
        lifecycle.$startable = enough;
        if (due) this.wait();
        else if (this.choices.public) endIn(PUBLIC_RESULTS_MS);
    }
    return undefined;
  }

  #enter(phase: Phase, forMs = 0): void {
    const { lifecycle, ruleset, tick } = this.#sim;
    lifecycle.$phase = phase;
    lifecycle.$phaseStart = tick;
    lifecycle.$phaseEnd = forMs > 0 ? tick + ruleset.ticks(forMs) : 0;
  }

  /** Leaves only the seats, with what their players have picked but no scores. */
  #clearWorld(): void {
    const sim = this.#sim;
    const { entityKinds, globals } = sim.ruleset;
    for (const kind of entityKinds) for (const row of sim.table(kind).rows) sim.remove(row);
    for (const column of globals.columns) {
      if (!column.name.startsWith("$")) sim.globals.put(column, column.initial);
    }
    for (const seat of sim.seats) seatFields(seat).score = 0;
    this.#bots.plans.clear();
    sim.forgetPositions();
  }
}
