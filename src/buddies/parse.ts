// Checks the text that tabs send. No error repeats a value, which might be a key or a message.

import * as v from "valibot";
import { parseJson } from "../base/json.ts";
import { CODE_RULE, normalCode } from "../base/room-code.ts";
import { TOKEN } from "../base/token.ts";
import { WireError } from "../wire/bits.ts";
import { PLAYER_ID, type TabMessage } from "../wire/buddies.ts";
import { ownersToken } from "../wire/credentials.ts";

const MISSING = "is missing";
const text = v.string("must be text");
const name = v.optional(text);
const ref = v.pipe(v.number("must be a number"), v.safeInteger("must be a whole number"));
const player = v.pipe(text, v.regex(PLAYER_ID, "must be a public id of 24 hex digits"));
const token = v.pipe(text, v.regex(TOKEN, "must be 16 to 64 letters or digits"));
const room = v.optional(
  v.pipe(text, v.transform(normalCode), v.string(`is not a room code. ${CODE_RULE}`)),
);
const ABOUT_A_PLAYER = ["remove", "unblock", "invite", "look", "dismiss"] as const;

const message = v.variant(
  "type",
  [
    v.object(
      { type: v.literal("hello"), protocol: ref, key: token, token: ownersToken, name, room },
      MISSING,
    ),
    v.object({ type: v.literal("here"), ref, name, room }, MISSING),
    v.object({ type: v.literal("share"), ref }, MISSING),
    v.object({ type: v.picklist(["add", "block"]), ref, player, name }, MISSING),
    v.object({ type: v.picklist(ABOUT_A_PLAYER), ref, player }, MISSING),
    v.object({ type: v.literal("read"), ref, player, upTo: v.optional(text) }, MISSING),
    v.object({ type: v.literal("say"), ref, player, text, id: v.optional(token) }, MISSING),
  ],
  "is not a known message type",
);

const utf8 = new TextEncoder();

export function parseTabMessage(data: string | ArrayBuffer, maxBytes: number): TabMessage {
  if (typeof data !== "string") throw new WireError("A message must be text.");
  // Length first, so that a huge message is not copied just to be measured.
  if (data.length > maxBytes || utf8.encode(data).length > maxBytes) {
    throw new WireError(`A message may be at most ${maxBytes} bytes.`);
  }
  return parseJson(data, message, (misfit) => {
    if (!misfit) return new WireError("A message must be JSON.");
    return new WireError(`${misfit.path ?? "message"}: ${misfit.message}`);
  });
}
