import type { Clock } from "../base/ports.ts";
import type { Game } from "../sim/define/game.ts";
import type { Dial } from "./net/connection.ts";

export interface ClientOptions {
  readonly dial: Dial;
  readonly clock: Clock;
  readonly random: () => number;
  readonly build: string;
  readonly key: string;
  readonly tab: string;
  readonly name?: string | undefined;
  readonly watch?: boolean | undefined;
  /** The page has just reloaded, so if builds still differ it waits for the server to update. */
  readonly reloaded?: boolean;
  /** Finds a game by its id, or returns a promise while its code loads. */
  game(id: string): Game | Promise<Game>;
  /** The status, the role, the people or the chat has changed. */
  onChange?(): void;
  /** A frame has been applied. */
  onFrame?(): void;
  onRefused?(message: string): void;
  /** A frame showed that the avatar had been mispredicted by this distance. */
  onCorrection?(distance: number): void;
  /** A game's hook threw. Without this, the error goes to whoever called the client. */
  onError?(error: unknown): void;
}
