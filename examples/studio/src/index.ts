import { host } from "edgecade/host";
import { Hono } from "hono";
import { build } from "../dist/build.ts";
import { game } from "./game.ts";
import { games } from "./games.ts";
import type { Bindings } from "./server/bindings.ts";
import { recordResult } from "./server/database.ts";
import { studioRoutes } from "./server/routes.ts";
import { whoHolds } from "./server/tokens.ts";

const hosted = host<Bindings>({
  games,
  build,
  async authenticate({ token, env }) {
    const who = await whoHolds(token, env);
    if ("refuse" in who) return who;
    return { id: who.id, name: who.profile.name, profile: { colour: who.profile.colour } };
  },
  onFinish: (result, env) => recordResult(env.DB, result),
});

export const { Room, Directory, Player, Replay, Relay } = hosted;

export default new Hono()
  .route(
    "/api/studio",
    studioRoutes((env, key) => hosted.openRoom(env, { game: game.id, key })),
  )
  .route("/", hosted.app);
