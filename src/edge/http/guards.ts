// What every API request passes through.

import type { Next } from "hono";
import { FINAL_CLOSE_CODES } from "../../wire/messages.ts";
import { ApiError } from "../errors.ts";
import { quotaReason } from "../quota.ts";
import { allowedOrigins } from "../variables.ts";
import type { RequestContext } from "./caller.ts";

/** Pages get their headers from web/public/_headers. */
const API_HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  "X-Content-Type-Options": "nosniff",
};

export async function apiHeaders(c: RequestContext, next: Next): Promise<void> {
  await next();
  // The response to an upgrade comes from a Durable Object, and its headers are immutable.
  if (c.res.status === 101) return;
  for (const [name, value] of Object.entries(API_HEADERS)) c.res.headers.set(name, value);
}

/**
 * A browser lets any site open a socket or send a POST, and so spend the owner's money from all of
 * its visitors' addresses. But it always names that site in Origin. A request without one is not
 * from a page.
 */
export function refuseOtherSites(c: RequestContext, next: Next): Promise<void> {
  const origin = c.req.header("Origin");
  if (origin === undefined || isOwnOrigin(c, origin)) return next();
  const allowed = allowedOrigins(c.env);
  if (allowed.includes(origin) || allowed.includes("*")) return next();
  const message = `Pages from ${origin} may not use this server. Its owner can add that address to ALLOWED_ORIGINS, as a proxy or tunnel that replaces Host needs.`;
  throw new ApiError(403, "foreign-origin", message);
}

/** Whether the request's cookies may say who is asking. A browser sends them whichever site's page asks. */
export function credentialed(c: RequestContext): boolean {
  const origin = c.req.header("Origin");
  // Another site can have a browser send a GET with no Origin, but the browser then says so here.
  if (origin === undefined) return !c.req.header("Sec-Fetch-Site")?.endsWith("-site");
  return isOwnOrigin(c, origin) || (origin !== "*" && allowedOrigins(c.env).includes(origin));
}

export function isOwnOrigin(c: RequestContext, origin: string | undefined): boolean {
  const own = new URL(c.req.url);
  // A tunnel to a local server shows https to the browser, and speaks http to us.
  return origin === own.origin || origin === `https://${own.host}`;
}

export function requireUpgrade(c: RequestContext): void {
  if (c.req.header("Upgrade")?.toLowerCase() === "websocket") return;
  throw new ApiError(426, "upgrade-required", "This route is a WebSocket.");
}

/**
 * Catches a failed upgrade. A browser hides the reason from the page, which would redial until the
 * quota returned. So the socket is accepted, and closed at once with the reason.
 */
export function closeIfOverQuota(error: unknown): Response {
  const reason = quotaReason(error);
  if (!reason) throw error;
  const { 0: theirs, 1: ours } = new WebSocketPair();
  ours.accept();
  ours.close(FINAL_CLOSE_CODES["over-quota"], reason);
  return new Response(null, { status: 101, webSocket: theirs });
}
