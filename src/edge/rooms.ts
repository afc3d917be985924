// The routes under /api/rooms.

import { type Context, Hono } from "hono";
import * as v from "valibot";
import { type RoomOptions, rulesetFor } from "../room/options.ts";
import { ConfigError } from "../sim/config.ts";
import { SKILLS } from "../sim/game.ts";
import type { Ruleset } from "../sim/ruleset.ts";
import { CODE_RULE, normalCode, randomCode } from "../wire/codes.ts";
import { bodySchema, readBody } from "./body.ts";
import type { Catalogue } from "./catalogue.ts";
import { alarmMs, type Env } from "./env.ts";
import { ApiError } from "./errors.ts";
import { type RoomObject, socketUrl } from "./room-object.ts";
import { withStub } from "./stubs.ts";

const CODE_ATTEMPTS = 5;
const BOTS = "must be a whole number from 0";

const creation = bodySchema({
  game: v.string("must be a game's id"),
  level: v.optional(v.string("must be a level's id")),
  public: v.optional(v.boolean("must be true or false"), false),
  bots: v.optional(v.pipe(v.number(BOTS), v.integer(BOTS), v.minValue(0, BOTS))),
  skill: v.optional(v.picklist(SKILLS, `must be one of ${SKILLS.join(", ")}`)),
  settings: v.optional(v.unknown()),
});

export function roomRoutes(catalogue: Catalogue): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>()
    .post("/", async (c) => {
      const options = checkOptions(catalogue, c.env, await readBody(c, creation));
      const code = await createRoom(c.env, options);
      return c.json({ code, url: new URL(`/r/${code}`, c.req.url).href }, 201);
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
      const { city, country } = (c.req.raw.cf ?? {}) as Partial<IncomingRequestCfProperties>;
      const response = await withRoom(c.env, code, (room) =>
        room.fetch(socketUrl({ city, country }), { headers: { Upgrade: "websocket" } }),
      );
      if (response.status === 404) throw unknownRoom(code);
      return response;
    });
}

function checkOptions(
  catalogue: Catalogue,
  env: Env,
  asked: v.InferOutput<typeof creation>,
): RoomOptions {
  const game = catalogue.find(asked.game);
  if (!game) {
    throw new ApiError(
      400,
      "unknown-game",
      `There is no game "${asked.game}"; the games are ${catalogue.ids}.`,
    );
  }
  // The owner's mistakes are found first, so that they are not laid at the caller's door.
  alarmMs(env);
  const config = catalogue.config(game, env);
  const levels = Object.keys(game.levels(config));
  if (asked.level !== undefined && !levels.includes(asked.level)) {
    const message = `${game.name} has no level "${asked.level}"; its levels are ${levels.join(", ")}.`;
    throw new ApiError(400, "unknown-level", message);
  }
  let ruleset: Ruleset;
  try {
    ruleset = rulesetFor(game, config, asked.settings, asked.level);
  } catch (error) {
    throw error instanceof ConfigError ? new ApiError(400, "bad-settings", error.message) : error;
  }
  const most = game.bot ? ruleset.seats - 1 : 0;
  if ((asked.bots ?? 0) > most) {
    throw new ApiError(
      400,
      "bad-request",
      `bots ${BOTS} to ${most} in this room, not ${asked.bots}.`,
    );
  }
  return { ...asked, level: ruleset.levelId };
}

async function createRoom(env: Env, options: RoomOptions): Promise<string> {
  for (let attempt = 0; attempt < CODE_ATTEMPTS; attempt++) {
    const code = randomCode();
    if (await withRoom(env, code, (room) => room.create(code, options))) return code;
  }
  throw new ApiError(503, "no-free-code", "No free room code was found. Try again.");
}

function withRoom<T>(
  env: Env,
  code: string,
  call: (room: DurableObjectStub<RoomObject>) => Promise<T>,
): Promise<T> {
  return withStub(() => env.ROOMS.getByName(code), call);
}

function codeOf(c: Context): string {
  const code = normalCode(c.req.param("code") ?? "");
  if (!code) throw new ApiError(404, "unknown-room", `There is no such room. ${CODE_RULE}`);
  return code;
}

function unknownRoom(code: string): ApiError {
  return new ApiError(404, "unknown-room", `There is no room with the code ${code}.`);
}
