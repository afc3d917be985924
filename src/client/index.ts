// `edgecade/client`: rooms for any page or script. Every export here is a promise.

import { type Connect, connector, lobbyOpener, type OpenLobby } from "./connect.ts";
import { openWebSocket } from "./net/websocket.ts";

export type { Answer } from "./net/outbox.ts";
export type { Status } from "./net/status.ts";
export type { Scene } from "./scene/scene.ts";
export type { ConnectOptions, Headless, Lobby } from "./surface.ts";

export const connect: Connect = connector(openWebSocket);
export const lobby: OpenLobby = lobbyOpener(openWebSocket);
