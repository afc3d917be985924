// The routes under /api/rooms.

import { type Context, Hono } from "hono";
import { CODE_RULE, normalCode } from "../wire/codes.ts";
import { readBody } from "./body.ts";
import { continentOf, placeOf, roomLink } from "./caller.ts";
import type { Catalogue } from "./catalogue.ts";
import { checkOptions, creation } from "./choices.ts";
import type { Env } from "./env.ts";
import { ApiError } from "./errors.ts";
import { socketUrl } from "./room-object.ts";
import { createRoom, withRoom } from "./room-stubs.ts";

export function roomRoutes(catalogue: Catalogue): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>()
    .post("/", async (c) => {
      const options = checkOptions(catalogue, c.env, await readBody(c, creation));
      const code = await createRoom(c.env, options, continentOf(c));
      return c.json(roomLink(c, code), 201);
    })
    .get("/:code", async (c) => {
      const code = codeOf(c);
      const status = await withRoom(c.env, code, async (room) => room.status());
      if (!status) throw unknownRoom(code);
      return c.json({ code, ...status });
    })
    .get("/:code/ws", async (c) => {
      const code = codeOf(c);
      if (c.req.header("Upgrade")?.toLowerCase() !== "websocket") {
        throw new ApiError(426, "upgrade-required", "This route is a WebSocket.");
      }
      const response = await withRoom(c.env, code, (room) =>
        room.fetch(socketUrl(placeOf(c)), { headers: { Upgrade: "websocket" } }),
      );
      if (response.status === 404) throw unknownRoom(code);
      return response;
    });
}

function codeOf(c: Context): string {
  const code = normalCode(c.req.param("code") ?? "");
  if (!code) throw new ApiError(404, "unknown-room", `There is no such room. ${CODE_RULE}`);
  return code;
}

function unknownRoom(code: string): ApiError {
  return new ApiError(404, "unknown-room", `There is no room with the code ${code}.`);
}
