import type { Screen } from "../base/owner.ts";
import type { Clock } from "../base/ports.ts";
import type { StoredBook } from "./book.ts";
import type { Letter, Reply } from "./letters.ts";
import type { Whereabouts } from "./tabs.ts";

/** All that a player needs from outside. The edge builds it on Cloudflare, and tests in memory. */
export interface Platform {
  readonly clock: Clock;
  /** Must hold back later messages and letters until the book is durable. */
  save(book: StoredBook): void;
  /** Deletes the book, and cancels the alarm. */
  erase(): void;
  /** Makes sure that the player's `alarm` is called no later than this. */
  wakeBy(at: number): void;
  /** Hands a letter to the `hear` of the player that it is for. */
  deliver(letter: Letter): Promise<Reply>;
  /** Another player's `card`. */
  card(player: string): Promise<string | undefined>;
  /** Nothing, unless the room exists and the player is in it. */
  whereabouts(room: string, player: string, guest?: string): Promise<Whereabouts | undefined>;
  /** Absent unless the owner wants to see what players type. */
  readonly screen?: Screen | undefined;
  /** Logs a call that failed. */
  failed(event: string, error: unknown): void;
}
