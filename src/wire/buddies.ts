// What a tab and its player's object say to each other, as JSON text.

/** Raised when a change would confuse a page that is already open. */
export const BUDDY_PROTOCOL = 1;

export const PLAYER_ID = /^[0-9a-f]{24}$/;
export const MAX_TEXT_CHARACTERS = 200;

/** How a player stands with another. `outgoing` and `incoming` are the two ends of a request. */
export type Standing = "none" | "outgoing" | "incoming" | "buddy" | "blocked";

/** What buddies see of someone who is online. `room` is given only if the room is public. */
export interface Presence {
  game?: string;
  room?: string;
}

export interface Invitation {
  id: string;
  game: string;
  room: string;
}

export interface Line {
  id: string;
  mine: boolean;
  text: string;
  unread: boolean;
}

export interface Contact {
  player: string;
  name: string;
  standing: Standing;
  invitation?: Invitation | undefined;
  /** Oldest first. */
  lines: Line[];
}

/** A tab's own word for who and where it is. The room is asked whether that is so. */
export interface Here {
  name?: string | undefined;
  room?: string | undefined;
}

export type BuddyRequest =
  | ({ type: "here" } & Here)
  /** The personal link is being handed out, so requests must be kept even while offline. */
  | { type: "share" }
  /** Asks, or accepts if they asked first. `name` stands in until they give their own. */
  | { type: "add" | "block"; player: string; name?: string | undefined }
  /** Declines a request, withdraws one, or removes a buddy. */
  | { type: "remove"; player: string }
  | { type: "unblock" | "invite"; player: string }
  /** Whose personal link is this? */
  | { type: "look"; player: string }
  /** Drops their invitation. */
  | { type: "dismiss"; player: string }
  /** Marks their messages as read: all, or as far as the one whose id is `upTo`. */
  | { type: "read"; player: string; upTo?: string | undefined }
  /** Sent again under the same `id`, a message still arrives only once. */
  | { type: "say"; player: string; text: string; id?: string | undefined };

export interface BuddyHello extends Here {
  type: "hello";
  protocol: number;
  key: string;
  /** For the owner's `authenticate`. */
  token?: string | undefined;
}

export type TabMessage = BuddyHello | (BuddyRequest & { ref: number });

export interface Outcome {
  /** Why it was not granted. */
  refusal?: string | undefined;
  /** The answer to `look`. */
  name?: string | undefined;
}

export type PlayerMessage =
  /** The hello's key belongs to this id, whose socket is the one to dial. */
  | { type: "you"; player: string }
  /** That of the "refused" close which follows, whole. */
  | { type: "reason"; reason: string }
  | { type: "contacts"; contacts: Contact[] }
  | { type: "presence"; player: string; presence: Presence | null }
  | ({ type: "done"; ref: number } & Outcome);
