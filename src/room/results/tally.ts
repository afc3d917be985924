// In an endless game, how much of each human's score the owner has been told of. Only what has been
// gained since is ever handed over, so the results add up however often a player leaves and returns.

import type { Match } from "../../match/match.ts";
import type { Row } from "../../sim/state/row.ts";
import { seatFields } from "../../sim/state/sim.ts";
import { type MatchStanding, standingOf } from "./result.ts";

export type SavedTally = readonly (readonly [seat: number, counted: number, told: boolean])[];

interface Sitting {
  /** The score that it began with, or that it had when it was last handed over. */
  counted: number;
  told: boolean;
}

export class Tally {
  readonly #match: Match;
  readonly #sittings = new Map<Row, Sitting>();
  /** By player, so that nobody is in one result twice. */
  readonly #owed = new Map<string | null, MatchStanding>();

  /** A seat that `saved` does not list has had nothing counted. */
  constructor(match: Match, saved: SavedTally = []) {
    this.#match = match;
    const known = new Map(saved.map(([seat, counted, told]) => [seat, { counted, told }]));
    for (const seat of this.#humans) {
      this.#sittings.set(seat, known.get(seat.id) ?? { counted: 0, told: false });
    }
  }

  /** Notes who has got up, and who has sat down. Call before a new seat can score. */
  review(): void {
    for (const [seat, sitting] of this.#sittings) {
      if (seat.exists) continue;
      this.#count(seat, sitting, true);
      this.#sittings.delete(seat);
    }
    for (const seat of this.#humans) {
      if (this.#sittings.has(seat)) continue;
      this.#sittings.set(seat, { counted: seatFields(seat).score, told: false });
    }
  }

  /** Counts those who still have their seats. Returns whether anything is owed. */
  countSeated(leaving: boolean): boolean {
    for (const [seat, sitting] of this.#sittings) this.#count(seat, sitting, leaving);
    return this.#owed.size > 0;
  }

  /** What has been counted since the last call, the best first. */
  take(): MatchStanding[] {
    const owed = [...this.#owed.values()].sort((a, b) => a.place - b.place);
    this.#owed.clear();
    return owed;
  }

  save(): SavedTally {
    return Array.from(this.#sittings, ([{ id }, { counted, told }]) => [id, counted, told]);
  }

  get #humans(): Row[] {
    return this.#match.sim.seats.filter((seat) => !seatFields(seat).bot);
  }

  /** One who leaves with no gain is told of all the same, but only once. */
  #count(seat: Row, sitting: Sitting, leaving: boolean): void {
    const { score } = seatFields(seat);
    if (score === sitting.counted && (sitting.told || !leaving)) return;
    const { sim, ruleset } = this.#match;
    const player = this.#match.playerOf(seat);
    const place = 1 + sim.seats.filter((other) => seatFields(other).score > score).length;
    const gained = score - sitting.counted + (this.#owed.get(player)?.score ?? 0);
    this.#owed.set(player, { ...standingOf(ruleset.seat, seat, player, place), score: gained });
    Object.assign(sitting, { counted: score, told: true });
  }
}
