import { env } from "cloudflare:workers";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { TrieRouter } from "hono/router/trie-router";
import type { Game } from "../sim/define/game.ts";
import type { Build } from "../wire/build.ts";
import { siteOf } from "../wire/site.ts";
import type { Env } from "./bindings.ts";
import { Catalogue } from "./catalogue.ts";
import { Directory } from "./directory/object.ts";
import type { Doors } from "./doors.ts";
import { ApiError, errorResponse } from "./errors.ts";
import { MAX_BODY_BYTES } from "./http/body.ts";
import { linkTo } from "./http/caller.ts";
import { shareAcrossOrigins } from "./http/cors.ts";
import { apiHeaders, refuseOtherSites } from "./http/guards.ts";
import { keyRoutes } from "./http/key.ts";
import { lobbyRoutes } from "./http/lobby.ts";
import { playerRoutes } from "./http/players.ts";
import { previewRoutes } from "./http/preview.ts";
import { replayRoutes } from "./http/replays.ts";
import { roomRoutes } from "./http/rooms.ts";
import { underPath } from "./http/sub-path.ts";
import { turnedOffRoutes, withSwitches } from "./http/switches.ts";
import { CodeGuesses } from "./http/throttle.ts";
import { type OpenedRoom, type OwnRoom, openOwnRoom } from "./own-rooms.ts";
import { PlayerObject } from "./player/object.ts";
import { RelayObject } from "./relay/object.ts";
import { deleteReplay } from "./replay/calls.ts";
import { Replay } from "./replay/object.ts";
import { RoomObject } from "./room/object.ts";
import { readSpending, type Spending } from "./spending.ts";
import { checkVariables, warnOfUnframed } from "./variables.ts";
import { warm } from "./warm.ts";

export interface HostOptions<Bindings> extends Doors<Bindings> {
  readonly games: readonly Game[];
  /** From dist/build.ts, which the page imports too. */
  readonly build: Build;
}

export interface Host {
  readonly app: Hono<{ Bindings: Env }>;
  /** For the owner's own routes: makes a room, or finds the one with that `key`. `env` is the Worker's. */
  openRoom(env: object, room: OwnRoom): Promise<OpenedRoom>;
  /** Takes a replay's id or its link, and resolves to whether there was one. */
  deleteReplay(env: object, replay: string): Promise<boolean>;
  /** Today's estimate, and the budget. Nothing unless `DAILY_BUDGET_USD` is set. */
  spending(env: object): Promise<Spending | undefined>;
  readonly Room: new (ctx: DurableObjectState, env: Env) => RoomObject;
  readonly Directory: typeof Directory;
  readonly Player: new (ctx: DurableObjectState, env: Env) => PlayerObject;
  readonly Replay: typeof Replay;
  readonly Relay: typeof RelayObject;
}

/** The Worker and the Durable Object classes that serve these games. */
export function host<Bindings = Env>(options: HostOptions<Bindings>): Host {
  const { games, build } = options;
  const site = siteOf(build);
  const doors = withSwitches(options as Doors<unknown>, site);
  const catalogue = new Catalogue(games, build.config);
  warm(catalogue, env);
  warnOfUnframed(env, build);
  const guesses = new CodeGuesses();
  const tooLarge = (): never => {
    throw new ApiError(413, "too-large", `A request body may be at most ${MAX_BODY_BYTES} bytes.`);
  };

  // Hono's default router is built during the first request, and this one as routes are added.
  const routes = new Hono<{ Bindings: Env }>({ router: new TrieRouter() })
    .basePath(site.base || "/")
    .use("/api/*", apiHeaders, refuseOtherSites, shareAcrossOrigins)
    .post("/api/*", bodyLimit({ maxSize: MAX_BODY_BYTES, onError: tooLarge }))
    .get("/api/health", (c) => c.json({ ok: true, version: build.version, build: build.id }))
    .get("/api/games", (c) => {
      // The lobby asks for this first, so an owner sees a mistake as soon as they look.
      checkVariables(c.env);
      return c.json({ games: games.map((game) => catalogue.summary(game, c.env)) });
    })
    .route("/api", turnedOffRoutes(site))
    .route("/api", lobbyRoutes(catalogue, site, doors))
    .route("/r", previewRoutes(catalogue, guesses, site, !!doors.authenticate))
    .route("/api/rooms", roomRoutes(catalogue, guesses, build, doors))
    .route("/", replayRoutes(catalogue, site, doors))
    .route("/api/key", keyRoutes())
    .route("/api/players", playerRoutes())
    .all("/api/*", notFound)
    // Only a missing asset gets here, say of an earlier build. A browser that was given the page
    // instead would try to run it as a script.
    .all("/assets/*", apiHeaders, notFound)
    // The platform serves the page to requests marked as navigations. Over plain http a browser
    // does not mark them, so they arrive here.
    .get("*", (c) => {
      // The same page, with the headers that let it show players side by side.
      const panes = build.development && c.req.path.startsWith(`${site.base}/dev/`);
      return c.env.ASSETS.fetch(linkTo(c, site, panes ? "/dev/" : "/"));
    })
    .notFound(notFound)
    .onError(errorResponse);
  const app = site.base ? underPath(site.base, routes) : routes;

  class Room extends RoomObject {
    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env, { catalogue, build, doors });
    }
  }
  class Player extends PlayerObject {
    constructor(ctx: DurableObjectState, env: Env) {
      super(ctx, env, doors);
    }
  }
  return {
    app,
    openRoom: (env, room) => openOwnRoom(catalogue, doors, env as Env, room),
    deleteReplay: (env, replay) => deleteReplay(env as Env, replay),
    spending: (env) => readSpending(env as Env),
    Room,
    Directory,
    Player,
    Replay,
    Relay: RelayObject,
  };
}

function notFound(c: Context): Response {
  const message = `There is no route ${c.req.method} ${c.req.path}.`;
  return errorResponse(new ApiError(404, "not-found", message), c);
}
