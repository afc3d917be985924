// What a request says about whoever made it.

import type { Context } from "hono";
import type { Place } from "../room/names.ts";
import { cityNames, type Env } from "./env.ts";

type Call = Context<{ Bindings: Env }>;

function origin(c: Call): Partial<IncomingRequestCfProperties> {
  return (c.req.raw.cf ?? {}) as Partial<IncomingRequestCfProperties>;
}

/** As much as the owner lets a name show. */
export function placeOf(c: Call): Place {
  const { city, country } = origin(c);
  return cityNames(c.env) ? { city, country } : {};
}

export function continentOf(c: Call): string | undefined {
  return origin(c).continent;
}

/** On the host name that they used. */
export function roomLink(c: Call, code: string): { code: string; url: string } {
  return { code, url: new URL(`/r/${code}`, c.req.url).href };
}
