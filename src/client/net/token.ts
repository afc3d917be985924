import type { Clock } from "../../base/ports.ts";
import { MAX_TOKEN_LENGTH } from "../../wire/messages.ts";
import { Refusal } from "./refusal.ts";

type Given = string | null | undefined;

/** What the server's `authenticate` is given. A function is asked afresh each time that one is needed. */
export type Token = Given | (() => Given | PromiseLike<Given>);

const TIME_LIMIT_MS = 10_000;

/**
 * Throws a `Refusal`, or rejects with one. A function that fails is never taken to mean "no token",
 * which would bring a signed-in player back as a guest.
 */
export function readToken(
  token: Token,
  clock: Clock,
): string | undefined | Promise<string | undefined> {
  if (typeof token !== "function") return checked(token);
  return new Promise<Given>((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(new Refusal(`Signing in failed: ${cause.replace(/\.?$/, ".")}`, "no-token"));
    const cancel = clock.after(TIME_LIMIT_MS, () =>
      fail(`no token came within ${TIME_LIMIT_MS / 1000} s`),
    );
    (async () => token())()
      .finally(cancel)
      .then(resolve, (error) => fail(String(error?.message ?? error)));
  }).then(checked);
}

/** No message quotes the token, since messages end up in logs. */
function checked(token: unknown): string | undefined {
  if (token === undefined || token === null) return undefined;
  if (typeof token !== "string")
    throw new Refusal(`A token must be a string, and this is of type ${typeof token}.`);
  // One that was read from a file ends in a line break, which a header would lose and a hello keep.
  const text = token.trim();
  if (text.length <= MAX_TOKEN_LENGTH) return text || undefined;
  throw new Refusal(
    `A token may have at most ${MAX_TOKEN_LENGTH} characters, and this has ${text.length}.`,
  );
}
