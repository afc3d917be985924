/** Whether a Durable Object failed because the free plan's requests, duration or rows have run out. */
export function isQuotaError(error: unknown): boolean {
  // Such an error has no code or flag: its words are all that there is to go by.
  return /exceeded allowed .* free tier/i.test(String(Object(error).message));
}
