// Calls to the Durable Objects, by name.

import { randomCode } from "../base/room-code.ts";
import type { RoomOptions } from "../room/options.ts";
import type { DirectoryRpc, Env, PlayerRpc, RoomRpc } from "./bindings.ts";
import { ApiError } from "./errors.ts";
import { withStub } from "./stubs.ts";

const CODE_ATTEMPTS = 5;

export function withRoom<T>(
  env: Env,
  code: string,
  call: (room: DurableObjectStub<RoomRpc>) => Promise<T>,
): Promise<T> {
  return withStub(() => env.ROOMS.getByName(code), call);
}

export function withDirectory<T>(
  env: Env,
  game: string,
  call: (directory: DurableObjectStub<DirectoryRpc>) => Promise<T>,
): Promise<T> {
  return withStub(() => env.DIRECTORY.getByName(game), call);
}

export function withPlayer<T>(
  env: Env,
  player: string,
  call: (object: DurableObjectStub<PlayerRpc>) => Promise<T>,
): Promise<T> {
  return withStub(() => env.PLAYERS.getByName(player), call);
}

const REGIONS: Readonly<Record<string, DurableObjectLocationHint>> = {
  AF: "afr",
  AS: "apac",
  EU: "weur",
  NA: "enam",
  OC: "oc",
  SA: "sam",
};

/**
 * Returns the new room's code. An object is placed near its first caller. A caller that may be far
 * from the player, such as a directory, passes `remote` to have it placed on `continent` instead.
 */
export async function createRoom(
  env: Env,
  options: RoomOptions,
  continent: string | undefined,
  { remote = false } = {},
): Promise<string> {
  const locationHint = remote && continent ? REGIONS[continent] : undefined;
  for (let attempt = 0; attempt < CODE_ATTEMPTS; attempt++) {
    const code = randomCode();
    const created = await withStub(
      () => env.ROOMS.getByName(code, locationHint && { locationHint }),
      (room) => room.create(code, options, continent),
    );
    if (created) return code;
  }
  throw new ApiError(503, "no-free-code", "No free room code was found. Try again.");
}
