// The two ways in, for whichever WebSocket the platform has.

import type { Types } from "../sim/define/types.ts";
import type { RoomStatus } from "../wire/api.ts";
import type { Client } from "./client.ts";
import { findGame } from "./loader.ts";
import { codeOf } from "./net/http.ts";
import { Refusal } from "./net/refusal.ts";
import { Server, type ServerOptions } from "./server.ts";
import type { ConnectOptions, Headless, Lobby, LobbyOptions } from "./surface.ts";
import { TAB } from "./tab.ts";

const JOIN_TIMEOUT_MS = 15_000;
const LOOK_TIMEOUT_MS = 10_000;

/** Resolves once the first frame has come, or rejects with the reason why none will. */
export type Connect = <G extends Types>(
  link: string,
  options: ConnectOptions<G>,
) => Promise<Headless<G>>;

/** `address` is the server's, with any sub-path, or a link to one of its rooms. */
export type OpenLobby = (address: string, options?: LobbyOptions) => Lobby;

export function lobbyOpener(open: ServerOptions["open"]): OpenLobby {
  return (address, { token, key, cookies } = {}) =>
    new Server(address, { token, key, cookies, open, tab: TAB });
}

export function connector(open: ServerOptions["open"]): Connect {
  return async (link, { token, key, cookies, ...options }) => {
    const [server, code] = [new Server(link, { token, key, cookies, open }), codeOf(link)];
    // A socket would only go on redialling. Who may enter is left for the room to say.
    const room = await server
      .ask<RoomStatus>(`/api/rooms/${code}`, { withinMs: LOOK_TIMEOUT_MS })
      .catch((refusal: Refusal) => {
        if (!["refused", "sign-in-failed"].includes(refusal.code)) throw refusal;
      });
    if (room && Array.isArray(options.games)) findGame(options.games, room.game);
    return joined(server.join(code, options));
  };
}

/** Resolves once the client's first frame has come. Otherwise closes it, and rejects with the reason. */
export function joined<C extends Client>(client: C): Promise<C> {
  let timer: ReturnType<typeof setTimeout>;
  let unsubscribe: () => void;
  return new Promise<C>((resolve, reject) => {
    const fail = (refusal: Refusal): void => {
      reject(refusal);
      client.close();
    };
    timer = setTimeout(() => {
      const differs = client.mismatches > 0 ? ": the server's rules differ from these" : "";
      const reason = `The room sent no usable frame within ${JOIN_TIMEOUT_MS / 1000} s${differs}.`;
      fail(new Refusal(reason, "unreachable"));
    }, JOIN_TIMEOUT_MS);
    unsubscribe = client.subscribe(({ status }) => {
      if (status.state === "playing") resolve(client);
      else if (status.state === "ended") reject(new Refusal(status.reason, status.why));
      else if (status.state === "reconnecting" && status.reason) fail(new Refusal(status.reason));
    });
  }).finally(() => {
    clearTimeout(timer);
    unsubscribe();
  });
}
