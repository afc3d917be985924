// Checks the text that clients send.

import * as v from "valibot";
import { parseJson } from "../../base/json.ts";
import type { Identification } from "../../base/owner.ts";
import { SKILLS } from "../../sim/define/game.ts";
import { WireError } from "../../wire/bits.ts";
import { ownersToken } from "../../wire/credentials.ts";
import {
  type Hello,
  MAX_EARLIER_MS,
  type Numbering,
  type Request,
  type Signal,
} from "../../wire/messages.ts";

export type Parsed =
  /** `who` is never the client's word: it is added once the owner has been asked. */
  | { readonly is: "hello"; readonly hello: Hello; readonly who?: Identification }
  | { readonly is: "signal"; readonly signal: Signal }
  | ({ readonly is: "request"; readonly request: Request } & Numbering)
  /** A request that is refused unseen: for a wrong value, which is a caller's slip and not junk, or by the owner. */
  | { readonly is: "misfit"; readonly n: number | undefined; readonly reason: string };

const token = v.pipe(v.string(), v.regex(/^[\w-]{16,64}$/, "must be 16 to 64 letters or digits"));
const flag = v.optional(v.boolean());
/** Following a seat that does not exist is following nobody. */
const seat = v.fallback(v.pipe(v.number(), v.integer()), 0);
const bots = {
  bots: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0))),
  skill: v.optional(v.picklist(SKILLS)),
};
const just = <const Type extends string>(
  type: Type,
): v.ObjectSchema<{ type: v.LiteralSchema<Type, undefined> }, undefined> =>
  v.object({ type: v.literal(type) });

const hello = v.object({
  type: v.literal("hello"),
  build: v.string(),
  key: token,
  token: ownersToken,
  again: flag,
  tab: token,
  client: v.optional(token),
  leaving: flag,
  name: v.optional(v.string()),
  watch: flag,
  hidden: flag,
  following: seat,
  people: flag,
  hasChat: flag,
  idleMs: v.optional(v.pipe(v.number(), v.minValue(0))),
});

const signal = v.variant("type", [
  just("resync"),
  just("wake"),
  v.object({ type: v.literal("hidden"), hidden: v.boolean() }),
  v.object({ type: v.literal("follow"), seat }),
  v.object({ type: v.literal("people"), open: v.boolean() }),
]);

const request = v.variant("type", [
  v.object({ type: v.literal("rename"), name: v.string() }),
  v.object({
    type: v.literal("command"),
    name: v.string(),
    values: v.record(v.string(), v.unknown()),
    game: v.optional(v.string()),
  }),
  v.object({ type: v.literal("watch"), watch: v.boolean() }),
  v.object({ type: v.literal("say"), text: v.string() }),
  v.object({
    type: v.literal("game"),
    game: v.string(),
    level: v.optional(v.string()),
    settings: v.optional(v.unknown()),
    ...bots,
  }),
  v.object({ type: v.literal("bots"), ...bots }),
  v.object({ type: v.literal("remove"), player: v.string() }),
  just("start"),
  just("continue"),
  just("clip"),
  just("leave"),
]);

const [SIGNALS, REQUESTS] = [signal, request].map(({ options }): string[] =>
  options.map(({ entries }) => entries.type.literal),
);

const envelope = v.looseObject({
  type: v.picklist(["hello", ...SIGNALS, ...REQUESTS], "is not a known message type"),
  n: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
  earlierMs: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_EARLIER_MS))),
});

/** Throws a WireError for what no client of ours would send. */
export function parseMessage(text: string): Parsed {
  const message = parseJson(text, envelope, (misfit) => {
    if (!misfit) return new WireError("A text message must be JSON.");
    return new WireError(`${misfit.path ?? "message"}: ${misfit.message}`);
  });
  const { type, n, earlierMs } = message;
  if (type === "hello") return { is: "hello", hello: check(hello, message) };
  if (SIGNALS.includes(type)) return { is: "signal", signal: check(signal, message) };
  try {
    return { is: "request", n, earlierMs, request: check(request, message) };
  } catch (error) {
    if (n === undefined || !(error instanceof WireError)) throw error;
    return { is: "misfit", n, reason: error.message };
  }
}

function check<T>(schema: v.GenericSchema<unknown, T>, message: unknown): T {
  const { success, output, issues } = v.safeParse(schema, message, { abortEarly: true });
  if (success) return output;
  throw new WireError(`${v.getDotPath(issues[0])}: ${issues[0].message}`);
}
