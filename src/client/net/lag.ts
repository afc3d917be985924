import type { Clock } from "../../base/ports.ts";
import type { Dial } from "./connection.ts";

export interface Lag {
  /** Half is added each way. */
  roundTripMs: number;
  /** Every message is up to this much earlier or later than that. */
  jitterMs: number;
}

/** Simulates lag: delays a socket's traffic but keeps its order, as TCP does. `lag` may change. */
export function lagged(dial: Dial, lag: Partial<Lag>, clock: Clock, random: () => number): Dial {
  const lane = (): ((deliver: () => void) => void) => {
    const queue: { dueAt: number; deliver: () => void }[] = [];
    const drain = (): void => {
      // Each stays queued while it is delivered, so that whatever it causes lines up behind it.
      while (queue.length > 0 && queue[0].dueAt <= clock.now()) {
        queue[0].deliver();
        queue.shift();
      }
      if (queue.length > 0) clock.after(queue[0].dueAt - clock.now(), drain);
    };
    return (deliver) => {
      const { roundTripMs = 0, jitterMs = 0 } = lag;
      const delayMs = roundTripMs / 2 + jitterMs * (2 * random() - 1);
      if (queue.push({ dueAt: clock.now() + delayMs, deliver }) === 1) drain();
    };
  };
  return (events) => {
    const up = lane();
    const down = lane();
    const socket = dial({
      open: () => down(() => events.open()),
      message: (data) => down(() => events.message(data)),
      close: (code, reason) => down(() => events.close(code, reason)),
    });
    return {
      send: (data) => up(() => socket.send(data)),
      close: (code, reason) => up(() => socket.close(code, reason)),
    };
  };
}
