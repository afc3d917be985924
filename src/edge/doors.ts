// Calls the owner's `authenticate` and `screen`. Whatever they do, each call comes to a checked
// answer in time, and one that fails lets nobody in and nothing through.

import * as v from "valibot";
import { cleanName } from "../base/names.ts";
import type { Identify, Screen, Words } from "../base/owner.ts";
import type { MatchResult } from "../room/results/result.ts";
import { within } from "./stubs.ts";

const AUTHENTICATE_MS = 5000;
const SCREEN_MS = 2000;
export const MAX_ID_LENGTH = 256;
const MAX_PROFILE_LENGTH = 2000;
const MAX_REASON_LENGTH = 500;

type Awaitable<T> = T | Promise<T>;

export interface Doors<Bindings> {
  /** Decides who is at the door of a room or a buddy list. A `guest` is known by their browser's key. */
  authenticate?(caller: {
    token: string | undefined;
    request: Request;
    env: Bindings;
  }): Awaitable<
    | { id: string; name?: string | null | undefined; profile?: object | null | undefined }
    | { guest: true }
    | { refuse: string }
  >;
  /** Sees what a player typed before anyone else does. It may give other text to use in its place. */
  screen?(
    words: Words & { room: string | undefined; env: Bindings },
  ): Awaitable<string | { refuse: string } | undefined>;
  /** Is given each result at least once. If it throws or hangs, it is called again later. */
  onFinish?(result: MatchResult, env: Bindings): unknown;
}

// No message repeats a value, which might be a token.
const ID = `must be text of 1 to ${MAX_ID_LENGTH} characters`;
export const accountId = v.pipe(
  v.union([v.string(), v.pipe(v.number(), v.safeInteger(), v.transform(String))], ID),
  v.minLength(1, ID),
  v.maxLength(MAX_ID_LENGTH, ID),
);

/** A record that is stored, as JSON would give it back. */
export function storable(maxLength: number): v.GenericSchema<unknown, Record<string, unknown>> {
  return v.pipe(
    v.custom(
      (it) => typeof it === "object" && it !== null && !Array.isArray(it),
      "must be an object",
    ),
    v.stringifyJson(undefined, "must be data that JSON can hold"),
    v.maxLength(maxLength, `may be at most ${maxLength} characters as JSON`),
    v.transform((json) => JSON.parse(json)),
  );
}

const account = v.object(
  {
    id: accountId,
    name: v.nullish(v.pipe(v.string("must be text"), v.transform(cleanName))),
    profile: v.nullish(storable(MAX_PROFILE_LENGTH)),
  },
  "must be { id }, { guest: true } or { refuse }",
);

/** Nothing if the owner has no `authenticate`. */
export function identifier<B>(doors: Doors<B>, request: Request, env: B): Identify | undefined {
  const { authenticate } = doors;
  if (!authenticate) return undefined;
  return async (given) => {
    const token = given || undefined;
    try {
      const answer = await within(
        AUTHENTICATE_MS,
        Promise.resolve(authenticate({ token, request, env })),
      );
      const refuse = refusalIn(answer, "You may not come in.");
      if (refuse) return { refuse };
      if (Object(answer).guest === true) return {};
      const { success, output, issues } = v.safeParse(account, answer);
      if (!success)
        throw new Error(`Its ${v.getDotPath(issues[0]) ?? "answer"} ${issues[0].message}.`);
      const { id, name, profile } = output;
      return { account: { id, ...(name && { name }), ...(profile && { profile }) } };
    } catch (error) {
      logFailure("authenticate", error, [token, request.headers.get("Cookie")]);
      return { refuse: "Signing in failed on the server. Try again in a moment.", fault: true };
    }
  };
}

/** Nothing if the owner has no `screen`. */
export function screener<B>(doors: Doors<B>, env: B, room?: string): Screen | undefined {
  const { screen } = doors;
  if (!screen) return undefined;
  return async (words) => {
    try {
      const answer = await within(SCREEN_MS, Promise.resolve(screen({ ...words, room, env })));
      const refuse = refusalIn(answer, "That is not allowed here.");
      if (refuse) return { refuse };
      if (answer === undefined || typeof answer === "string") return { text: answer ?? words.text };
      throw new Error("Its answer must be text, { refuse } or nothing.");
    } catch (error) {
      logFailure("screen", error, [words.text]);
      return { refuse: "That could not be checked. Try again in a moment.", fault: true };
    }
  };
}

/** Any answer with a `refuse` is a no, even if the reason is empty. */
function refusalIn(answer: unknown, otherwise: string): string | undefined {
  const { refuse } = Object(answer);
  if (refuse === undefined) return undefined;
  return (typeof refuse === "string" && refuse.trim().slice(0, MAX_REASON_LENGTH)) || otherwise;
}

/** Errors quote what they were given, as Hono's do a token, so each secret and each long part of one is struck out. */
function logFailure(hook: string, error: unknown, secrets: (string | null | undefined)[]): void {
  const parts = secrets.flatMap((secret) =>
    secret ? [secret, ...(secret.match(/[^\s.;=]{8,}/g) ?? [])] : [],
  );
  const strike = (text: unknown): string =>
    parts.reduce((kept, part) => kept.replaceAll(part, "…"), String(text));
  console.error({
    event: `${hook}-failed`,
    error: strike(error),
    stack: strike(Object(error).stack ?? ""),
  });
}
