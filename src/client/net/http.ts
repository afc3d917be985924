import { CODE_RULE } from "../../base/room-code.ts";
import { linkedCode } from "../../wire/links.ts";

const TIMEOUT_MS = 10_000;

/** The server cannot be reached, or has said no. The message says why, in one line. */
export class ServerError extends Error {
  override readonly name = "ServerError";
}

/** A link's origin. One typed with no scheme is https, unless it is plainly a local server's. */
export function originOf(link: string): string {
  const local = /^(localhost|[\d.]+|\[[\da-f:]+\])(:\d+)?(\/|$)/i.test(link);
  const url = link.includes("://") ? link : `${local ? "http" : "https"}://${link}`;
  try {
    if (/^https?:/i.test(url)) return new URL(url).origin;
  } catch {
    // A malformed address gets the same error as a wrong scheme, below.
  }
  throw new ServerError(`"${link}" is not an http or https address.`);
}

export function codeOf(link: string): string {
  const code = linkedCode(link);
  if (code) return code;
  throw new ServerError(
    `"${link}" is not a room's link, which ends in /r/ and a code. ${CODE_RULE}`,
  );
}

export function socketUrl(origin: string, code: string): string {
  return `${origin.replace(/^http/, "ws")}/api/rooms/${code}/ws`;
}

/** Calls the server's JSON API, with a GET or, if there is a body, a POST. */
export async function ask<T>(origin: string, path: string, body?: unknown): Promise<T> {
  const post = body === undefined ? {} : { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(origin + path, {
    ...post,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error) => {
    throw new ServerError(
      `Cannot reach ${origin}: ${error.cause?.code ?? error.cause?.message ?? error.message}.`,
    );
  });
  const json = (await response.json().catch(() => undefined)) as
    | (T & { error?: { message?: string } })
    | undefined;
  if (response.ok && json) return json;
  throw new ServerError(
    json?.error?.message ??
      `${origin} did not answer as an Edgecade server does (${response.status}).`,
  );
}
