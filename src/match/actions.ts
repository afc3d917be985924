// All that can be done to a match, as plain data. A match has no clock: where real time matters,
// as it does to whether a player is away, the room decides and tells it with an action.

import type { Skill } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";

/** What a room's creator or host has chosen, as far as a match needs to know. */
export interface Choices {
  /** A public match starts, and leaves its results, without waiting for a host. */
  readonly public: boolean;
  /** How many bots join a lone human; the game's own number if absent. */
  readonly bots?: number | undefined;
  readonly skill?: Skill | undefined;
}

export type Action =
  | ({ readonly type: "choose" } & Choices)
  /** Frames now go out this many ticks apart, which decides when clients know of a new entity. */
  | { readonly type: "pace"; readonly frameTicks: number }
  | {
      readonly type: "sit";
      readonly name: string;
      readonly player: string;
      readonly profile?: Plain | undefined;
    }
  /** It has `lapsed` if the seat was held for its player, who did not come back. */
  | { readonly type: "leave"; readonly seat: number; readonly lapsed?: boolean }
  | { readonly type: "rename"; readonly seat: number; readonly name: string }
  | { readonly type: "host"; readonly seat: number; readonly host: boolean }
  | { readonly type: "away"; readonly seat: number; readonly away: boolean }
  /** Seats or unseats bots until there are this many. */
  | { readonly type: "bots"; readonly count: number }
  | {
      readonly type: "command";
      readonly seat: number;
      readonly name: string;
      readonly values: Plain;
    }
  /** Shows the game a line of chat. A spectator's seat is 0. */
  | { readonly type: "chat"; readonly seat: number; readonly text: string }
  /** In a game of turns, in place of `step`: it is now this tick. */
  | { readonly type: "time"; readonly tick: number }
  /** And there, does the next thing that is due: ends a countdown, runs a timer or has a bot move. */
  | { readonly type: "act" }
  /** Begins the countdown. */
  | { readonly type: "start" }
  /** Goes back to the waiting room, and stays there even if it is full. */
  | { readonly type: "wait" }
  /**
   * Moves on to the next phase if its time has come, or if enough players have come or gone.
   * `queued` is how many people are there and waiting for a seat.
   */
  | { readonly type: "review"; readonly queued?: number };

export interface Outcome {
  /** After `sit`: the new seat's id, unless every seat is taken. */
  readonly seat?: number;
  /** After `command` or `chat`: why the game refused it, if it did. */
  readonly refused?: string;
  /** After `chat`: whether the game keeps the line from being shown. */
  readonly hidden?: boolean;
  /** After `review`: why a public match has given up waiting for players, if it has. */
  readonly calledOff?: string;
}

/** What one human does during one tick. */
export interface SeatInput {
  readonly input: Plain;
  /** How far in the past they see interpolated entities. */
  readonly rewindTicks: number;
}

/** By seat id. A human whose seat is missing is pressing nothing. */
export type Inputs = ReadonlyMap<number, SeatInput>;
