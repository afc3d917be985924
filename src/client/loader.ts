import type { Game } from "../sim/define/game.ts";
import { Refusal } from "./net/refusal.ts";
import type { ClientOptions } from "./options.ts";
import type { JoinOptions } from "./surface.ts";

export function findGame(games: readonly Game[], id: string): Game {
  const game = games.find((known) => known.id === id);
  if (game) return game;
  const ids = games.map((known) => known.id).join(", ");
  throw new Refusal(`There is no game "${id}" here; the games are ${ids}.`, "unknown-game");
}

/** A game that cannot be had is a rejection, which ends the client with the reason. */
export function finderOf(games: JoinOptions["games"]): ClientOptions["game"] {
  const load = async (id: string): Promise<Game> => {
    const game = typeof games === "function" ? await games(id) : findGame(games, id);
    if (game?.id === id) return game;
    throw new Error("What `games` gave for it is not that game.");
  };
  return (id) => (typeof games !== "function" && games.find((it) => it.id === id)) || load(id);
}

/**
 * Finds the game that a welcome names. The room does not wait while its code loads, so what comes
 * meanwhile is kept, and played through afterwards. That is bounded: the room stops sending frames
 * once five seconds of them are unacknowledged.
 */
export class Loader {
  readonly #find: ClientOptions["game"];
  readonly #fail: (reason: string) => void;
  readonly #loaded = new Map<string, Game>();
  /** There is one only while a game is awaited. */
  #backlog: (() => void)[] | undefined;

  constructor(find: ClientOptions["game"], fail: (reason: string) => void) {
    this.#find = find;
    this.#fail = fail;
  }

  /** Calls `start` at once if the game is at hand, and otherwise when it has loaded. */
  load(id: string, start: (game: Game) => void): void {
    const game = this.#loaded.get(id) ?? this.#find(id);
    if (!(game instanceof Promise)) {
      start(game);
      return;
    }
    const backlog: (() => void)[] = [];
    this.#backlog = backlog;
    game.then(
      (loaded) => {
        this.#loaded.set(id, loaded);
        if (this.#backlog !== backlog) return;
        this.cancel();
        start(loaded);
        for (const handle of backlog) handle();
      },
      (error) => this.#fail(`The game "${id}" could not be loaded. ${error?.message ?? error}`),
    );
  }

  /** Runs `handle` in its turn: now, or after the game that is loading has started. */
  inTurn(handle: () => void): void {
    if (this.#backlog) this.#backlog.push(handle);
    else handle();
  }

  /** The welcome no longer holds, so nothing is started for it. */
  cancel(): void {
    this.#backlog = undefined;
  }
}
