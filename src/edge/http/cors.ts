import type { Next } from "hono";
import { cors } from "hono/cors";
import type { RequestContext } from "./caller.ts";
import { credentialed, isOwnOrigin } from "./guards.ts";

/** A preflight is a billed request, and this is the longest that Chromium remembers one. */
const SHARED = { maxAge: 2 * 60 * 60, exposeHeaders: ["Retry-After"] };

const withCookies = cors({ ...SHARED, origin: (origin) => origin, credentials: true });
const withoutCookies = cors({ ...SHARED, origin: "*" });

/** Lets a page on another origin read the answer. It must come after `refuseOtherSites`. */
export function shareAcrossOrigins(c: RequestContext, next: Next): ReturnType<typeof withCookies> {
  const origin = c.req.header("Origin");
  // CORS does not apply to a socket, and the key is for our own page alone.
  const exempt = c.req.header("Upgrade") !== undefined || c.req.path.endsWith("/api/key");
  if (origin === undefined || isOwnOrigin(c, origin) || exempt) return next();
  return (credentialed(c) ? withCookies : withoutCookies)(c, next);
}
