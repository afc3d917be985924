// The routes by which a player finds a room, and the name that they will have in it.

import { Hono } from "hono";
import * as v from "valibot";
import { cleanName, defaultName } from "../../base/names.ts";
import type { Screen } from "../../base/owner.ts";
import { playerId } from "../../base/player-id.ts";
import { MAX_AVOIDED, type PublicRoom } from "../../wire/api.ts";
import type { SiteSettings } from "../../wire/site.ts";
import type { Env } from "../bindings.ts";
import { createRoom, withDirectory } from "../calls.ts";
import type { Catalogue } from "../catalogue.ts";
import { type Doors, screener } from "../doors.ts";
import { ApiError } from "../errors.ts";
import { quotaReason } from "../quota.ts";
import { refuseIfSpent } from "../spending.ts";
import { within } from "../stubs.ts";
import { accountOf } from "./access.ts";
import { bodySchema, readBody } from "./body.ts";
import { geographyOf, regionOf, roomLink } from "./caller.ts";
import { checkOptions, creation, gameNamed } from "./choices.ts";
import { throttle } from "./throttle.ts";

const LIST_TIMEOUT_MS = 5000;
/** In a rush a player waits while the rooms ahead of theirs are created one by one. */
const QUICK_TIMEOUT_MS = 15_000;

const AVOID = `must be a list of at most ${MAX_AVOIDED} room codes`;

const quickPlay = bodySchema({
  game: creation.entries.game,
  level: creation.entries.level,
  avoid: v.optional(
    v.pipe(
      v.array(v.pipe(v.string(AVOID), v.toUpperCase()), AVOID),
      v.maxLength(MAX_AVOIDED, AVOID),
    ),
    [],
  ),
});

const naming = bodySchema({
  key: v.string("must be text"),
  name: v.optional(v.string("must be text"), ""),
});

export function lobbyRoutes(
  catalogue: Catalogue,
  site: SiteSettings,
  doors: Doors<unknown>,
): Hono<{ Bindings: Env }> {
  return new Hono<{ Bindings: Env }>()
    .post("/quick", async (c) => {
      await throttle(c, "quick");
      const { avoid, ...asked } = await readBody(c, quickPlay);
      const options = checkOptions(catalogue, c.env, { ...asked, public: true });
      await refuseIfSpent(c.env);
      const region = regionOf(c);
      if (!site.newRooms) {
        const { game, level } = options;
        const found = withDirectory(c.env, game, async (it) => it.seat(level, region, avoid));
        const code = await within(LIST_TIMEOUT_MS, found);
        if (code) return c.json(roomLink(c, site, code));
        throw new ApiError(
          404,
          "no-open-room",
          "No room has a free seat just now. Try again later.",
        );
      }
      const promised = withDirectory(c.env, options.game, (it) => it.quick(options, region, avoid));
      const code = await within(QUICK_TIMEOUT_MS, promised).catch((error) => {
        // Without the directory, a new room is better than no game.
        logFailure(options.game, error);
        return createRoom(c.env, options, region);
      });
      return c.json(roomLink(c, site, code));
    })
    .get("/rooms", async (c) => {
      await throttle(c, "list");
      const id = c.req.query("game");
      const games = id ? [gameNamed(catalogue, id)] : catalogue.games;
      const lists = await Promise.all(games.map((game) => publicRooms(c.env, game.id)));
      if (lists.every((list) => list === undefined)) {
        const message = "The list of public rooms is unavailable. Room links still work.";
        throw new ApiError(503, "directory-down", message);
      }
      return c.json({ rooms: lists.flatMap((list) => list ?? []) });
    })
    .post("/name", async (c) => {
      await throttle(c, "name");
      const { key, name } = await readBody(c, naming);
      const account = await accountOf(c, doors);
      const player = playerId(key, account);
      const signedIn = account && { account: player };
      if (account?.name) return c.json({ name: account.name, named: true, ...signedIn });
      const given = name.trim()
        ? await screenedName(name, account?.id ?? player, screener(doors, c.env))
        : defaultName(geographyOf(c), player);
      return c.json({ name: given, ...signedIn });
    });
}

async function screenedName(
  typed: string,
  player: string,
  screen: Screen | undefined,
): Promise<string> {
  const text = cleanName(typed);
  const answer = text && screen ? await screen({ kind: "name", text, player }) : { text };
  if ("refuse" in answer) {
    // A page forgets a `bad-name`, and must not because of a passing fault.
    throw answer.fault
      ? new ApiError(503, "screen-failed", answer.refuse)
      : new ApiError(400, "bad-name", answer.refuse);
  }
  const name = cleanName(answer.text);
  if (name) return name;
  throw new ApiError(400, "bad-name", "A name needs at least one visible character.");
}

async function publicRooms(env: Env, game: string): Promise<PublicRoom[] | undefined> {
  try {
    const listed = withDirectory(env, game, async (directory) => directory.list());
    return (await within(LIST_TIMEOUT_MS, listed)).map((room) => ({ ...room, game }));
  } catch (error) {
    if (quotaReason(error)) throw error;
    logFailure(game, error);
    return undefined;
  }
}

function logFailure(game: string, error: unknown): void {
  console.warn({ event: "directory-failed", game, error: String(error) });
}
