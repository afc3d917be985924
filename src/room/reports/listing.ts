// What a public room tells its game's directory: on every change, and now and then to show that it lives.

import type { Match } from "../../match/match.ts";
import type { Listing } from "../../wire/api.ts";
import type { Members } from "../people/members.ts";

export const REPORT_MS = 60_000;
/** A game of turns is not woken to report. It does so with the first move in each such period. */
const TURNS_REPORT_MS = 3_600_000;

export interface Report {
  readonly game: string;
  /** Absent if the room is no longer to be listed under this game. */
  readonly listing: Listing | undefined;
  /** How many have come since the last report. Each uses up a seat that quick play has promised. */
  readonly arrivals: number;
  /** How often the room reports while nothing changes, if not every `REPORT_MS`. */
  readonly everyMs?: number;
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

  /** For a game of turns that has been put away, and would otherwise report again at every move. */
  resume(match: Match, members: Members, activeAt: number): void {
    const listing = shown(match, members);
    // Its sockets may have died with it, and then the directory has yet to hear.
    if (!listing) return;
    this.#last = JSON.stringify([this.#game, listing]);
    this.#dueAt = nextReportAt(match, activeAt);
  }

  /** Says nothing if the directory knows it all already. */
  update(match: Match, members: Members, now: number): void {
    const game = match.ruleset.game.id;
    if (game !== this.#game) this.#send({ game: this.#game, listing: undefined, arrivals: 0 });
    const listing = shown(match, members);
    const text = JSON.stringify([game, listing]);
    if (text === this.#last && this.#arrivals === 0 && (!listing || now < this.#dueAt)) return;
    const pace = match.ruleset.turns && { everyMs: TURNS_REPORT_MS };
    this.#send({ game, listing, arrivals: this.#arrivals, ...pace });
    this.#game = game;
    this.#arrivals = 0;
    this.#last = text;
    this.#dueAt = nextReportAt(match, now);
  }
}

/** A room whose players have all gone is not listed. */
function shown(match: Match, members: Members): Listing | undefined {
  const deserted = members.all.every((member) => member.watching || member.droppedAt !== null);
  return deserted ? undefined : listingOf(match, members);
}

function nextReportAt({ ruleset }: Match, at: number): number {
  return ruleset.turns ? (Math.floor(at / TURNS_REPORT_MS) + 1) * TURNS_REPORT_MS : at + REPORT_MS;
}
