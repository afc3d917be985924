// waiting → countdown → playing → results → waiting. A game says when it is won; the rest is here.
// The step from countdown to playing is in sim/state/step.ts, so that clients predict it.

import type { Phase } from "../sim/define/types.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import type { Choices } from "./actions.ts";
import type { Bots } from "./bots.ts";
import type { Results } from "./result.ts";
import type { Seats } from "./seats.ts";

/** How long a public match waits for more humans before it starts with bots. */
const PUBLIC_BOTS_AFTER_MS = 10_000;
const PUBLIC_RESULTS_MS = 10_000;

const isAway = (seat: Row): boolean => seatFields(seat).away;

export class Phases {
  choices: Choices = { public: false };
  /** The host chose the waiting room, so being full starts no match until a seat has been free. */
  held = false;
  readonly #sim: Sim;
  readonly #seats: Seats;
  readonly #bots: Bots;
  readonly #results: Results;

  constructor(sim: Sim, seats: Seats, bots: Bots, results: Results) {
    this.#sim = sim;
    this.#seats = seats;
    this.#bots = bots;
    this.#results = results;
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
    return lifecycle.$phase === "waiting" ? 0 : this.#botsToPlay(humans);
  }

  /** An endless game has no waiting room, and goes straight into play. */
  open(): void {
    const { ruleset, world } = this.#sim;
    if (ruleset.match) return;
    this.#results.begin();
    this.#enter("playing");
    ruleset.game.start?.(world);
  }

  start(): void {
    const { ruleset, lifecycle, world } = this.#sim;
    this.#clearWorld();
    this.#results.begin();
    this.held = false;
    // A countdown of no length still has to end.
    this.#enter("countdown", Math.max(ruleset.match?.countdownMs ?? 0, ruleset.tickMs));
    lifecycle.$startable = false;
    this.#seats.setBots(this.#botsToPlay(this.#seats.humans.length));
    ruleset.game.start?.(world);
  }

  finish(placeOf?: (seat: Row) => number, seats?: readonly Row[]): void {
    const { ruleset, lifecycle } = this.#sim;
    if (!ruleset.match || lifecycle.$phase !== "playing") return;
    this.#results.decide(placeOf, seats);
    this.#enter("results");
  }

  wait(): void {
    this.#enter("waiting");
    this.#seats.setBots(0);
    this.#clearWorld();
  }

  /**
   * Moves on if it is time to, and notes whether the host may start. Returns a reason if it gives up.
   * `queued` people are waiting for a seat, which the next match will give them if it has one.
   */
  review(queued: number): string | undefined {
    const sim = this.#sim;
    const { lifecycle, ruleset, tick } = sim;
    const settings = ruleset.match;
    if (!settings) return undefined;
    const { humans } = this.#seats;
    const entrants = Math.min(humans.length + queued, Math.max(humans.length, ruleset.humans));
    const present = entrants - humans.filter(isAway).length;
    // One who is away takes no bot's place in this count, or they would hold up everyone else.
    const enough = present > 0 && present + this.botsBeside(present) >= settings.minPlayers;
    const due = lifecycle.$phaseEnd !== 0 && tick >= lifecycle.$phaseEnd;
    const endIn = (ms: number): void => {
      lifecycle.$phaseEnd ||= tick + ruleset.ticks(ms);
    };

    switch (lifecycle.$phase) {
      case "waiting":
        lifecycle.$startable = enough;
        if (!this.choices.public) {
          const full = humans.length >= ruleset.humans;
          const ready = enough && present + this.botsBeside(entrants) >= settings.minPlayers;
          if (!full) this.held = false;
          else if (ready && !this.held) this.start();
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

  /** Where those who are away leave the field, bots stay to make up a match's minimum. */
  #botsToPlay(humans: number): number {
    const { match, away, seats } = this.#sim.ruleset;
    const usual = this.botsBeside(humans);
    if (!match || away === "bot") return usual;
    const present = humans - this.#seats.humans.filter(isAway).length;
    const needed = Math.min(match.minPlayers - present, this.botsBeside(present), seats - humans);
    return present > 0 ? Math.max(usual, needed) : usual;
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
    this.#seats.departed.players.clear();
    this.#bots.plans.clear();
    sim.forgetPositions();
  }
}
