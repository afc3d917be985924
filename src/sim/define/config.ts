// Config comes in three layers: the game's defaults, the owner's overrides, the creator's settings.

import * as v from "valibot";
import type { Allowed } from "./allowed.ts";
import type { Schema } from "./schema.ts";

export interface ConfigSource<Config> {
  readonly schema: Schema<Config>;
  readonly defaults: Config;
}

export const NO_CONFIG: ConfigSource<unknown> = {
  // Marked, so that a bundler can leave it out of a page.
  schema: /* @__PURE__ */ v.strictObject({}, "is not a known key; this game has no config"),
  defaults: {},
};

export class ConfigError extends Error {
  override readonly name = "ConfigError";
}

export function loadConfig<Config>(schema: Schema<Config>, json: unknown): ConfigSource<Config> {
  return { schema, defaults: parse(schema, json, "config") };
}

/** Lays `overrides` over `base`: objects merge, anything else replaces. `origin` heads any error. */
export function override<Config>(
  schema: Schema<Config>,
  base: Config,
  overrides: unknown,
  origin: string,
): Config {
  return parse(schema, merge(base, overrides), origin);
}

function parse<Config>(schema: Schema<Config>, value: unknown, origin: string): Config {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = [origin, ...(issue.path ?? []).map((step) => String(step.key))].join(".");
  if (issue.type === "raw_check") throw new ConfigError(`${path}.${issue.message}.`);
  const found = issue.message.startsWith("must be") ? `, not ${issue.received.slice(0, 40)}` : "";
  throw new ConfigError(
    `${path} ${issue.message}${issue.kind === "schema" || typeof issue.input === "number" ? found : ""}.`,
  );
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function merge(base: unknown, overrides: unknown): unknown {
  if (!isObject(base) || !isObject(overrides)) return overrides;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(overrides))
    merged.set(key, merge(merged.get(key), value));
  return Object.fromEntries(merged);
}

/** A setting that a room's creator may change, with its present value. */
export type Adjustable = Allowed & { path: string; label: string; value: unknown };

interface Notes {
  label?: string;
  allowed?: Allowed;
  entries?: Record<string, Schema<unknown>>;
}

export function adjustables(schema: Schema<unknown>, value: unknown, path = ""): Adjustable[] {
  const { label, allowed, entries } = v.getMetadata(schema) as Notes;
  if (label && allowed) return [{ path, label, value, ...allowed }];
  if (!entries || !isObject(value)) return [];
  return Object.entries(entries).flatMap(([key, entry]) =>
    adjustables(entry, value[key], path ? `${path}.${key}` : key),
  );
}

/** Like `override`, but only for what the schema marks as adjustable. */
export function adjust<Config>(schema: Schema<Config>, base: Config, settings: unknown): Config {
  const paths = adjustables(schema, base).map(({ path }) => path);
  const refuseUnknown = (value: unknown, prefix: string): void => {
    for (const [key, inner] of isObject(value) ? Object.entries(value) : []) {
      const path = prefix + key;
      if (paths.includes(path)) continue;
      if (!paths.some((known) => known.startsWith(`${path}.`))) {
        const allowed = paths.length > 0 ? `those are ${paths.join(", ")}` : "this game has none";
        throw new ConfigError(`settings.${path} is not an adjustable setting; ${allowed}.`);
      }
      refuseUnknown(inner, `${path}.`);
    }
  };
  refuseUnknown(settings, "");
  return override(schema, base, settings, "settings");
}
