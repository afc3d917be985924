// How a crowd is shared out. All of it follows from the messages a second that one object may take.

/** Cloudflare's soft limit. */
const OBJECT_RATE = 1000;
/** What a busy player sends, who changes a key about five times a second. */
const PLAYER_RATE = 5.4;

/** A relay sends its room at most one batch in this long, which is all the delay that it adds. */
export const BATCH_MS = 17;
/** Their messages, with a batch from the room for each tick, come to about 950 a second. */
export const RELAY_SOCKETS = 170;
/** Beyond what a full room needs, to stand in for any that stall. */
const SPARE_RELAYS = 2;

/** A linked relay sends a batch at least this often, if only an empty one. */
export const HEARTBEAT_MS = 1000;
/** A relay that has owed the room a word for this long is sent no newcomers. */
export const STALL_MS = 2500;
/** With nothing from the room for this long, a relay parks. Well before the room could hibernate. */
export const PARK_MS = 3000;
/** For a link to open or to close. After that, the sockets behind it are given up. */
export const ANSWER_MS = 5000;
/** By then a relay that can still be heard has parked, or given its link up. Before the room could hibernate. */
export const SILENT_LINK_MS = PARK_MS + ANSWER_MS;
/** How often a relay is summoned before the room stops trying, so that it may sleep. */
export const SUMMONSES = 12;
/** From the room's choice of a relay until the socket has opened there. */
export const TICKET_MS = 10_000;
/** What one socket may add to one batch. The room's own limits, which are tighter, apply on arrival. */
export const MAX_SHARE_BYTES = 1_000_000;

export interface Shares {
  /** How many sockets the room holds itself. */
  readonly direct: number;
  readonly perRelay: number;
  readonly relays: number;
}

/**
 * For a room that admits that many. An open socket cannot be moved, so the room leaves space from
 * the start for the batches of every relay that it may come to need.
 */
export function sharesFor(capacity: number): Shares {
  for (let relays = 0; ; relays++) {
    const direct = Math.max(
      0,
      Math.floor((OBJECT_RATE - (relays * 1000) / BATCH_MS) / PLAYER_RATE),
    );
    if (direct + relays * RELAY_SOCKETS >= capacity) {
      return { direct, perRelay: RELAY_SOCKETS, relays: relays + SPARE_RELAYS };
    }
  }
}
