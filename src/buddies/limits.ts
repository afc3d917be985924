// docs/limits.md states each of these for owners.

const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const MAX_MESSAGE_BYTES = 4096;
export const MESSAGE_BURST = 40;
export const MESSAGES_PER_SECOND = 4;
export const HELLO_MS = 5 * SECOND_MS;
/** Sockets that have not yet said hello. */
export const MAX_UNGREETED = 16;
export const MAX_TABS = 16;
/** A tab pings every 30 s, but a browser may hold a hidden one's timers back for a minute. */
export const SILENCE_MS = 150 * SECOND_MS;

/** A player's unanswered requests count too, so that their acceptance cannot overfill the list. */
export const MAX_BUDDIES = 50;
/** Unanswered requests: this many sent, and this many received. */
export const MAX_REQUESTS = 20;
export const MAX_BLOCKED = 200;
export const PER_MINUTE = { messages: 30, invitations: 20, requests: 20 } as const;
export type Sendable = keyof typeof PER_MINUTE;

export const MAX_TEXT_CODE_POINTS = 600;
/** Beyond these, the oldest line that has been read is dropped. An unread one never is. */
export const LINES_PER_BUDDY = 20;
export const MAX_LINES = 200;
/** With this many unread from one buddy, or `MAX_LINES` from all, a message is refused. */
export const UNREAD_PER_BUDDY = 50;

export const INVITATION_MS = 5 * MINUTE_MS;
export const LINE_MS = 7 * DAY_MS;
export const REQUEST_MS = 7 * DAY_MS;
/** How long a request is stored for someone who has never used buddies. */
export const UNASKED_FOR_MS = 10 * MINUTE_MS;
/** How long a book outlasts its last use, without contacts and with them. */
export const EMPTY_BOOK_MS = 30 * DAY_MS;
export const BOOK_MS = 365 * DAY_MS;
export const FIRST_RETRY_MS = 2 * SECOND_MS;
