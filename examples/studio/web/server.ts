// The page's side of the studio's API, and of Edgecade's.

import { type Lobby, lobby } from "edgecade/client";
import type { Session } from "../src/profile.ts";

let token: string | undefined;

/** In a frame, a browser may forbid storage. The player is then signed in until the page closes. */
export function currentToken(): string | undefined {
  try {
    return localStorage.getItem("token") ?? token;
  } catch {
    return token;
  }
}

export function keep(session: Session): void {
  token = session.token;
  try {
    localStorage.setItem("token", token);
  } catch {
    // It is kept above.
  }
}

// `edgecade zip` sets this in the copy that it makes for a portal.
export const server: Lobby = lobby(import.meta.env.EDGECADE_SERVER || "/", { token: currentToken });

/** The server does not accept the token. */
export class SignedOut extends Error {}

/** With a body it is a POST. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const response = await fetch(`${server.address}/api/studio/${path}`, {
    ...(body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { Authorization: `Bearer ${currentToken() ?? ""}` },
    }),
    signal: AbortSignal.timeout(15_000),
  }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  if (response?.status === 401) throw new SignedOut(answer?.error);
  throw new Error(answer?.error ?? "The server is not answering. Try again in a moment.");
}
