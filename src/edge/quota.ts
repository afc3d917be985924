// A Durable Object that fails for want of quota throws an error with no code or flag, so its words
// are all that there is to go by.

import { quotaMessage, SPENDING_MESSAGE } from "../wire/quota.ts";

/** Whether the free plan's requests, duration or rows have run out for today. */
export function isQuotaError(error: unknown): boolean {
  return /exceeded allowed .* free tier/i.test(String(error));
}

/** What to tell players, if the error is that or a paid plan's spending limit. */
export function quotaReason(error: unknown): string | undefined {
  if (isQuotaError(error)) return quotaMessage(Date.now());
  return /exceeded .* spending cap/i.test(String(error)) ? SPENDING_MESSAGE : undefined;
}
