// The routes under /api/players.

import { Hono } from "hono";
import { playerId } from "../../base/player-id.ts";
import { PLAYER_ID } from "../../wire/buddies.ts";
import type { Env } from "../bindings.ts";
import { withPlayer } from "../calls.ts";
import { ApiError } from "../errors.ts";
import { forwarded } from "../upgrade.ts";
import { ownersRequest } from "./access.ts";
import type { RequestContext } from "./caller.ts";
import { closeIfOverQuota, requireUpgrade } from "./guards.ts";
import { throttle } from "./throttle.ts";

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
 * Tells a browser its public id, which it cannot work out itself: plain http has no crypto.subtle.
 * Any player's object answers a key that is not its own with that key's id, so a random one will do.
 * If the Worker held the socket instead, it would log an error whenever the page went away.
 */
function introduce(c: RequestContext): Promise<Response> {
  return connect(c, playerId(crypto.randomUUID()));
}

async function connect(c: RequestContext, id: string): Promise<Response> {
  requireUpgrade(c);
  await throttle(c, "buddies");
  return withPlayer(c.env, id, (player) =>
    player.fetch(forwarded(`https://player/${id}`, ownersRequest(c))),
  ).catch(closeIfOverQuota);
}
