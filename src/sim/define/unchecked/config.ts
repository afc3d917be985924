// A page's stand-in for ../config.ts, to go with the schemas beside it.

import { group, type Reshape } from "./schema.ts";

export * from "../config.ts";

interface UncheckedSource {
  readonly schema: Reshape;
  readonly defaults: unknown;
}

export function loadConfig(schema: Reshape, json: unknown): UncheckedSource {
  return { schema, defaults: schema(json as never) };
}

export const NO_CONFIG: UncheckedSource = { schema: group({}), defaults: {} };
