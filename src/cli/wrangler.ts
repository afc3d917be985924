// What the build needs to know of wrangler's config.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { originList, toOrigin } from "../base/origins.ts";
import { Failure } from "./failure.ts";

/** In the order that wrangler prefers them. */
export const WRANGLER_FILES = ["wrangler.json", "wrangler.jsonc", "wrangler.toml"];

function mentions(project: string, names: readonly string[], pattern: RegExp): boolean {
  return names
    .map((name) => join(project, name))
    .some((path) => existsSync(path) && pattern.test(readFileSync(path, "utf8")));
}

/** Whether Cloudflare answers a browser with /index.html for a path that is no file. */
export function fallsBackOnPage(project: string): boolean {
  return mentions(project, WRANGLER_FILES, /not_found_handling\W+single-page-application/);
}

/**
 * The sites that may frame the page: those that ALLOWED_ORIGINS lists by name. Cloudflare serves the
 * page without running the Worker, so they must be known now. The Worker reports a malformed one.
 */
export async function framingSites(project: string, development: boolean): Promise<string[]> {
  const value = process.env.ALLOWED_ORIGINS ?? (await configured(project, development));
  return originList(value).flatMap((entry) => toOrigin(entry) ?? []);
}

async function configured(project: string, development: boolean): Promise<unknown> {
  const env = process.env.CLOUDFLARE_ENV;
  const local = [".dev.vars", ".env", ".env.local"].flatMap((it) => [it, `${it}.${env}`]);
  const config = WRANGLER_FILES.map((name) => join(project, name)).find(existsSync);
  // Wrangler takes a second to load, which most projects are spared.
  const set = /ALLOWED_ORIGINS"?\s*[=:](?!\s*"")/;
  if (!config || !mentions(project, [...WRANGLER_FILES, ...local], set)) return "";
  const wrangler = await import("wrangler");
  try {
    const { vars } = wrangler.unstable_readConfig({ config, env }, { hideWarnings: true });
    if (!development) return vars.ALLOWED_ORIGINS;
    return wrangler.unstable_getVarsForDev(config, undefined, vars, env, true).ALLOWED_ORIGINS
      ?.value;
  } catch (error) {
    throw new Failure(
      `ALLOWED_ORIGINS could not be read from ${config}: ${(error as Error).message}`,
    );
  }
}
