import { MAX_BARRED } from "../limits.ts";
import type { Refusal } from "./peer.ts";

export const REMOVED: Refusal = { why: "removed", reason: "The host removed you from this room." };

/** Those whom a host has removed, and who may not come back. */
export class BarredPlayers {
  /** `players` is replaced by each change, never altered, so that a change is easy to notice. */
  constructor(public players: readonly string[]) {}

  add(player: string): void {
    this.players = [...this.players.slice(1 - MAX_BARRED), player];
  }

  has(player: string): boolean {
    return this.players.includes(player);
  }
}
