// waiting → countdown → playing → results → waiting. A game says when it is won; the rest is here.
// The step from countdown to playing is in sim/state/step.ts, so that clients predict it.

import type { Phase } from "../sim/define/types.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import { endCountdown } from "../sim/state/step.ts";
import type { Choices } from "./actions.ts";
import type { Bots } from "./bots.ts";
import type { Results } from "./result.ts";
import { hasBegun, type Seats } from "./seats.ts";

/** How long a public match waits for more humans before it starts with bots. */
const PUBLIC_BOTS_AFTER_MS = 10_000;
const PUBLIC_RESULTS_MS = 10_000;

const isAway = (seat: Row): boolean => seatFields(seat).away;

export class Phases {
  choices: Choices = { public: false };
  /** The host chose the waiting room, so being full starts no match until a seat has been free. */
  held = false;
  /** A hook that is still running has asked for the next round. */
  roundOver = false;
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
    const { ruleset } = this.#sim;
    if (humans >= ruleset.humans) return false;
    return !ruleset.match || ruleset.match.lateJoin || !hasBegun(this.#sim);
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
    const closed = hasBegun(this.#sim) && ruleset.match?.lateJoin === false;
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
    this.#clearWorld();
    this.#results.begin();
    this.held = false;
    this.#countDown(() => this.#seats.setBots(this.#botsToPlay(this.#seats.humans.length)));
  }

  endRound(): void {
    const { ruleset, lifecycle } = this.#sim;
    if (!ruleset.match) throw new Error("world.nextRound needs a game with `room.match`.");
    this.roundOver ||= lifecycle.$phase === "playing";
  }

  /** Begins the next round, if one is owed and the match has not finished meanwhile. */
  turnRound(): void {
    if (!this.roundOver) return;
    this.roundOver = false;
    const { lifecycle, world } = this.#sim;
    if (lifecycle.$phase !== "playing") return;
    this.#clearField();
    lifecycle.$rounds = world.round;
    this.#countDown();
  }

  finish(placeOf?: (seat: Row) => number, seats?: readonly Row[]): void {
    const { ruleset, lifecycle } = this.#sim;
    if (!ruleset.match || !hasBegun(this.#sim) || lifecycle.$phase === "results") return;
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
    // Among friends, in a game that lets the absent stay, a match can start without them.
    const mayStay = ruleset.away === "stay" && !this.choices.public && !humans.every(isAway);
    const present = entrants - (mayStay ? 0 : humans.filter(isAway).length);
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
        if (!enough && !hasBegun(sim)) this.wait();
        break;
      case "playing": {
        // Nobody should have to watch bots finish a match that they cannot get back into.
        const anyAlive = humans.some((seat) => ruleset.avatarless || sim.avatarOf(seat.id));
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
    if (!match || away !== "withdraw") return usual;
    const present = humans - this.#seats.humans.filter(isAway).length;
    const needed = Math.min(match.minPlayers - present, this.botsBeside(present), seats - humans);
    return present > 0 ? Math.max(usual, needed) : usual;
  }

  #countDown(beforeStart?: () => void): void {
    const sim = this.#sim;
    const { ruleset, lifecycle, world } = sim;
    const countdownMs = ruleset.match?.countdownMs ?? 0;
    // In a game that ticks, a countdown of no length still has to end.
    this.#enter("countdown", ruleset.turns ? countdownMs : Math.max(countdownMs, ruleset.tickMs));
    lifecycle.$startable = false;
    beforeStart?.();
    ruleset.game.start?.(world);
    if (ruleset.turns) endCountdown(sim);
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
    this.#clearField();
    sim.lifecycle.$rounds = 0;
    for (const seat of sim.seats) seatFields(seat).score = 0;
    this.#seats.departed.players.clear();
  }

  /** Removes the entities, and resets the game's globals. */
  #clearField(): void {
    const sim = this.#sim;
    const { entityKinds, globals } = sim.ruleset;
    for (const kind of entityKinds) for (const row of sim.table(kind).rows) sim.remove(row);
    for (const column of globals.columns) {
      if (!column.name.startsWith("$")) sim.globals.put(column, column.initial);
    }
    this.#bots.plans.clear();
    sim.forgetPositions();
  }
}
