// Edits to the text of _headers, the file from which Cloudflare takes the page's headers.

import { Failure } from "../failure.ts";

/** By directive. */
export type Sources = Readonly<Record<string, readonly string[] | undefined>>;

const POLICY = /(?<=^[ \t]*Content-Security-Policy[ \t]*:).*/gim;
/** Cloudflare drops a longer line, and the page would then have no policy at all. */
const MAX_POLICY_LENGTH = 1960;

/** Adds to each policy in the file. A directive that a policy lacks starts from 'self'. */
export function addSources(headers: string, sources: Sources = {}): string {
  const added = headers.replace(POLICY, (policy) => ` ${widen(policy, sources)}`);
  if (!Object.values(sources).some((list) => list?.some((source) => source.includes("."))))
    return added;
  // Sign-in providers check which site is asking. This tells them that, and never a room's code.
  return added.replace(/(?<=Referrer-Policy: )same-origin/, "strict-origin-when-cross-origin");
}

export function allowFraming(headers: string, origins: readonly string[]): string {
  // An owner's own file that has no such directive is left to mean what it says.
  if (origins.length === 0 || !/frame-ancestors/i.test(headers)) return headers;
  return headers
    .replace(POLICY, (policy) => ` ${widen(policy, { "frame-ancestors": ["'self'", ...origins] })}`)
    .replace(/^[ \t]*X-Frame-Options[ \t]*:.*\r?\n?/gim, "");
}

/** Lets the side-by-side pages under /dev/, and no others, frame one another. */
export function allowPanes(headers: string, base: string): string {
  const [policy = ""] = headers.match(POLICY) ?? [];
  const rule = [
    `${base}/dev/*`,
    "! X-Frame-Options",
    "! Content-Security-Policy",
    `Content-Security-Policy: ${widen(policy, { "frame-src": ["'self'"], "frame-ancestors": ["'self'"] })}`,
  ];
  return `${headers}\n${rule.join("\n  ")}\n`;
}

/** The rules' paths are written as if the site were at the root. The one for everything stays so. */
export function moveRules(headers: string, base: string): string {
  return headers.replace(/^(?=\/(?!\*\s*$))/gm, base);
}

function widen(policy: string, sources: Sources): string {
  const directives = new Map<string, readonly string[]>();
  for (const directive of policy.split(";")) {
    const [name, ...allowed] = directive.trim().split(/\s+/);
    if (name) directives.set(name.toLowerCase(), allowed);
  }
  for (const [name, more = []] of Object.entries(sources)) {
    const allowed = (directives.get(name) ?? ["'self'"]).filter((it) => it !== "'none'");
    if (more.length > 0) directives.set(name, [...new Set([...allowed, ...more])]);
  }
  const widened = [...directives].map((directive) => directive.flat().join(" ")).join("; ");
  if (widened.length <= MAX_POLICY_LENGTH) return widened;
  throw new Failure(
    `With csp and ALLOWED_ORIGINS, the Content-Security-Policy has ${widened.length} characters. Cloudflare has room for ${MAX_POLICY_LENGTH}.`,
  );
}
