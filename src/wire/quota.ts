const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/**
 * A refusal this soon after midnight is taken for yesterday's: the new allowance may not have reached
 * every server yet, and a player's clock may be fast.
 */
const RESET_MS = 15 * MINUTE_MS;

export const SPENDING_MESSAGE =
  "This server has been paused, most likely at its spending limit. Play returns when its owner lifts that.";

/** Cloudflare's free allowances all start again at 00:00 UTC. */
export function quotaReturnsInMs(now: number): number {
  return isResetting(now) ? MINUTE_MS : DAY_MS - (now % DAY_MS);
}

/** Short enough to be the reason of a closing socket. */
export function quotaMessage(now: number): string {
  if (isResetting(now)) {
    return "This server's allowance started again at 00:00 UTC. Play should return in a few minutes.";
  }
  const minutes = Math.ceil(quotaReturnsInMs(now) / MINUTE_MS);
  const parts = [
    minutes >= 60 && `${Math.floor(minutes / 60)} h`,
    minutes % 60 && `${minutes % 60} min`,
  ];
  const wait = parts.filter(Boolean).join(" ");
  return `This server has used up today's allowance. Play returns at 00:00 UTC, in ${wait}.`;
}

function isResetting(now: number): boolean {
  return now % DAY_MS < RESET_MS;
}
