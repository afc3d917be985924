// What a request says about whoever made it.

import type { Context } from "hono";
import { expandIPv6 } from "hono/utils/ipaddr";
import type { Geography } from "../../base/names.ts";
import type { SiteSettings } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { type Region, regionAt } from "../regions.ts";
import { cityNames } from "../variables.ts";

export type RequestContext = Context<{ Bindings: Env }>;

function cf(c: RequestContext): Partial<IncomingRequestCfProperties> {
  return (c.req.raw.cf ?? {}) as Partial<IncomingRequestCfProperties>;
}

/** For a player's default name. Empty if the owner has switched CITY_NAMES off. */
export function geographyOf(c: RequestContext): Geography {
  const { city, country } = cf(c);
  return cityNames(c.env) ? { city, country } : {};
}

export function regionOf(c: RequestContext): Region | undefined {
  return regionAt(cf(c));
}

/**
 * What their requests are rate-limited by: an IPv4 address, or the /64 of an IPv6 one, since any
 * subscriber has a whole /64 to pick from. Nothing for loopback, which only a local server sees.
 */
export function networkOf(c: RequestContext): string | undefined {
  const address = c.req
    .header("CF-Connecting-IP")
    ?.toLowerCase()
    .replace(/^::ffff:(?=.*\.)/, "");
  if (!address || address === "::1" || address.startsWith("127.")) return undefined;
  return address.includes(":") ? expandIPv6(address).split(":", 4).join(":") : address;
}

/** The whole address of a path within the site, on the host name that the caller used. */
export function linkTo(c: RequestContext, site: SiteSettings, path: string): string {
  return new URL(site.base + path, c.req.url).href;
}

export function roomLink(
  c: RequestContext,
  site: SiteSettings,
  code: string,
): { code: string; url: string } {
  return { code, url: linkTo(c, site, `/r/${code}`) };
}
