import type { Context } from "hono";
import * as v from "valibot";
import { ApiError } from "../errors.ts";

export const MAX_BODY_BYTES = 4096;

/** A request body whose wrong keys are refused by name. */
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
  const text = await c.req.text();
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new ApiError(400, "bad-request", "The body must be JSON.");
  }
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new ApiError(400, "bad-request", `${v.getDotPath(issue) ?? "The body"} ${issue.message}.`);
}
