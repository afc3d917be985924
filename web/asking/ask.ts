// The one way in which the page waits for the server, be it over HTTP, for code, or on a socket.
// Each of those is a promise that rejects with a `Refusal`, worded for the player.

import { Refusal } from "../../src/client/net/refusal.ts";

export { Refusal };

const TIME_LIMIT_MS = 10_000;
const FIRST_RETRY_MS = 1000;
const OUTAGE_RETRY_MS = 5000;

export type Progress<T> =
  | { readonly state: "pending" }
  | { readonly state: "done"; readonly value: T }
  | { readonly state: "refused"; readonly refusal: Refusal };

export type Settled<T> = Exclude<Progress<T>, { state: "pending" }>;

/**
 * Reports the answer, or a refusal once the time limit is up. A request cannot be taken back, so an
 * answer that comes after that is reported too.
 */
export function ask<T>(
  request: () => Promise<T>,
  report: (answer: Settled<T>) => void,
  delay = "The server has not answered yet.",
): void {
  const refuse = (refusal: Refusal): void => report({ state: "refused", refusal });
  const late = new Refusal(`${delay} Wait, or try again.`, "unreachable");
  const timer = setTimeout(refuse, TIME_LIMIT_MS, late);
  new Promise<T>((resolve) => resolve(request()))
    .finally(() => clearTimeout(timer))
    .then((value) => report({ state: "done", value }), refuse);
}

/** For what changes nothing, and so can be asked for again until it comes or `signal` says stop. */
export function keepAsking<T>(
  request: () => Promise<T>,
  report: (answer: Settled<T>) => void,
  signal: AbortSignal,
): void {
  let done = false;
  let waitMs = FIRST_RETRY_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const hear = (answer: Settled<T>): void => {
    if (done || signal.aborted) return;
    done = answer.state === "done";
    clearTimeout(timer);
    report(answer);
    if (answer.state === "done") return;
    // A request that arrives costs the owner, so only those that do not are repeated at a steady rate.
    if (answer.refusal.code === "unreachable") waitMs = Math.min(waitMs, OUTAGE_RETRY_MS);
    timer = setTimeout(retry, waitMs);
    waitMs *= 2;
  };
  const retry = (): void => {
    if (signal.aborted) return;
    if (document.hidden) timer = setTimeout(retry, FIRST_RETRY_MS);
    else ask(request, hear);
  };
  ask(request, hear);
}
