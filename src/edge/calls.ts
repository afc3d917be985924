// Calls to the Durable Objects, by name.

import { randomCode } from "../base/room-code.ts";
import type { RoomOptions } from "../room/options.ts";
import type { Listing } from "../wire/api.ts";
import type { DirectoryRpc, Env, PlayerRpc, ReplayRpc, RoomRpc } from "./bindings.ts";
import { REGISTER } from "./directory/register.ts";
import { ApiError } from "./errors.ts";
import type { Region } from "./regions.ts";
import { within, withStub } from "./stubs.ts";

const CODE_ATTEMPTS = 5;
/** Short, since players are waiting for the answer. */
const REGISTER_TIMEOUT_MS = 2000;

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

/** Tried only once, since every caller can go on without the answer. */
export async function askRegister<T>(
  env: Env,
  call: (register: DurableObjectStub<DirectoryRpc>) => Promise<T>,
): Promise<T> {
  return within(REGISTER_TIMEOUT_MS, Promise.resolve(call(env.DIRECTORY.getByName(REGISTER))));
}

export function withPlayer<T>(
  env: Env,
  player: string,
  call: (object: DurableObjectStub<PlayerRpc>) => Promise<T>,
): Promise<T> {
  return withStub(() => env.PLAYERS.getByName(player), call);
}

export function withReplay<T>(
  { REPLAYS }: Env,
  name: string,
  call: (object: DurableObjectStub<ReplayRpc>) => Promise<T>,
): Promise<T> {
  if (!REPLAYS) throw new Error("wrangler.toml has no REPLAYS binding.");
  return withStub(() => REPLAYS.getByName(name), call);
}

/** Returns the new room's code. The platform places the room near the Worker, and so near the player. */
export async function createRoom(
  env: Env,
  options: RoomOptions,
  region: Region | undefined,
): Promise<string> {
  const [code] = await underFreeCode((code) =>
    withRoom(env, code, (room) => room.create(code, options, region)),
  );
  return code;
}

/** For a directory, which may be far from the player, so the room is placed by a hint. */
export function createListedRoom(
  env: Env,
  options: RoomOptions,
  region: Region | undefined,
): Promise<[code: string, listing: Listing]> {
  return underFreeCode<Listing>((code) =>
    withStub(
      () => env.ROOMS.getByName(code, region && { locationHint: region }),
      async (room) => room.createListed(code, options, region),
    ),
  );
}

async function underFreeCode<T>(
  create: (code: string) => Promise<T | false>,
): Promise<[string, T]> {
  for (let attempt = 0; attempt < CODE_ATTEMPTS; attempt++) {
    const code = randomCode();
    const created = await create(code);
    if (created) return [code, created];
  }
  throw new ApiError(503, "no-free-code", "No free room code was found. Try again.");
}
