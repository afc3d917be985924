// Lets browsers keep the files that have a hash in their name. Each gets a rule of its own in
// _headers. One for /assets/* would also cover an owner's unhashed files there, and the page that
// Cloudflare serves to a browser which opens a missing one.

import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Cloudflare reads no more. */
const MAX_RULES = 100;
const FOR_EVER = "Cache-Control: public, max-age=31536000, immutable";

/** `hashed` are paths within `outDir`. If there are too many, scripts and styles come first, then the biggest. */
export function cacheForEver(outDir: string, hashed: readonly string[]): void {
  const path = join(outDir, "_headers");
  const headers = readFileSync(path, "utf8");
  // Cloudflare would join our value to the owner's own.
  if (/^\s*Cache-Control\s*:/im.test(headers)) return;
  const taken = headers.match(/^\s*(\/|https:\/\/)/gm)?.length ?? 0;
  const isCode = (file: string): number => Number(/\.(js|css)$/.test(file));
  const size = (file: string): number => statSync(join(outDir, file)).size;
  const rules = hashed
    .toSorted((a, b) => isCode(b) - isCode(a) || size(b) - size(a))
    .slice(0, Math.max(0, MAX_RULES - taken))
    .map((file) => `/${encodeURI(file)}\n  ${FOR_EVER}\n`);
  writeFileSync(path, `${headers}\n${rules.join("")}`);
}
