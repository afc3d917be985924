// The shapes that the HTTP routes answer with.

import type { Adjustable } from "../sim/config.ts";
import type { Phase } from "../sim/types.ts";

export interface GameSummary {
  id: string;
  name: string;
  description: string;
  levels: string[];
  /** By level. */
  details: Record<string, { name: string; seats: number; bots: number; endless: boolean }>;
  settings: Adjustable[];
}

export interface PlayerStatus {
  /** Names the seat. */
  id: number;
  name: string;
  score: number;
  bot: boolean;
  connected: boolean;
}

export interface RoomStatus {
  game: string;
  level: string;
  phase: Phase;
  tick: number;
  seats: number;
  spectators: number;
  players: PlayerStatus[];
}
