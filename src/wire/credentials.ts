import * as v from "valibot";
import { MAX_TOKEN_LENGTH } from "./messages.ts";

/** A hello's `token`. Its errors do not repeat the value. */
export const ownersToken = v.optional(
  v.pipe(
    v.string("must be text"),
    v.maxLength(MAX_TOKEN_LENGTH, `may be at most ${MAX_TOKEN_LENGTH} characters`),
  ),
);
