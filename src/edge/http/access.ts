// Who is calling, by the owner's `authenticate`.

import type { Account } from "../../base/owner.ts";
import { isListed, NOT_LISTED } from "../../room/people/admission.ts";
import { type Doors, identifier } from "../doors.ts";
import { ApiError } from "../errors.ts";
import type { RequestContext } from "./caller.ts";
import { credentialed } from "./guards.ts";
import { throttle } from "./throttle.ts";

/** What a browser, or Cloudflare Access on its cookie's word, adds whichever site's page is asking. */
const AMBIENT = /^(cookie|authorization|cf-access-.*)$/;

/** The request as the owner's code may see it: with no body, and no credentials from a site that is not trusted. */
export function ownersRequest(c: RequestContext): Request {
  const { url, method, cf } = c.req.raw;
  const trusted = credentialed(c);
  const headers = [...c.req.raw.headers].filter(([name]) => trusted || !AMBIENT.test(name));
  return new Request(url, { method, headers, ...(cf && { cf }) } as RequestInit);
}

/** Nothing for a guest. Throws if the owner refuses them. */
export async function accountOf(
  c: RequestContext,
  doors: Doors<unknown>,
): Promise<Account | undefined> {
  const token = /^Bearer +(.+)$/i.exec(c.req.header("Authorization") ?? "")?.[1];
  const who = (await identifier(doors, ownersRequest(c), c.env)?.(token)) ?? {};
  if (!("refuse" in who)) return who.account;
  throw who.fault
    ? new ApiError(503, "sign-in-failed", who.refuse)
    : new ApiError(401, "refused", who.refuse);
}

/** Throws unless the caller may see what is for these `players`. With no list, anyone may. */
export async function admitted(
  c: RequestContext,
  doors: Doors<unknown>,
  players: readonly string[] | undefined,
): Promise<void> {
  if (!players) return;
  await throttle(c, "sign-in");
  if (!isListed(players, await accountOf(c, doors)))
    throw new ApiError(403, "refused", NOT_LISTED.reason);
}
