// Everything but frames and inputs is rare, and travels as JSON text.

import type { Rate } from "../base/rate.ts";
import type { Skill } from "../sim/define/game.ts";
import type { Column, Layout } from "../sim/define/layout.ts";
import type { ReplayNews } from "./replays.ts";
import type { ResultMessage } from "./result.ts";

export interface BotChoice {
  /** How many join a lone human. */
  bots?: number | undefined;
  skill?: Skill | undefined;
}

export interface GameChoice extends BotChoice {
  game: string;
  level?: string | undefined;
  settings?: unknown;
}

export type HostMessage =
  | { type: "start" }
  /** Leave the results for the waiting room. */
  | { type: "continue" }
  | ({ type: "game" } & GameChoice)
  | ({ type: "bots" } & BotChoice)
  | { type: "remove"; player: string };

/** In characters. A hello may be this much longer than other messages. */
export const MAX_TOKEN_LENGTH = 12_000;

/** A socket's first message. */
export interface Hello {
  type: "hello";
  /** A build's id or, from a client that is not deployed with the server, `WIRE`. */
  build: string;
  /** The browser's secret. */
  key: string;
  /** For the owner's `authenticate`. */
  token?: string | undefined;
  /** This client has been let in before. */
  again?: boolean | undefined;
  /** Held only in the tab's memory. */
  tab: string;
  /** Made up by each client, whose requests are numbered from 1. A tab may have several in turn. */
  client?: string | undefined;
  /** It is back only to finish leaving, so it takes no place but the one that it had. */
  leaving?: boolean | undefined;
  name?: string | undefined;
  /** Never take a seat. */
  watch?: boolean | undefined;
  hidden?: boolean | undefined;
  /** As the signals `follow` and `people` last said. */
  following?: number | undefined;
  people?: boolean | undefined;
  /** It holds lines that a restart may have undone, so it needs even an empty recap. */
  hasChat?: boolean | undefined;
  /** Since the player last did something, so that a mere redial keeps no room awake. */
  idleMs?: number | undefined;
}

/** What a member may ask a room to change. Each happens once, or is refused. */
export type Request =
  | HostMessage
  | { type: "rename"; name: string }
  | { type: "command"; name: string; values: Record<string, unknown>; game?: string | undefined }
  /** Give up the seat and only look, or ask for one again. */
  | { type: "watch"; watch: boolean }
  | { type: "say"; text: string }
  /** In an endless game, save the last 30 s. */
  | { type: "clip" }
  | { type: "leave" };

/** What a socket wants to be sent. It is neither answered nor repeated: the next hello says it all. */
export type Signal =
  /** Send everything again. */
  | { type: "resync" }
  | { type: "hidden"; hidden: boolean }
  | { type: "wake" }
  /** Look on from this seat's avatar while having none. */
  | { type: "follow"; seat: number }
  /** Start or stop being told who is here. */
  | { type: "people"; open: boolean };

export interface Numbering {
  n?: number | undefined;
  /** How long before the client's latest it was made. Rate limits go by that, so a backlog passes. */
  earlierMs?: number | undefined;
}

/** A client may claim what it likes, so this much of each rate is in effect added to its burst. */
export const MAX_EARLIER_MS = 5000;

/** Starts a stream: the client drops its clock, inputs and entities. A full frame follows. */
export interface Welcome {
  type: "welcome";
  epoch: number;
  game: string;
  level: string;
  config: unknown;
  /** From `hashFields`. */
  fields: number;
  tick: number;
  /** 0 for a viewer with no seat. */
  seat: number;
}

export interface Role {
  /** The public player id. */
  player: string;
  name: string;
  host: boolean;
  /** By choice, as against waiting for a seat. */
  watching: boolean;
  /** The owner has given them their name, and they cannot change it. */
  named?: boolean | undefined;
  public: boolean;
  /** The owner has set the room up, and its host cannot change the game or bots, nor remove anyone. */
  locked?: boolean | undefined;
  /** How many bots join a lone human here. */
  bots: number;
  skill: Skill;
}

export interface ToldRole extends Role {
  /** Roughly how many are here, if they are many. They spread their redials by it. */
  crowd?: number | undefined;
}

/** One tab in a room. */
export interface Person {
  /** The public player id, which a player's tabs share. */
  player: string;
  /** Unique in the room. */
  name: string;
  /** 0 for one who is watching. */
  seat: number;
  host: boolean;
  connected: boolean;
}

export interface ChatLine {
  id: number;
  player: string;
  name: string;
  text: string;
}

export const MAX_CHAT_CHARACTERS = 200;
export const KEPT_CHAT_LINES = 50;

/** What has become of request number `n`. One of the first two comes at once. */
export type Receipt =
  | { type: "done"; n: number }
  | { type: "refused"; n?: number | undefined; message: string }
  /** No restart can undo it now, nor any before it. */
  | { type: "saved"; n: number };

const MAX_MESSAGE_BYTES = 2048;
/** JSON escapes some code points, as in \u0000. */
const MOST_BYTES_PER_CODE_POINT = 6;
/** In JSON, the longest number and the punctuation around it and its name. */
const MOST_BYTES_PER_VALUE = 32;

/** How long a message may be that carries these fields: the usual, and all that texts and lists can need. */
export function messageBytes(layout: Layout | undefined): number {
  let bytes = MAX_MESSAGE_BYTES;
  for (const column of layout?.columns ?? []) {
    if (column.items || column.type === "text") bytes += mostBytes(column);
  }
  return bytes;
}

function mostBytes({ type, name, max, options, items }: Column): number {
  if (items) return max * items.columns.reduce((sum, column) => sum + mostBytes(column), 0);
  const letters = type === "text" ? max : Math.max(0, ...options.map(({ length }) => length));
  return MOST_BYTES_PER_VALUE + MOST_BYTES_PER_CODE_POINT * (name.length + letters);
}

/** A client holds back the rest, so a room need remember no more refusals than this. */
export const MAX_UNANSWERED = 32;
export const REQUESTS: Rate = { burst: 100, everyMs: 100 };
export const TOO_OFTEN = `A player may send ${REQUESTS.burst} commands and other requests at once, and then ${1000 / REQUESTS.everyMs} a second.`;

export type ServerMessage =
  | Welcome
  | ({ type: "role" } & ToldRole)
  /** Forget those who are `gone`, by name, and then add or update `people`. */
  | { type: "people"; people: Person[]; gone: string[] | "all" }
  | { type: "chat"; line: ChatLine }
  /** The chat so far, after a hello. */
  | { type: "recap"; lines: readonly ChatLine[] }
  | ResultMessage
  | ReplayNews
  /** That of the close which follows, whole. A close has room for only 123 bytes of the owner's words. */
  | { type: "reason"; reason: string }
  /**
   * The tick has stopped, and no frames will come until the next welcome. After `askInMs` the host's
   * role is due to pass to this viewer, and a `resync` has the room see to it. There is a
   * `reason` if a game of turns has stopped because play is paused on the whole server.
   */
  | { type: "asleep"; askInMs?: number | undefined; reason?: string | undefined }
  | Receipt;

/** The platform answers this by itself, so it keeps a socket open without waking the room. */
export const PING = "ping";
export const PONG = "pong";

export const KEEP_ALIVE_MS = 1000;

/** After any other close code, a client redials. All are read across builds, so none may change. */
export const FINAL_CLOSE_CODES = {
  left: 4000,
  "bad-message": 4001,
  outdated: 4002,
  "unknown-room": 4003,
  "called-off": 4004,
  replaced: 4005,
  removed: 4006,
  full: 4007,
  "over-quota": 4008,
  broken: 4009,
  refused: 4010,
} as const;

export type FinalClose = keyof typeof FINAL_CLOSE_CODES;

export const CLOSE_NORMAL = 1000;
/** What a socket that has simply died is said to have closed with. It cannot be sent. */
export const CLOSE_ABNORMAL = 1006;
export const CLOSE_RETRY = 4100;
/** The room is changing builds, and will be back. */
export const CLOSE_UPDATING = 4101;

export const CLOSE_CODES = {
  ...FINAL_CLOSE_CODES,
  retry: CLOSE_RETRY,
  updating: CLOSE_UPDATING,
} as const;

export type Close = keyof typeof CLOSE_CODES;

/** Needs no schema: the room speaks the same wire, so any JSON that it sends has the right shape. */
export function parseServerMessage(text: string): ServerMessage | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
