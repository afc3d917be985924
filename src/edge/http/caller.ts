// What a request says about whoever made it.

import type { Context } from "hono";
import { expandIPv6 } from "hono/utils/ipaddr";
import type { Geography } from "../../base/names.ts";
import type { Env } from "../bindings.ts";
import { cityNames } from "../variables.ts";

export type Call = Context<{ Bindings: Env }>;

function origin(c: Call): Partial<IncomingRequestCfProperties> {
  return (c.req.raw.cf ?? {}) as Partial<IncomingRequestCfProperties>;
}

/** As much as the owner lets a name show. */
export function geographyOf(c: Call): Geography {
  const { city, country } = origin(c);
  return cityNames(c.env) ? { city, country } : {};
}

export function continentOf(c: Call): string | undefined {
  return origin(c).continent;
}

/**
 * What their requests are counted under: an IPv4 address, or the /64 of an IPv6 one, since any
 * subscriber has a whole /64 to pick from. Nothing for loopback, which only a local server sees.
 */
export function networkOf(c: Call): string | undefined {
  const address = c.req
    .header("CF-Connecting-IP")
    ?.toLowerCase()
    .replace(/^::ffff:(?=.*\.)/, "");
  if (!address || address === "::1" || address.startsWith("127.")) return undefined;
  return address.includes(":") ? expandIPv6(address).split(":", 4).join(":") : address;
}

/** On the host name that they used. */
export function roomLink(c: Call, code: string): { code: string; url: string } {
  return { code, url: new URL(`/r/${code}`, c.req.url).href };
}
