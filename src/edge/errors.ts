import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { ConfigError } from "../sim/define/config.ts";
import { quotaReturnsInMs } from "../wire/quota.ts";
import { isQuotaError, quotaReason } from "./quota.ts";

export class ApiError extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(message);
  }
}

export function errorResponse(error: Error, c: Context): Response {
  const { status, code, message, retryAfterSeconds } = explain(error);
  // A spent budget is logged once, as it runs out, and refusing is then what the owner asked for.
  if (status >= 500 && !(error instanceof ApiError && code === "over-quota"))
    console.error({ event: "request-failed", path: c.req.routePath, error: error.stack });
  if (retryAfterSeconds) c.header("Retry-After", String(retryAfterSeconds));
  return c.json({ error: { code, message } }, status);
}

function explain(error: Error): ApiError {
  if (error instanceof ApiError) return error;
  // A caller's bad settings are thrown as ApiErrors, so a ConfigError is the owner's mistake.
  if (error instanceof ConfigError) return new ApiError(500, "bad-config", error.message);
  const spent = quotaReason(error);
  if (spent) {
    const waitMs = isQuotaError(error) ? quotaReturnsInMs(Date.now()) : 0;
    return new ApiError(503, "over-quota", spent, Math.ceil(waitMs / 1000));
  }
  if (Object(error).overloaded)
    return new ApiError(503, "overloaded", "The room is too busy to answer.");
  return new ApiError(
    500,
    "internal",
    "Something went wrong on the server. Its log has the cause.",
  );
}
