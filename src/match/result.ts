// How a match ended. It is copied out of the world once, at the finish, so that nobody's coming or
// going can alter it, and it holds only what every viewer may be told.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import * as v from "valibot";
import type { Cells } from "../sim/define/cells.ts";
import { get, type Layout, put } from "../sim/define/layout.ts";
import { reportMistake } from "../sim/define/mistakes.ts";
import type { Row } from "../sim/state/row.ts";
import { type Sim, seatFields } from "../sim/state/sim.ts";
import { readTable, savedTable, writeTable } from "./saved-table.ts";
import type { Seats } from "./seats.ts";

export interface Standing {
  /** The id that the seat had. */
  readonly seat: number;
  /** Who held it. Null for a bot. */
  readonly player: string | null;
  /** From 1. Ties and team-mates share one. */
  readonly place: number;
  readonly cells: Cells;
  /** Only in a game where everyone is told of every avatar. */
  readonly avatar: { readonly id: number; readonly cells: Cells } | undefined;
}

export interface Result {
  /** The match's. No other match, in any room, has it. */
  readonly id: string;
  readonly placedBy: "rules" | "score";
  readonly globals: Cells;
  /** The best first. */
  readonly standings: readonly Standing[];
}

export const savedResult = v.object({
  id: v.string(),
  placedBy: v.picklist(["rules", "score"]),
  globals: savedTable,
  /** Each line is headed by a seat's id and its place. */
  seats: savedTable,
  /** One for each of those lines. */
  players: v.array(v.nullable(v.string())),
  /** Each line is headed by an avatar's id and its seat's. */
  avatars: savedTable,
});

export type SavedResult = v.InferOutput<typeof savedResult>;

const MAX_PLACE = 0xffff;

/** What the rules said as they finished. */
interface Verdict {
  readonly seats: readonly Row[];
  /** One for each seat, if they gave any. */
  readonly places: readonly number[] | undefined;
}

export class Results {
  /** Of the match in play, or else of the last. Empty before the first. */
  matchId = "";
  readonly #sim: Sim;
  readonly #seats: Seats;
  #verdict: Verdict | undefined;
  #latest: Result | undefined;
  /** A result never changes, so it is encoded for the checkpoint only once. */
  #saved: SavedResult | undefined;

  constructor(sim: Sim, seats: Seats) {
    this.#sim = sim;
    this.#seats = seats;
  }

  /** That of the last match to finish, even once the next has begun. */
  get latest(): Result | undefined {
    this.fix();
    return this.#latest;
  }

  /** Names a new match. The id is a hash, because it is public and the random state is secret. */
  begin(): void {
    const recipe = `edgecade match ${this.matchId} ${this.#sim.random.state}`;
    this.matchId = bytesToHex(sha256(utf8ToBytes(recipe))).slice(0, 24);
  }

  decide(placeOf?: (seat: Row) => number, listed: readonly Row[] = this.#sim.seats): void {
    const seats = [...new Set(listed)];
    this.#verdict = { seats, places: placeOf && seats.map((seat) => this.#checked(placeOf(seat))) };
  }

  /**
   * Makes the result, if one is owed. Call before anything more is done to the match. `decide` does
   * not, because the hook that finishes a match may go on to award its last points.
   */
  fix(): void {
    if (!this.#verdict) return;
    const { seats, places } = this.#verdict;
    const { ruleset, globals } = this.#sim;
    const avatarsArePublic = !ruleset.interest && !ruleset.avatar.rules.visible;
    const scores = seats.map((seat) => seatFields(seat).score);
    const given = places ?? placesByScore(scores);
    const order = [...seats.keys()].sort((a, b) => given[a] - given[b] || scores[b] - scores[a]);
    const standings = order.map((i): Standing => {
      const seat = seats[i];
      const avatar = avatarsArePublic ? seat.partner : undefined;
      return {
        seat: seat.id,
        player: this.#seats.playerOf(seat),
        place: given[i],
        cells: sharedPart(ruleset.seat, seat),
        avatar: avatar && { id: avatar.id, cells: sharedPart(ruleset.avatar, avatar) },
      };
    });
    this.#verdict = this.#saved = undefined;
    this.#latest = {
      id: this.matchId,
      placedBy: places ? "rules" : "score",
      globals: sharedPart(ruleset.globals, globals),
      standings,
    };
  }

  save(): SavedResult | undefined {
    if (!this.latest) return undefined;
    const { ruleset } = this.#sim;
    const { standings, globals, ...rest } = this.latest;
    this.#saved ??= {
      ...rest,
      globals: writeTable(ruleset.globals, [[0, 0, globals]]),
      seats: writeTable(
        ruleset.seat,
        standings.map(({ seat, place, cells }) => [seat, place, cells]),
      ),
      players: standings.map(({ player }) => player),
      avatars: writeTable(
        ruleset.avatar,
        standings.flatMap(({ seat, avatar }) => (avatar ? [[avatar.id, seat, avatar.cells]] : [])),
      ),
    };
    return this.#saved;
  }

  /** Call once the world and its seats are loaded. */
  load(matchId: string, saved: SavedResult | undefined): void {
    const { ruleset, lifecycle } = this.#sim;
    this.matchId = matchId;
    // A checkpoint of version 1 has neither an id nor a result, so both are made from what it has.
    if (!matchId && lifecycle.$phase !== "waiting") this.begin();
    if (!saved && lifecycle.$phase === "results") this.decide();
    if (!saved) return;
    const avatars = new Map<number, Standing["avatar"]>();
    for (const [id, seat, cells] of readTable(ruleset.avatar, saved.avatars)) {
      avatars.set(seat, { id, cells });
    }
    const [globals] = readTable(ruleset.globals, saved.globals);
    this.#latest = {
      id: saved.id,
      placedBy: saved.placedBy,
      globals: globals?.[2] ?? ruleset.globals.blank(),
      standings: Array.from(readTable(ruleset.seat, saved.seats), ([seat, place, cells], i) => ({
        seat,
        player: saved.players[i] ?? null,
        place,
        cells,
        avatar: avatars.get(seat),
      })),
    };
  }

  /** A seat with no proper place comes last, so that a slip in the rules never makes a winner. */
  #checked(place: number): number {
    if (Number.isInteger(place) && place >= 1 && place <= MAX_PLACE) return place;
    const problem = `was given ${place} by finish, not a whole number from 1 to ${MAX_PLACE}`;
    reportMistake(this.#sim, this.#sim.ruleset.seat, "place", problem);
    return MAX_PLACE;
  }
}

/** One more than the number of higher scores: 1, 1, 3. */
function placesByScore(scores: readonly number[]): number[] {
  const places = new Map<number, number>();
  for (const [i, score] of [...scores].sort((a, b) => b - a).entries()) {
    if (!places.has(score)) places.set(score, i + 1);
  }
  return scores.map((score) => places.get(score) ?? MAX_PLACE);
}

function sharedPart(layout: Layout, from: Cells): Cells {
  const cells = layout.blank();
  for (const column of layout.shared) put(cells, column, get(from, column));
  return cells;
}
