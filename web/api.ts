import type { GameSummary, PublicRoom, RoomStatus } from "../src/wire/api.ts";
import type { GameChoice } from "../src/wire/messages.ts";
import { quotaMessage, SPENDING_MESSAGE } from "../src/wire/quota.ts";
import { Refusal } from "./asking/ask.ts";
import { PANE } from "./dev/pane-name.ts";

/** Cloudflare's error numbers. */
const DAILY_LIMIT = "1027";
const SPENDING_LIMIT = "1103";

/** Longer than the slowest route takes. By then the player has long been told that it is late. */
const ABANDON_MS = 25_000;
/** A browser that has no key shows nothing until it knows whether its cookie has one. */
const KEY_MS = 4000;

async function request<T>(path: string, body?: unknown, withinMs = ABANDON_MS): Promise<T> {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(withinMs);
  const [response, text] = await fetch(path, { ...(body === undefined ? {} : post), signal })
    .then(async (response) => [response, await response.text()] as const)
    .catch(() => {
      throw new Refusal("The server cannot be reached. Check your connection.", "unreachable");
    });
  const json = await new Response(text).json().catch(() => undefined);
  if (response.ok && json) return json;
  if (json?.error?.message) throw new Refusal(json.error.message, json.error.code);
  throw platformFailure(response.status, text);
}

/** Reads an answer that Cloudflare gave in the Worker's place, as a page, as text or as JSON. */
function platformFailure(status: number, body: string): Refusal {
  const number = /error[ _]?(?:code)?[":\s]*(1\d{3})\b/i.exec(body.replace(/<[^>]*>/g, " "))?.[1];
  if (number === SPENDING_LIMIT) return new Refusal(SPENDING_MESSAGE, "over-quota");
  if (number === DAILY_LIMIT || (status === 429 && !number)) {
    return new Refusal(quotaMessage(Date.now()), "over-quota");
  }
  return new Refusal(`The server answered ${status}.`, "failed");
}

export async function listGames(): Promise<GameSummary[]> {
  return (await request<{ games: GameSummary[] }>("/api/games")).games;
}

export function createRoom(options: GameChoice & { public: boolean }): Promise<{ code: string }> {
  return request("/api/rooms", options);
}

export function quickPlay(game: string, level: string, avoid: string[]): Promise<{ code: string }> {
  return request("/api/quick", { game, level, avoid });
}

export async function listRooms(): Promise<PublicRoom[]> {
  return (await request<{ rooms: PublicRoom[] }>("/api/rooms")).rooms;
}

/** What a room would call this browser: the name tidied or, with none, its default. */
export async function nameFor(key: string, name: string | undefined): Promise<string> {
  return (await request<{ name: string }>("/api/name", { key, name })).name;
}

/** Has the server keep this key in a cookie. With no key, reads the one that is kept there. */
export async function exchangeKey(key?: string): Promise<string | null> {
  // The cookie is the browser's own player's.
  if (PANE) return null;
  return (await request<{ key: string | null }>("/api/key", { key }, KEY_MS)).key;
}

export async function readBuild(): Promise<string> {
  return (await request<{ build: string }>("/api/health")).build;
}

export function readRoom(code: string): Promise<RoomStatus> {
  return request(`/api/rooms/${code}`);
}
