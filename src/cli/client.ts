// `edgecade/client` under Node, which before version 22 has no WebSocket of its own.

import { WebSocket } from "ws";
import { type Connect, connector, lobbyOpener, type OpenLobby } from "../client/connect.ts";
import type { WebSocketLike } from "../client/net/websocket.ts";

export function openSocket(url: string): WebSocketLike {
  return new WebSocket(url, { perMessageDeflate: false }) as unknown as WebSocketLike;
}

export const connect: Connect = connector(openSocket);
export const lobby: OpenLobby = lobbyOpener(openSocket);
