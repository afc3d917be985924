import { HTTPException } from "hono/http-exception";
import { sign, verify } from "hono/jwt";
import type { Profile } from "../profile.ts";
import type { Bindings } from "./bindings.ts";
import { findProfile } from "./database.ts";

/** Each visit renews a token, so this is how long a player may stay away. */
const TOKEN_SECONDS = 30 * 24 * 60 * 60;
const SHORTEST_SECRET = 32;

/** There is no default, on purpose: with one, anybody who had read this file could sign tokens. */
function secretOf({ JWT_SECRET = "" }: Bindings): string {
  if (JWT_SECRET.length >= SHORTEST_SECRET) return JWT_SECRET;
  const message = `This server needs a JWT_SECRET of at least ${SHORTEST_SECRET} characters. Its owner can set one with: npx wrangler secret put JWT_SECRET`;
  throw new HTTPException(503, { message });
}

export function tokenFor(id: string, env: Bindings): Promise<string> {
  const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS;
  return sign({ sub: id, exp }, secretOf(env), "HS256");
}

/** The one check of a token, for rooms and for the studio's own routes alike. */
export async function whoHolds(
  token: string | undefined,
  env: Bindings,
): Promise<{ id: string; profile: Profile } | { refuse: string }> {
  const secret = secretOf(env);
  if (!token) return { refuse: "Sign in to play." };
  let id: string;
  try {
    id = String((await verify(token, secret, "HS256")).sub);
  } catch (error) {
    // Hono's own messages quote the token, so they are not passed on.
    const expired = (error as Error).name === "JwtTokenExpired";
    return { refuse: expired ? "Your sign-in has expired." : "Your sign-in is not valid." };
  }
  const profile = await findProfile(env.DB, id);
  return profile ? { id, profile } : { refuse: "Your account no longer exists." };
}
