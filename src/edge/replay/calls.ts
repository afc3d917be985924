// What rooms, routes and the owner's code ask of replays.

import { REPLAY_ID, type Store, type Stored } from "../../room/replays/archive.ts";
import type { Env } from "../bindings.ts";
import { withReplay } from "../calls.ts";
import { replayMs } from "../variables.ts";
import type { Summary } from "./file.ts";
import { LEDGER, type Listed } from "./ledger.ts";

/** A project from before replays has no binding for them. */
export function keepsReplays(env: Env): boolean {
  return env.REPLAYS !== undefined && replayMs(env) > 0;
}

export function replayStore(env: Env): Store {
  return async (label, { index, bytes, seconds, ended }) =>
    keepsReplays(env) &&
    withReplay<Stored>(env, label.id, (it) => it.store(label, { index, bytes, seconds, ended }));
}

export async function findReplay(env: Env, id: string): Promise<Summary | undefined> {
  if (!keepsReplays(env) || !REPLAY_ID.test(id)) return undefined;
  return withReplay(env, id, async (it) => it.summary());
}

export async function listReplays(env: Env, shelf: string): Promise<Listed[]> {
  return keepsReplays(env) ? withReplay(env, LEDGER, async (it) => it.list(shelf)) : [];
}

export function replayIdIn(linkOrId: string): string {
  return linkOrId.trim().replace(/^.*\/w\/|[/?#].*$/g, "");
}

/** Takes its id or its link, and resolves to whether there was such a replay. */
export async function deleteReplay(env: Env, replay: string): Promise<boolean> {
  const id = replayIdIn(String(replay));
  if (!REPLAY_ID.test(id)) throw new Error(`"${replay}" is not the id or the link of a replay.`);
  return env.REPLAYS !== undefined && withReplay(env, id, (it) => it.remove());
}
