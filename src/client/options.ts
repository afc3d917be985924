import type { Clock } from "../base/ports.ts";
import type { Game } from "../sim/define/game.ts";
import type { ConnectionEvents, Dial } from "./net/connection.ts";

export interface ClientOptions extends Pick<ConnectionEvents, "token" | "diagnose"> {
  readonly dial: Dial;
  readonly clock: Clock;
  readonly random: () => number;
  /** A build's id, or `WIRE`. */
  readonly build: string;
  readonly key: string;
  readonly tab: string;
  readonly name?: string | undefined;
  readonly watch?: boolean | undefined;
  /** The page has just reloaded, so if builds still differ it waits for the server to update. */
  readonly reloaded?: boolean;
  /** Finds a game by its id, or returns a promise while its code loads. */
  game(id: string): Game | Promise<Game>;
  /** A frame has been applied. */
  onFrame?(): void;
  onRefused?(message: string): void;
  /** A frame showed that the avatar had been mispredicted by this distance. */
  onCorrection?(distance: number): void;
  /** A game's hook threw. Without this, the error goes to whoever called the client. */
  onError?(error: unknown): void;
}
