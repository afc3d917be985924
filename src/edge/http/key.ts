// Keeps a copy of a browser's key in a cookie. Safari deletes what a script has stored after seven
// days without a visit, and with it the player's buddies, but spares a cookie that a server has set.

import { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import * as v from "valibot";
import { TOKEN } from "../../base/token.ts";
import type { Env } from "../bindings.ts";
import { ApiError } from "../errors.ts";
import { bodySchema, readBody } from "./body.ts";
import type { RequestContext } from "./caller.ts";
import { isOwnOrigin } from "./guards.ts";

const COOKIE = "edgecade.v1.key";
/** The longest that browsers allow. Each visit starts it again. */
const KEPT_SECONDS = 400 * 24 * 60 * 60;

const KEY = "must be 16 to 64 letters or digits";
const exchange = bodySchema({ key: v.optional(v.pipe(v.string(KEY), v.regex(TOKEN, KEY))) });

/** A page that has a key gives it, and one that has none is given the cookie's, if there is one. */
export function keyRoutes(): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>().post("/", async (c) => {
    requireOwnPage(c);
    const kept = getCookie(c, COOKIE) ?? "";
    const { key = TOKEN.test(kept) ? kept : null } = await readBody(c, exchange);
    if (key) {
      setCookie(c, COOKIE, key, {
        path: c.req.path,
        maxAge: KEPT_SECONDS,
        httpOnly: true,
        sameSite: "Strict",
        // By the page's scheme, not ours: a tunnel speaks http to us, and a home network has no https.
        secure: c.req.header("Origin")?.startsWith("https:") ?? false,
      });
    }
    return c.json({ key });
  });
}

/** ALLOWED_ORIGINS does not count here: whoever reads a key can act as its player. */
function requireOwnPage(c: RequestContext): void {
  // The browser's own verdict holds behind a proxy too, but is not sent over plain http.
  const site = c.req.header("Sec-Fetch-Site");
  if (site ? site === "same-origin" : isOwnOrigin(c, c.req.header("Origin"))) return;
  throw new ApiError(403, "foreign-origin", "Only this server's own page may use this route.");
}
