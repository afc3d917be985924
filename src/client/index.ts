// `edgecade/client`: a player or a spectator with no page. Every export here is a promise.

import { type Connect, connector } from "./connect.ts";
import type { WebSocketLike } from "./websocket.ts";

export type { Status } from "./client.ts";
export type { ConnectOptions, Headless } from "./connect.ts";
export type { Scene } from "./scene.ts";

export const connect: Connect = connector((url) => new WebSocket(url) as unknown as WebSocketLike);
