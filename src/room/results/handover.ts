import { randomToken } from "../../base/token.ts";
import type { Match } from "../../match/match.ts";
import type { Cells } from "../../sim/define/cells.ts";
import type { RoomOptions } from "../options.ts";
import type { Platform } from "../platform.ts";
import type { Recording } from "../replays/recording.ts";
import { type MatchResult, type MatchStanding, sharedValues, standingOf } from "./result.ts";
import { type SavedTally, Tally } from "./tally.ts";

interface Surroundings {
  readonly platform: Platform;
  readonly options: RoomOptions;
  readonly recording: Recording | undefined;
}

/** Queues a room's results for the owner's `onFinish`. A room has one only if there is such a hook. */
export class Handover {
  /** Rises when there is something to queue that would not otherwise bring a save about. */
  revision = 0;
  readonly #room: Surroundings;
  #match: Match;
  /** Only in an endless game. */
  #tally: Tally | undefined;
  #queuedId: string | undefined;

  constructor(room: Surroundings, match: Match, saved: SavedTally | undefined) {
    this.#room = room;
    this.#match = match;
    this.#tally = tallyFor(match, saved);
    // A result that is in a checkpoint was queued with it.
    this.#queuedId = match.result?.id;
  }

  /** Call after seating people, and before a match can be followed by the next. */
  review(): void {
    const { result, ruleset } = this.#match;
    this.#tally?.review();
    if (!result || result.id === this.#queuedId) return;
    this.#queuedId = result.id;
    const standings = result.standings.map(({ cells, player, place }) =>
      standingOf(ruleset.seat, cells, player, place),
    );
    this.#queue(result.id, result.globals, standings, this.#room.recording?.linkFor(result));
  }

  /** Call when play has stopped: nothing may wake the room again to free the seats. Returns whether any has scored. */
  countSeated(): boolean {
    const owed = this.#tally?.countSeated(false) ?? false;
    if (owed) this.revision++;
    return owed;
  }

  /** Queues all that is owed, and returns what the checkpoint must keep. */
  save(): SavedTally | undefined {
    this.review();
    const standings = this.#tally?.take() ?? [];
    // A random id is stable too, since it is stored before anyone hears of it.
    if (standings.length > 0) this.#queue(randomToken(), this.#match.sim.globals, standings);
    return this.#tally?.save();
  }

  /** Call before the room turns to a fresh match, which nobody is seated in, or to the same one rebuilt. */
  adopt(match: Match): void {
    this.review();
    if (match.sim.seats.length === 0) this.#tally?.countSeated(true);
    this.#tally = tallyFor(match, this.save());
    this.#match = match;
    this.revision++;
  }

  #queue(id: string, globals: Cells, standings: readonly MatchStanding[], replay?: string): void {
    const { platform, options } = this.#room;
    const { ruleset } = this.#match;
    const result: MatchResult = {
      id,
      room: platform.code,
      key: options.key,
      data: options.data,
      game: ruleset.game.id,
      level: ruleset.levelId,
      at: platform.now(),
      endless: !ruleset.match,
      globals: sharedValues(ruleset.globals, globals),
      standings,
      replay,
    };
    // As text, it is the same at every try, whatever a hook or a deploy does in between.
    const body = JSON.stringify(result);
    platform.deliveries.add({ to: "onFinish", id, body, bytes: body.length });
  }
}

function tallyFor(match: Match, saved: SavedTally | undefined): Tally | undefined {
  return match.ruleset.match ? undefined : new Tally(match, saved);
}
