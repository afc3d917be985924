// What a public room tells its game's directory: on every change, and now and then to show that it lives.

import type { Match } from "../../match/match.ts";
import type { Listing } from "../../wire/api.ts";
import type { Members } from "../people/members.ts";

export const REPORT_MS = 60_000;

export interface Report {
  readonly game: string;
  /** Absent if the room is no longer to be listed under this game. */
  readonly listing: Listing | undefined;
  /** How many have come since the last report. Each uses up a seat that quick play has promised. */
  readonly arrivals: number;
}

export function listingOf({ ruleset, phase, seating }: Match, members: Members): Listing {
  const playing = members.all.filter((member) => !member.watching).length;
  return {
    level: ruleset.levelId,
    phase,
    players: Math.min(playing, ruleset.humans),
    seats: ruleset.humans,
    open: seating.admits(playing),
  };
}

export class Reporter {
  readonly #send: (report: Report) => void;
  #game: string;
  #arrivals = 0;
  #last: string | undefined;
  #dueAt = 0;

  constructor(game: string, send: (report: Report) => void) {
    this.#game = game;
    this.#send = send;
  }

  noteArrival(): void {
    this.#arrivals++;
  }

  /** Says nothing if the directory knows it all already. */
  update(match: Match, members: Members, now: number): void {
    const game = match.ruleset.game.id;
    if (game !== this.#game) this.#send({ game: this.#game, listing: undefined, arrivals: 0 });
    const deserted = members.all.every((member) => member.watching || member.droppedAt !== null);
    const listing = deserted ? undefined : listingOf(match, members);
    const text = JSON.stringify([game, listing]);
    if (text === this.#last && this.#arrivals === 0 && (deserted || now < this.#dueAt)) return;
    this.#send({ game, listing, arrivals: this.#arrivals });
    this.#game = game;
    this.#arrivals = 0;
    this.#last = text;
    this.#dueAt = now + REPORT_MS;
  }
}
