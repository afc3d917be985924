// Rooms that the owner's own code makes.

import * as v from "valibot";
import { CODE_LENGTH, codeFrom } from "../base/room-code.ts";
import type { RoomOptions } from "../room/options.ts";
import type { Skill } from "../sim/define/game.ts";
import { readGiven } from "../sim/define/given.ts";
import type { Env } from "./bindings.ts";
import { createRoom, withRoom } from "./calls.ts";
import type { Catalogue } from "./catalogue.ts";
import { accountId, type Doors, MAX_ID_LENGTH, storable } from "./doors.ts";
import { ApiError } from "./errors.ts";
import { bodySchema } from "./http/body.ts";
import { checkOptions, creation } from "./http/choices.ts";

const MAX_PLAYERS = 2500;
const MAX_DATA_LENGTH = 16_000;
/** How many codes a key has, in case another room has happened on its first. */
const CODES_PER_KEY = 3;

export interface OwnRoom {
  readonly game: string;
  readonly level?: string | undefined;
  readonly public?: boolean | undefined;
  readonly bots?: number | undefined;
  readonly skill?: Skill | undefined;
  readonly settings?: unknown;
  /** The owner's name for it. If a room already has this key, only `players` is taken up. */
  readonly key?: string | undefined;
  /** The only ones who may enter, by `authenticate`'s ids. */
  readonly players?: readonly string[] | undefined;
  /** For `world.data` and `onFinish`. */
  readonly data?: object | undefined;
  /** Unless this is false, its host may not change the game or the bots, nor remove anyone. */
  readonly locked?: boolean | undefined;
}

export interface OpenedRoom {
  readonly code: string;
  /** False if it was found by its key. */
  readonly created: boolean;
}

const KEY = `must be text of 1 to ${MAX_ID_LENGTH} characters`;
const PLAYERS = `must be a list of at most ${MAX_PLAYERS} ids`;

const ownRoom = bodySchema({
  ...creation.entries,
  key: v.optional(v.pipe(v.string(KEY), v.minLength(1, KEY), v.maxLength(MAX_ID_LENGTH, KEY))),
  players: v.optional(v.pipe(v.array(accountId, PLAYERS), v.maxLength(MAX_PLAYERS, PLAYERS))),
  data: v.optional(storable(MAX_DATA_LENGTH)),
  locked: v.optional(v.boolean("must be true or false"), true),
});

/** Rejects with an error that names what is wrong. */
export async function openOwnRoom(
  catalogue: Catalogue,
  doors: Doors<unknown>,
  env: Env,
  asked: OwnRoom,
): Promise<OpenedRoom> {
  const wrong = (problem: string): ApiError =>
    new ApiError(400, "bad-request", `openRoom: ${problem}.`);
  const { success, output, issues } = v.safeParse(ownRoom, asked);
  if (!success) throw wrong(`${v.getDotPath(issues[0]) ?? "the room"} ${issues[0].message}`);
  if (output.players && !doors.authenticate)
    throw wrong("players needs authenticate, to say who is who");
  if (output.players && output.public) throw wrong("a room with players cannot be public");
  const options: RoomOptions = checkOptions(catalogue, env, output);
  const ruleset = catalogue.ruleset(env, options.game, options.level, options.settings);
  const { problem } = readGiven(ruleset.data, options.data);
  if (problem) throw wrong(problem);
  if (options.key !== undefined) return findOrMake(env, options.key, options);
  return { code: await createRoom(env, options, undefined), created: true };
}

async function findOrMake(env: Env, key: string, options: RoomOptions): Promise<OpenedRoom> {
  const codes = Array.from({ length: CODES_PER_KEY }, (_, attempt) => codeFor(env, key, attempt));
  const isOurs = (code: string): Promise<boolean> =>
    withRoom(env, code, async (room) => room.reopen(key, options.players));
  // All are tried first, since the room that stood in this one's way may since have expired.
  for (const code of codes) if (await isOurs(code)) return { code, created: false };
  for (const code of codes) {
    if (await withRoom(env, code, (room) => room.create(code, options)))
      return { code, created: true };
    // Another request may just have made it.
    if (await isOurs(code)) return { code, created: false };
  }
  throw new ApiError(503, "no-free-code", "Every code for that key is taken by another room.");
}

/** An object's id is a keyed hash of its name, so whoever knows the key still cannot work out the code. */
function codeFor(env: Env, key: string, attempt: number): string {
  const id = env.ROOMS.idFromName(`key ${attempt} ${JSON.stringify(key)}`).toString();
  const word = (i: number): number => Number.parseInt(id.slice(4 * i, 4 * i + 4), 16);
  return codeFrom(Array.from({ length: CODE_LENGTH }, (_, i) => word(i + 1)));
}
