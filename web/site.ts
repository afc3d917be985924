import type { GameView } from "./kit/view.ts";

/** What an entry point hands the shell. */
export interface Site {
  readonly build: string;
  /** By game id. Each is loaded only when it is played. */
  readonly views: Readonly<Record<string, () => Promise<{ default: GameView }>>>;
}
