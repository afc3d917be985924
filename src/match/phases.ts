// waiting → countdown → playing → results → waiting. A game says when it is won; the rest is here.
// The step from countdown to playing is in sim/step.ts, where clients foresee it.

import type { RoomOptions } from "../room/options.ts";
import type { Row } from "../sim/state/row.ts";
import { fieldsOf, type Match } from "./match.ts";

const PUBLIC_BOTS_AFTER_MS = 10_000;
const PUBLIC_RESULTS_MS = 10_000;

export class Flow {
  readonly #match: Match;

  constructor(
    match: Match,
    public options: RoomOptions,
  ) {
    this.#match = match;
  }

  /** How many bots join a lone human. */
  get bots(): number {
    const { ruleset } = this.#match;
    return ruleset.game.bot ? Math.min(this.options.bots ?? ruleset.bots, ruleset.seats - 1) : 0;
  }

  /** Whether a human may sit down now, given how many already have. */
  admits(humans: number): boolean {
    const { ruleset, phase } = this.#match;
    if (humans >= ruleset.humans) return false;
    return !ruleset.match || ruleset.match.lateJoin || phase === "waiting" || phase === "countdown";
  }

  /** Makes the bots fit that many humans: each one after the first replaces a bot. */
  fitBots(humans: number): void {
    const { ruleset, phase } = this.#match;
    const closed = ruleset.match && !ruleset.match.lateJoin && phase === "playing";
    if (closed || phase === "results") return;
    this.#match.setBots(phase === "waiting" ? 0 : this.#botsFor(humans));
  }

  /** Call after every tick with the humans' seats. Returns a reason if the room is called off. */
  update(humans: readonly Row[]): string | undefined {
    const match = this.#match;
    const { lifecycle, tick } = match.sim;
    const settings = match.ruleset.match;
    if (!settings) return undefined;
    const present = humans.filter((seat) => !fieldsOf(seat).away);
    const enough =
      present.length > 0 && present.length + this.#botsFor(humans.length) >= settings.minPlayers;
    const due = lifecycle.$phaseEnd !== 0 && tick >= lifecycle.$phaseEnd;
    const endIn = (ms: number): void => {
      lifecycle.$phaseEnd ||= tick + match.ruleset.ticks(ms);
    };

    switch (match.phase) {
      case "waiting":
        lifecycle.$startable = enough;
        if (!this.options.public) {
          if (enough && humans.length >= match.ruleset.humans) this.start(humans.length);
        } else if (present.length >= settings.minPlayers || (due && enough)) {
          this.start(humans.length);
        } else if (present.length === 0) {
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
        const anyAlive = humans.some((seat) => match.sim.avatarOf(seat.id));
        lifecycle.$startable = enough && !anyAlive && !settings.lateJoin;
        break;
      }
      case "results":
        lifecycle.$startable = enough;
        if (due) this.wait();
        else if (this.options.public) endIn(PUBLIC_RESULTS_MS);
    }
    return undefined;
  }

  start(humans: number): void {
    const match = this.#match;
    match.clear();
    // A countdown of no length still has to end.
    match.enter("countdown", Math.max(match.ruleset.match?.countdownMs ?? 0, match.ruleset.tickMs));
    match.sim.lifecycle.$startable = false;
    this.fitBots(humans);
    match.furnish();
  }

  wait(): void {
    this.#match.enter("waiting");
    this.#match.setBots(0);
    this.#match.clear();
  }

  #botsFor(humans: number): number {
    return Math.max(0, this.bots + 1 - Math.max(1, humans));
  }
}
