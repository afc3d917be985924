// A replay's routes: what its page asks for under /api/replays, and the page itself under /w.

import { Hono } from "hono";
import { clock } from "../../base/clock.ts";
import { tidyPath } from "../../wire/links.ts";
import type { ReplayInfo } from "../../wire/replays.ts";
import type { SiteSettings } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { withReplay, withRoom } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import type { Doors } from "../doors.ts";
import { ApiError } from "../errors.ts";
import { findReplay } from "../replay/calls.ts";
import type { Summary } from "../replay/file.ts";
import { admitted } from "./access.ts";
import type { RequestContext } from "./caller.ts";
import { type Preview, serveLink } from "./page.ts";
import { throttle } from "./throttle.ts";

export function replayRoutes(
  catalogue: Catalogue,
  site: SiteSettings,
  doors: Doors<unknown>,
): Hono<{ Bindings: Env }> {
  const open = async (c: RequestContext): Promise<Summary> => {
    const replay = await lookUp(c, c.req.param("id"));
    if (!replay) {
      const message = "There is no such replay. It may have expired, or been deleted.";
      throw new ApiError(404, "unknown-replay", message);
    }
    await admitted(c, doors, replay.players);
    return replay;
  };
  const preview = async (c: RequestContext): Promise<Preview | undefined> => {
    const replay = await lookUp(c, tidyPath(c.req.path.slice(site.base.length)).split("/")[2]);
    const game = replay && !replay.players ? catalogue.find(replay.game) : undefined;
    if (!replay || !game) return undefined;
    return {
      subject: game.name,
      title: `Watch a ${replay.clip ? "clip" : "replay"} of ${game.name} (${clock(replay.seconds * 1000)})`,
      description: game.description ?? site.description ?? "",
      path: `/w/${replay.id}`,
    };
  };
  return new Hono<{ Bindings: Env }>()
    .get("/api/replays/:id", async (c) => {
      const { id, game, level, seconds, bytes, clip, at } = await open(c);
      const deployed = catalogue.find(game);
      const config = deployed && catalogue.config(deployed, c.env);
      return c.json({ id, game, level, seconds, bytes, clip, at, config } satisfies ReplayInfo);
    })
    .get("/api/replays/:id/data", async (c) => {
      const { id } = await open(c);
      const file = await withReplay(c.env, id, async (it) => it.read());
      return c.body(file, 200, { "Content-Type": "application/octet-stream" });
    })
    .get("/w/*", (c) => serveLink(c, site, preview(c)));
}

/** Its `players` are those that its room has now or, once that is gone, had then. */
async function lookUp(c: RequestContext, id = ""): Promise<Summary | undefined> {
  await throttle(c, "replay");
  const replay = await findReplay(c.env, id);
  if (!replay?.listedBy) return replay;
  const shelf = await withRoom(c.env, replay.listedBy, async (room) => room.shelf());
  return shelf?.name === replay.shelf ? { ...replay, players: shelf.players } : replay;
}
