// What a room and a client are handed in place of a platform, so both run in virtual time too.

export type Data = string | Uint8Array<ArrayBuffer>;

export interface Socket {
  send(data: Data): void;
  close(code: number, reason: string): void;
}

export interface Clock {
  /** In milliseconds. */
  now(): number;
  /** Returns a function that cancels it. */
  after(ms: number, run: () => void): () => void;
}

/** The platform's timers, with its choice of time. */
export function systemClock(now: () => number): Clock {
  return {
    now,
    after(ms, run) {
      const timer = setTimeout(run, ms);
      return () => clearTimeout(timer);
    },
  };
}
