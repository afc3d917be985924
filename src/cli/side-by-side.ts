// What a development build needs in order to serve the side-by-side page, web/dev.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const SIDE_BY_SIDE_HINT =
  "To play as several players side by side, open /dev on this server.";

const FRAME_DIRECTIVE = /^frame-(src|ancestors)\b/i;

/** Lets the pages under /dev/, and no others, frame one another. The rest of the policy stands. */
export function allowPanes(outDir: string): void {
  const path = join(outDir, "_headers");
  const headers = readFileSync(path, "utf8");
  const policy = /^\s*Content-Security-Policy\s*:(.*)$/im.exec(headers)?.[1] ?? "";
  const kept = policy
    .split(";")
    .map((directive) => directive.trim())
    .filter((directive) => directive && !FRAME_DIRECTIVE.test(directive));
  const rule = [
    "/dev/*",
    "! X-Frame-Options",
    "! Content-Security-Policy",
    `Content-Security-Policy: ${[...kept, "frame-src 'self'", "frame-ancestors 'self'"].join("; ")}`,
  ];
  writeFileSync(path, `${headers}\n${rule.join("\n  ")}\n`);
}
