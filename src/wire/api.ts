// The shapes that the HTTP routes answer with.

import type { Adjustable } from "../sim/define/config.ts";
import type { Phase } from "../sim/define/types.ts";

export interface GameSummary {
  id: string;
  name: string;
  description: string;
  levels: string[];
  /** By level. */
  details: Record<string, LevelSummary>;
  settings: Adjustable[];
}

export interface LevelSummary {
  name: string;
  /** For humans. */
  seats: number;
  bots: number;
  maxBots: number;
  endless: boolean;
}

/** What a public room says of itself. */
export interface Listing {
  level: string;
  phase: Phase;
  /** Humans, and the seats for them. */
  players: number;
  seats: number;
  /** Whether a newcomer would get a seat at once. */
  open: boolean;
}

export interface PublicRoom extends Listing {
  code: string;
  game: string;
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

export interface RoomLink {
  code: string;
  url: string;
}

export interface Naming {
  name: string;
  /** The owner has given them that name, and they cannot change it. */
  named?: boolean | undefined;
  /** Their public id, if they are signed in. */
  account?: string | undefined;
}

/** How many rooms a request for quick play may rule out. */
export const MAX_AVOIDED = 10;
