import type { Token } from "../src/client/net/token.ts";
import type { Build } from "../src/wire/build.ts";
import type { GameView } from "./kit/view.ts";

/** Draws a game's card in the lobby, in CSS pixels. */
export type CoverLoader = () => Promise<{
  cover(ctx: CanvasRenderingContext2D, width: number, height: number): void;
}>;

/** What an entry point hands the shell. */
export interface Site {
  /** From dist/build.ts, which the Worker imports too. */
  readonly build: Build;
  /** By game id. Each is loaded only when it is played. */
  readonly views: Readonly<Record<string, () => Promise<{ default: GameView }>>>;
  /** By game id. Only the lobby loads them, and a game need not have one. */
  readonly covers?: Readonly<Record<string, CoverLoader | undefined>>;
  /** For the server's `authenticate`. A function is asked afresh on each dial. */
  readonly token?: Token;
}
