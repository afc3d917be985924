// `edgecade/client`: a player or a spectator with no page. Every export here is a promise.

import { type Connect, connector } from "./connect.ts";
import type { WebSocketLike } from "./net/websocket.ts";

export type { ConnectOptions, Headless } from "./connect.ts";
export type { Answer } from "./net/outbox.ts";
export type { Status } from "./net/status.ts";
export type { Scene } from "./scene/scene.ts";

export const connect: Connect = connector((url) => new WebSocket(url) as unknown as WebSocketLike);
