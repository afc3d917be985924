// A Durable Object that fails for want of quota throws an error with no code or flag, so it can
// be recognised only by its message.

import { quotaMessage, SPENDING_MESSAGE } from "../wire/quota.ts";

/** Whether the free plan's requests, duration or rows have run out for today. */
export function isQuotaError(error: unknown): boolean {
  return /exceeded allowed .* free tier/i.test(String(error));
}

/** What to tell players, if the error is a spent quota or a paid plan's spending limit. */
export function quotaReason(error: unknown): string | undefined {
  if (isQuotaError(error)) return quotaMessage(Date.now());
  return /exceeded .* spending cap/i.test(String(error)) ? SPENDING_MESSAGE : undefined;
}
