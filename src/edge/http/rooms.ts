// The routes under /api/rooms.

import { type Context, Hono } from "hono";
import { CODE_RULE, normalCode } from "../../base/room-code.ts";
import type { Build } from "../../wire/build.ts";
import type { ReplayListing } from "../../wire/replays.ts";
import { siteOf } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { createRoom, withRoom } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import type { Doors } from "../doors.ts";
import { ApiError } from "../errors.ts";
import { followReferral } from "../relay/addresses.ts";
import { listReplays } from "../replay/calls.ts";
import { socketUrl } from "../room/object.ts";
import { refuseIfSpent } from "../spending.ts";
import { forwarded } from "../upgrade.ts";
import { checkVariables } from "../variables.ts";
import { admitted, ownersRequest } from "./access.ts";
import { readBody } from "./body.ts";
import { geographyOf, linkTo, regionOf, roomLink } from "./caller.ts";
import { checkOptions, creation } from "./choices.ts";
import { closeIfOverQuota, requireUpgrade } from "./guards.ts";
import { StatusCache } from "./statuses.ts";
import { type CodeGuesses, throttle } from "./throttle.ts";

export function roomRoutes(
  catalogue: Catalogue,
  guesses: CodeGuesses,
  build: Build,
  doors: Doors<unknown>,
): Hono<{ Bindings: Env }> {
  const statuses = new StatusCache();
  return new Hono<{ Bindings: Env }>()
    .post("/", async (c) => {
      await throttle(c, "create");
      const options = checkOptions(catalogue, c.env, await readBody(c, creation));
      await refuseIfSpent(c.env);
      const code = await createRoom(c.env, options, regionOf(c));
      return c.json(roomLink(c, siteOf(build), code), 201);
    })
    .use("/:code/*", (c, next) => {
      // With a wrong variable the room would fail to open, and could not tell the caller why.
      checkVariables(c.env);
      return next();
    })
    .get("/:code", async (c) => {
      const code = codeOf(c);
      await guesses.allow(c, code);
      const found = await statuses.read(c, code);
      if (!found) throw unknownRoom(code);
      const { onlyFor, ...status } = found;
      await admitted(c, doors, onlyFor);
      return c.json({ code, ...status });
    })
    .get("/:code/replays", async (c) => {
      const code = codeOf(c);
      await guesses.allow(c, code);
      await throttle(c, "read");
      const shelf = await withRoom(c.env, code, async (room) => room.shelf());
      if (!shelf) throw unknownRoom(code);
      await admitted(c, doors, shelf.players);
      const replays = (await listReplays(c.env, shelf.name)).map(
        (it): ReplayListing => ({ ...it, url: linkTo(c, siteOf(build), `/w/${it.id}`) }),
      );
      return c.json({ replays });
    })
    .get("/:code/ws", async (c) => {
      const code = codeOf(c);
      requireUpgrade(c);
      await guesses.allow(c, code);
      await throttle(c, "join");
      const url = socketUrl(geographyOf(c), build.id, !!c.env.RELAYS);
      const response = await withRoom(c.env, code, (room) =>
        room.fetch(forwarded(url, ownersRequest(c))),
      )
        .then((answer) => followReferral(c.env, answer))
        .catch(closeIfOverQuota);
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
