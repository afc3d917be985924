import type { Game } from "../sim/define/game.ts";
import type { ClientOptions } from "./options.ts";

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
      ({ message }: Error) => this.#fail(`The game "${id}" could not be loaded. ${message}`),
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
