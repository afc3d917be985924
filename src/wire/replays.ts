// What a page is told about replays. The replays themselves are in src/replay.

/** A line of `GET /api/rooms/:code/replays`. */
export interface ReplayListing {
  id: string;
  url: string;
  game: string;
  level: string;
  seconds: number;
  bytes: number;
  clip?: boolean | undefined;
  /** When it was made, in ms since 1970. */
  at?: number | undefined;
}

/** `GET /api/replays/:id`. Its file is at `/api/replays/:id/data`. */
export interface ReplayInfo extends Omit<ReplayListing, "url"> {
  /** Its game's config as it is today, for keys that the replay's own lacks. Absent if the game is gone. */
  config?: unknown;
}

/** Sent after a hello by a room that records, and again when any of it changes. */
export interface ReplayNews {
  type: "replays";
  /** Whether a clip may be asked for. */
  clips: boolean;
  /** Set if the room has a list of players, who alone may see its replays. */
  guarded?: true | undefined;
  /** The id of the last match to finish, and that of its replay once that is stored. */
  match?: string | undefined;
  latest?: string | undefined;
  /** Only to one who asked for a clip: its id once it is stored, or why it could not be. */
  clip?: string | undefined;
  problem?: string | undefined;
}
