// The routes under /api/players.

import { Hono } from "hono";
import { PLAYER_ID } from "../../wire/buddies.ts";
import { CLOSE_NORMAL } from "../../wire/messages.ts";
import type { Env } from "../env.ts";
import { ApiError } from "../errors.ts";
import { closeIfOverQuota, requireUpgrade } from "../guards.ts";
import { EdgeSocket } from "../socket.ts";
import { spend } from "../throttle.ts";
import { HELLO_MS } from "./limits.ts";
import { withPlayer } from "./player-object.ts";
import { admit, hangUp, NO_HELLO } from "./tabs.ts";

export function playerRoutes(): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>()
    .get("/ws", async (c) => {
      requireUpgrade(c);
      await spend(c, "buddies");
      return introduce();
    })
    .get("/:id/ws", async (c) => {
      const id = c.req.param("id");
      if (!PLAYER_ID.test(id)) {
        throw new ApiError(404, "unknown-player", "A public id is 24 lower-case hex digits.");
      }
      requireUpgrade(c);
      await spend(c, "buddies");
      return withPlayer(c.env, id, (player) =>
        player.fetch(`https://player/${id}`, { headers: { Upgrade: "websocket" } }),
      ).catch(closeIfOverQuota);
    });
}

/** Tells a browser its public id. It cannot hash its own key: plain http has no crypto.subtle. */
function introduce(): Response {
  const { 0: theirs, 1: ours } = new WebSocketPair();
  const socket = new EdgeSocket(ours);
  const deadline = setTimeout(() => hangUp(socket, "retry", NO_HELLO), HELLO_MS);
  const answer = ({ data }: MessageEvent): void => {
    clearTimeout(deadline);
    admit(socket, data);
  };
  ours.accept();
  ours.addEventListener("message", answer, { once: true });
  // A close must be answered, or the platform finds this request hanging and logs an error.
  ours.addEventListener("close", () => {
    clearTimeout(deadline);
    socket.close(CLOSE_NORMAL, "");
  });
  return new Response(null, { status: 101, webSocket: theirs });
}
