import type { Clock } from "../base/ports.ts";
import type { Game } from "../sim/define/game.ts";
import type { Plain } from "../sim/define/layout.ts";
import { Ruleset } from "../sim/define/ruleset.ts";
import { WireError } from "../wire/bits.ts";
import type { Welcome } from "../wire/messages.ts";
import type { Connection } from "./connection.ts";
import { Play } from "./play.ts";
import type { Scene } from "./scene.ts";

/** How often heartbeats and thinned inputs are looked at when nothing is drawing. */
const PUMP_MS = 50;
/** After this many streams in a row have gone wrong, another will do no better. */
const MAX_FAILURES = 6;
/** Failures that are further apart than this are not in a row. */
const FAILURE_MEMORY_MS = 10_000;

export interface FeedOptions {
  readonly clock: Clock;
  /** May take its time, the first time that it is asked for a game. */
  game(id: string): Game | Promise<Game>;
  /** A frame moved the predicted avatar by this distance. */
  onCorrection?(distance: number): void;
  /** A game's hook threw. Without this, the error goes to whoever called. */
  onError?(error: unknown): void;
}

/** Turns each welcome and its frames into a Play, and sends that play's inputs. */
export class Feed {
  /** Kept through a reconnection, so that there is still something to draw. */
  play: Play | undefined;
  mismatches = 0;
  input: Plain = {};
  /** The best guess so far, which the next play starts from. */
  roundTripMs = 0;
  readonly #options: FeedOptions;
  readonly #connection: Connection;
  readonly #onReady: () => void;
  readonly #games = new Map<string, Game>();
  /** The play that frames are going to; `play` becomes it once it has something to show. */
  #stream: Play | undefined;
  #cancelPump: (() => void) | undefined;
  #failures = 0;
  #failedAt = -Infinity;

  constructor(options: FeedOptions, connection: Connection, onReady: () => void) {
    this.#options = options;
    this.#connection = connection;
    this.#onReady = onReady;
  }

  begin(welcome: Welcome): void {
    const game = this.#games.get(welcome.game) ?? this.#options.game(welcome.game);
    if (game instanceof Promise) {
      game.then(
        (loaded) => {
          this.#games.set(welcome.game, loaded);
          this.#resync();
        },
        ({ message }: Error) =>
          this.#connection.end(
            "outdated",
            `The game "${welcome.game}" could not be loaded. ${message}`,
          ),
      );
      return;
    }
    this.#guard(() => {
      const ruleset = new Ruleset(game, welcome.config, welcome.level);
      this.#stream = new Play(ruleset, welcome, this.roundTripMs);
    });
  }

  frame(bytes: Uint8Array): void {
    const stream = this.#stream;
    if (!stream) return;
    const moved = this.#guard(() => stream.receive(bytes, this.#options.clock.now()));
    if (moved === undefined) return;
    if (moved > 0) this.#options.onCorrection?.(moved);
    if (this.play === stream) return;
    this.play = stream;
    this.#onReady();
    this.#pump();
  }

  scene(following: number): Scene | undefined {
    this.flush();
    return this.#guard(() => this.play?.scene(this.#options.clock.now(), following));
  }

  /** Sends the input, if it calls for that now. */
  flush(): void {
    const message = this.#guard(() => this.#stream?.offer(this.input, this.#options.clock.now()));
    if (message) this.#connection.send(message);
  }

  /** The room's tick has stopped. */
  freeze(): void {
    if (this.#stream) this.#stream.frozen = true;
  }

  end(): void {
    if (this.#stream?.ready) {
      if (!this.#stream.frozen) this.roundTripMs = this.#stream.clocks.roundTripMs;
      this.#stream.frozen = true;
    }
    this.#stream = undefined;
    this.#cancelPump?.();
  }

  #pump(): void {
    this.flush();
    if (this.#stream?.frozen === false)
      this.#cancelPump = this.#options.clock.after(PUMP_MS, () => this.#pump());
  }

  /** Whatever goes wrong with a play, the remedy is a fresh one. */
  #guard<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      const mismatch = error instanceof WireError;
      if (mismatch) this.mismatches++;
      else if (!this.#options.onError) throw error;
      else {
        this.#options.onError(error);
        // Drawing it would only throw again.
        this.play = undefined;
      }
      this.#fail(mismatch);
      return undefined;
    }
  }

  #fail(mismatch: boolean): void {
    const now = this.#options.clock.now();
    this.#failures = now - this.#failedAt < FAILURE_MEMORY_MS ? this.#failures + 1 : 1;
    this.#failedAt = now;
    this.end();
    if (this.#failures < MAX_FAILURES) this.#resync();
    else if (mismatch) this.#connection.end("outdated", "The server's rules differ from these.");
    else this.#connection.end("broken", "The game keeps failing here. The console says why.");
  }

  #resync(): void {
    this.#connection.send(JSON.stringify({ type: "resync" }));
  }
}
