/** The largest match that is recorded. A longer one is kept up to this point. */
export const MAX_SEATS = 32;
export const MAX_MINUTES = 30;

/** Of a level or a config. More would not fit in what a room may have waiting to be flushed. */
export const MAX_LEVEL_VALUES = 500_000;

export const CLIP_SECONDS = 30;

/** At least this many frames a second are recorded, if the game has that many ticks. */
export const FRAME_RATE = 20;

/** A segment is closed at either of these, which bounds the size of a save and the work of a seek. */
export const SEGMENT_FRAMES = 200;
export const SEGMENT_VALUES = 100_000;

/** A flush is due at either of these. */
export const FLUSH_MS = 60_000;
export const FLUSH_BYTES = 256 * 1024;

/** However long a move took, it is shown for between these times. */
export const MOVE_MS = { least: 500, most: 1500 } as const;
