// Everything but frames and inputs is rare, and travels as JSON text.

export type ClientMessage =
  | {
      type: "hello";
      build: string;
      /** The browser's secret. */
      key: string;
      /** Held only in the tab's memory. */
      tab: string;
      name?: string | undefined;
      /** Never take a seat. */
      watch?: boolean | undefined;
      hidden?: boolean | undefined;
    }
  /** Send everything again. */
  | { type: "resync" }
  | { type: "hidden"; hidden: boolean }
  | { type: "wake" }
  | { type: "rename"; name: string }
  | { type: "command"; name: string; values: Record<string, unknown> }
  /** Look on from this seat's avatar while having none. */
  | { type: "follow"; seat: number }
  /** From the host: start a match, or leave the results for the waiting room. */
  | { type: "start" }
  | { type: "continue" }
  | { type: "leave" };

/** Starts a stream: the client drops its clock, inputs and entities. A full frame follows. */
export interface Welcome {
  type: "welcome";
  epoch: number;
  game: string;
  level: string;
  config: unknown;
  tick: number;
  /** 0 for a viewer with no seat. */
  seat: number;
}

export interface Role {
  /** The public player id. */
  player: string;
  name: string;
  host: boolean;
  public: boolean;
  /** How many bots join a lone human here. */
  bots: number;
}

export type ServerMessage =
  | Welcome
  | ({ type: "role" } & Role)
  /** The tick has stopped, and no frames will come until the next welcome. */
  | { type: "asleep" }
  /** A well-formed request that could not be granted. */
  | { type: "refused"; message: string };

/** The platform answers this by itself, so it keeps a socket open without waking the room. */
export const PING = "ping";
export const PONG = "pong";

export const HEARTBEAT_MS = 1000;

/** After any other close code, a client redials. */
export const FINAL_CLOSE_CODES = {
  left: 4000,
  "bad-message": 4001,
  outdated: 4002,
  "unknown-room": 4003,
  "called-off": 4004,
  replaced: 4005,
} as const;

export type FinalClose = keyof typeof FINAL_CLOSE_CODES;

export const CLOSE_NORMAL = 1000;
export const CLOSE_RETRY = 4100;
