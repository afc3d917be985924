import type { Context } from "hono";
import * as v from "valibot";
import { parseJson } from "../../base/json.ts";
import { ApiError } from "../errors.ts";

export const MAX_BODY_BYTES = 4096;

/** The schema of a request body. Its errors name the key that is unknown or missing. */
export function bodySchema<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, (issue: v.StrictObjectIssue) => string> {
  const keys = Object.keys(entries).join(", ");
  return v.strictObject(entries, (issue) => {
    if (issue.expected === "never") return `is not a known key; the keys are ${keys}`;
    return issue.expected === "Object" ? "must be a JSON object" : "is missing";
  });
}

export async function readBody<T>(c: Context, schema: v.GenericSchema<unknown, T>): Promise<T> {
  return parseJson(await c.req.text(), schema, (misfit) => {
    const { path, message } = misfit ?? { path: null, message: "must be JSON" };
    return new ApiError(400, "bad-request", `${path ?? "The body"} ${message}.`);
  });
}
