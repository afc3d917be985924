// Every bound on what a room takes, keeps or does. Each is set above anything that honest use needs.

import type { Rate } from "../base/rate.ts";

export { UNREAD_MS } from "../replication/stream.ts";
export { MAX_ROWS as MAX_ENTITIES } from "../sim/state/sim.ts";
// The page needs these as well, so they are declared with the messages.
export {
  KEPT_CHAT_LINES,
  MAX_CHAT_CHARACTERS,
  REQUESTS,
} from "../wire/messages.ts";

// For each socket. One that goes past these is closed.

/** The burst is for a line that stalls and then delivers several seconds at once. */
export const INPUTS: Rate = { burst: 600, everyMs: 8 };
/** Far above `REQUESTS`, beyond which they are only refused. */
export const TEXTS: Rate = { burst: 600, everyMs: 20 };
/** Messages that wait while the owner's code looks at an earlier one. */
export const MAX_BACKLOG = 100;
export const HELLO_MS = 10_000;
/** A player in a running room sends at least once a second. */
export const SILENT_MS = 10_000;
/** A hidden or sleeping tab only pings, and a browser may let it do so just once a minute. */
export const QUIET_MS = 5 * 60_000;

// For each member, over all the sockets that they use in turn.

/** How often they may be sent the whole state. A further one is delayed, not refused. */
export const FULL_STATES: Rate = { burst: 10, everyMs: 1000 };
/** Renames, changes of seat and the host's orders. */
export const CHANGES: Rate = { burst: 20, everyMs: 1000 };
/** Names and lines that are put to the owner's `screen`, which may cost them money. */
export const SCREENINGS: Rate = { burst: 20, everyMs: 1000 };
export const OWN_CHAT: Rate = { burst: 5, everyMs: 1000 };
/** Without a sign of life for this long, an avatar is withdrawn or minded by a bot. */
export const AWAY_MS = 3000;
export const HOLD_MS = 60_000;
/** Longer, because phones close the socket of whoever switches apps to paste the link. */
export const HIDDEN_HOLD_MS = 5 * 60_000;
/** Enough for a reload. A room should not wait out a whole hold for someone to press Start. */
export const HOST_GRACE_MS = 10_000;

// For each room.

/** Members beyond the game's seats for humans, those whose place is being held among them. */
export const MAX_SPECTATORS = 250;
/** A room's whole capacity may come at once, twice over. After that, one in this long. */
export const NEWCOMER_EVERY_MS = 50;
/** Changes of game or bots, each of which is written at once. By room, since the role of host moves. */
export const ORDERS: Rate = { burst: 20, everyMs: 1000 };
export const MAX_BARRED = 500;
/** Clients with no place in the room, of which it still knows what it has done for them. */
export const MAX_ABSENT_CLIENTS = 250;
/** Of a refusal as it is saved. A reason may quote what was sent. */
export const MAX_REASON_CHARACTERS = 200;
/** Every line goes to everyone, so without this a crowd's chat would cost its size squared. */
export const ROOM_CHAT: Rate = { burst: 20, everyMs: 200 };
/** How often a running room looks for who has gone quiet. */
export const ROLL_CALL_MS = 250;
/** With no sign of play for this long, a room sleeps. */
export const IDLE_MS = 5 * 60_000;
export const CHECKPOINT_MS = 2000;
/** Those that are written ahead of their time, because someone came or went. */
export const EXTRA_CHECKPOINTS: Rate = { burst: 8, everyMs: CHECKPOINT_MS };
/** Starting the tick and stopping it each write the alarm. */
export const WAKES: Rate = { burst: 8, everyMs: 2000 };
/** How often a sleeping room seats its newcomers and shows them the match. */
export const SLEEPING_PASSES: Rate = { burst: 20, everyMs: 250 };

// For a game of turns, where each move is written at once.

/** The count is lost when the room hibernates, after 10 s idle, so the burst is what 10 s would refill. */
export const MOVES: Rate = { burst: 20, everyMs: 500 };
/** The least time from one timer or bot's move to the next. */
export const AUTOMATIC_EVERY_MS = 500;
/** They stop when no human has moved for `IDLE_MS` and there have been this many, so long timers still run. */
export const UNATTENDED_MOVES = 20;

// For what a room hands on, such as results.

/** After this long, a try that has not finished has failed. */
export const DELIVERY_MS = 10_000;
/** The wait after a failure doubles from the first of these to the second. */
export const FIRST_RETRY_MS = 1000;
export const LONGEST_RETRY_MS = 3_600_000;
/** Three days' worth, so that a fault which begins on a Friday can be mended on the Monday. */
export const DELIVERY_TRIES = 84;
/** Of those that have failed before. */
export const DELIVERIES_AT_ONCE = 6;
/** What may be waiting. Beyond either, the oldest is given up. */
export const MAX_DELIVERIES = 500;
export const MAX_DELIVERY_BYTES = 4_000_000;

// For replays. The largest match that is recorded is in src/replay/limits.ts.

export const FLUSH_RETRY_MS = 15_000;
/** When play stops, less than this that is new is not worth a write. */
export const UNSENT_SECONDS = 2;
/** Of what is not yet flushed, and so is written with each checkpoint. Beyond it the recording stops. */
export const MAX_TAIL_BYTES = 1_000_000;
export const OWN_CLIPS: Rate = { burst: 3, everyMs: 30_000 };
export const ROOM_CLIPS: Rate = { burst: 10, everyMs: 15_000 };

// For a game that throws.

export const FAULT_MEMORY_MS = 60_000;
export const FAULTS_TO_NEW_MATCH = 3;
export const FAULTS_TO_BROKEN = 5;
/** How long a room that is broken, or cannot write, turns people away before it tries again. */
export const HALT_MS = 10_000;
/** For errors that leave the room as it was, and so could come without end. */
export const ERROR_LOGS: Rate = { burst: 5, everyMs: 10_000 };
