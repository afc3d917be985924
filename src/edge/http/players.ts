// The routes under /api/players.

import { type Context, Hono } from "hono";
import { playerId } from "../../base/player-id.ts";
import { PLAYER_ID } from "../../wire/buddies.ts";
import type { Env } from "../bindings.ts";
import { withPlayer } from "../calls.ts";
import { ApiError } from "../errors.ts";
import { closeIfOverQuota, requireUpgrade } from "./guards.ts";
import { spend } from "./throttle.ts";

export function playerRoutes(): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>().get("/ws", introduce).get("/:id/ws", (c) => {
    const id = c.req.param("id");
    if (!PLAYER_ID.test(id)) {
      throw new ApiError(404, "unknown-player", "A public id is 24 lower-case hex digits.");
    }
    return connect(c, id);
  });
}

/**
 * Tells a browser its public id, as any object does for a key that is not its own. A browser cannot
 * hash its key, since plain http has no crypto.subtle; and a socket that the Worker held itself
 * would log an error whenever its page went away.
 */
function introduce(c: Context<{ Bindings: Env }>): Promise<Response> {
  return connect(c, playerId(crypto.randomUUID()));
}

async function connect(c: Context<{ Bindings: Env }>, id: string): Promise<Response> {
  requireUpgrade(c);
  await spend(c, "buddies");
  return withPlayer(c.env, id, (player) =>
    player.fetch(`https://player/${id}`, { headers: { Upgrade: "websocket" } }),
  ).catch(closeIfOverQuota);
}
