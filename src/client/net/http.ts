import { CODE_RULE } from "../../base/room-code.ts";
import { linkedCode } from "../../wire/links.ts";
import { quotaMessage, SPENDING_MESSAGE } from "../../wire/quota.ts";
import { TAB } from "../tab.ts";
import { Refusal } from "./refusal.ts";

/** Longer than the slowest route takes. */
const ABANDON_MS = 25_000;
const PROBE_MS = 3000;

/** Cloudflare's error numbers. */
const DAILY_LIMIT = "1027";
const SPENDING_LIMIT = "1103";

/**
 * Where the server's routes begin, from its address or from a room's link. One with no scheme is
 * https, unless it is plainly a local server's, or a path from the page at `from`.
 */
export function baseOf(address: string, from?: string): string {
  const local = /^(localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?(\/|$)/i.test(address);
  const relative = /^[./]/.test(address);
  const whole =
    relative || address.includes("://") ? address : `http${local ? "" : "s"}://${address}`;
  try {
    const { protocol, origin, pathname } = new URL(whole, from);
    const room = [...pathname.matchAll(/\/r\/[^/]*/gi)].find(([part]) => linkedCode(part));
    if (/^https?:$/.test(protocol))
      return origin + pathname.slice(0, room?.index).replace(/\/+$/, "");
  } catch {
    // A malformed address gets the same error as a wrong scheme, below.
  }
  throw new Refusal(`"${address}" is not an http or https address.`, "bad-address");
}

export function codeOf(link: string): string {
  const code = linkedCode(link);
  if (code) return code;
  throw new Refusal(
    `"${link}" is not a room's link, which ends in /r/ and a code. ${CODE_RULE}`,
    "unknown-room",
  );
}

export interface Call {
  /** Makes it a POST. */
  readonly body?: unknown;
  readonly token?: string | undefined;
  /** Send cookies to another origin too. */
  readonly cookies?: boolean | undefined;
  /** The answer is a file, and not JSON. */
  readonly bytes?: boolean;
  readonly withinMs?: number;
}

/** Calls the server's JSON API. Rejects with a `Refusal`. */
export async function ask<T>(base: string, path: string, call: Call = {}): Promise<T> {
  const { body, token, cookies, withinMs = ABANDON_MS } = call;
  // Otherwise fetch would throw, and quote the token as it did.
  if (token && /[^ -~]/.test(token))
    throw new Refusal("A token must be printable ASCII, to fit in a header.");
  const request: RequestInit = {
    // With no Content-Type, a page on another origin is spared a preflight.
    ...(body !== undefined && { method: "POST", body: JSON.stringify(body) }),
    ...(token && { headers: { Authorization: `Bearer ${token}` } }),
    ...(cookies && { credentials: "include" }),
    signal: AbortSignal.timeout(withinMs),
  };
  const [response, content] = await fetch(base + path, request)
    .then((response) => (wasDropped(response) ? fetch(base + path, request) : response))
    .then(async (response) => [response, await response.arrayBuffer()] as const)
    .catch(async (error) => {
      throw await whyUnread(base, error);
    });
  if (response.ok && call.bytes) return new Uint8Array(content) as T;
  const text = new TextDecoder().decode(content);
  const json = (await new Response(text).json().catch(() => undefined)) as
    | (T & { error?: { message?: string; code?: string } })
    | undefined;
  if (response.ok && json) return json;
  if (json?.error?.message) throw new Refusal(json.error.message, json.error.code);
  throw foreignAnswer(base, response.status, text);
}

/**
 * How `wrangler dev` answers a POST that it lost on the way to the Worker: during a reload, or on a
 * connection that closed just then. It is safe to send again, since at worst a spare room expires.
 */
function wasDropped({ status, headers }: Response): boolean {
  return status === 503 && headers.get("Retry-After") === "0";
}

/** Node says what went wrong. A browser tells a page nothing, not even that CORS hid the answer. */
async function whyUnread(base: string, { name, cause }: Error): Promise<Refusal> {
  const { code, message } = Object(cause);
  if (cause) return new Refusal(`Cannot reach ${base}: ${code ?? message}.`, "unreachable");
  const origin = TAB?.origin;
  const foreign = origin && origin !== new URL(base).origin && name !== "TimeoutError";
  const blind = { mode: "no-cors", signal: AbortSignal.timeout(PROBE_MS) } as RequestInit;
  if (!foreign || !(await fetch(`${base}/api/health`, blind).catch(() => undefined)))
    return new Refusal("The server cannot be reached. Check your connection.", "unreachable");
  return new Refusal(
    `Pages from ${origin} may not use this server, or it is over its quota. Its owner can add that address to ALLOWED_ORIGINS.`,
    "foreign-origin",
  );
}

/** Reads what Cloudflare said in the Worker's place, as a page, as text or as JSON, or some other site did. */
function foreignAnswer(base: string, status: number, body: string): Refusal {
  if (status !== 429 && status < 500)
    return new Refusal(`${base} did not answer as an Edgecade server does (${status}).`, "failed");
  const number = /error[ _]?(?:code)?[":\s]*(1\d{3})\b/i.exec(body.replace(/<[^>]*>/g, " "))?.[1];
  if (number === SPENDING_LIMIT) return new Refusal(SPENDING_MESSAGE, "over-quota");
  if (number === DAILY_LIMIT || (status === 429 && !number)) {
    return new Refusal(quotaMessage(Date.now()), "over-quota");
  }
  return new Refusal(`The server answered ${status}.`, "failed");
}

export function socketUrl(base: string, code: string): string {
  return `${base.replace(/^http/, "ws")}/api/rooms/${code}/ws`;
}
