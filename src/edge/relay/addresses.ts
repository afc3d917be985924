// How the Worker, a room and its relays find each other. All three are reached only by binding, and
// the Worker writes every URL that it passes on, so no request from outside can name one of these.

import type { Ticket } from "../../relay/crowd.ts";
import type { Env, RelayRpc } from "../bindings.ts";
import type { Region } from "../regions.ts";
import { withStub } from "../stubs.ts";

/** A room's answer to a socket that a relay should hold. The body is a `Referral`. */
export const REFERRED = 421;
/** The number is the version of what passes over a link. */
const LINK = "https://link/1/";

export interface RelayName {
  readonly code: string;
  readonly relay: number;
}

export interface Referral extends RelayName, Ticket {
  /** The room's, so that the relay is made near it. */
  readonly region: Region | undefined;
}

export function relayName({ code, relay }: RelayName): string {
  return `${code}/${relay}`;
}

export function linkUrl(relay: number): string {
  return LINK + relay;
}

/** Which relay is dialling, if this is one. */
export function relayDialling({ url }: Request): number | undefined {
  return url.startsWith(LINK) ? Number(url.slice(LINK.length)) : undefined;
}

export function withRelay<T>(
  { RELAYS }: Env,
  name: RelayName & Partial<Referral>,
  call: (relay: DurableObjectStub<RelayRpc>) => Promise<T>,
): Promise<T> {
  if (!RELAYS) throw new Error("wrangler.toml has no RELAYS binding.");
  return withStub(
    () => RELAYS.getByName(relayName(name), name.region && { locationHint: name.region }),
    call,
  );
}

/** Takes a room's answer to a socket. If that names a relay, opens the socket there. */
export async function followReferral(env: Env, answer: Response): Promise<Response> {
  if (answer.status !== REFERRED) return answer;
  const referral = await answer.json<Referral>();
  const { code, relay, id } = referral;
  const url = `https://relay/?${new URLSearchParams({ code, relay: `${relay}`, id: `${id}` })}`;
  return withRelay(env, referral, (it) => it.fetch(url, { headers: { Upgrade: "websocket" } }));
}
