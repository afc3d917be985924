import type { GameSummary, PublicRoom, RoomStatus } from "../src/wire/api.ts";
import type { GameChoice } from "../src/wire/messages.ts";

export class ApiFailure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

async function request<T>(path: string, body?: unknown): Promise<T> {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, body === undefined ? {} : post).catch(() => {
    throw new ApiFailure("unreachable", "The server cannot be reached. Check your connection.");
  });
  const json = await response.json().catch(() => undefined);
  if (response.ok && json) return json;
  throw new ApiFailure(
    json?.error?.code ?? "failed",
    json?.error?.message ?? `The server answered ${response.status}.`,
  );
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

export function readRoom(code: string): Promise<RoomStatus> {
  return request(`/api/rooms/${code}`);
}
