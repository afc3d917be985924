// The shipped Worker, with objects and assets that cost nothing.

import app from "./shipped.js";

export { Directory, Player, Relay, Replay, Room } from "./shipped.js";

const object = {
  create: async () => true,
  quick: async () => "CDFGHJ",
  list: async () => [],
  status: async () => ({ game: "arena" }),
  playing: async () => ({ game: "arena" }),
  fetch: async () => new Response("{}"),
};
const objects = { getByName: () => object };
const STAND_INS = {
  ROOMS: objects,
  DIRECTORY: objects,
  PLAYERS: objects,
  ASSETS: { fetch: async () => new Response("<head><title></title></head>") },
};

export default {
  async fetch(request, env, ctx) {
    const { pathname } = new URL(request.url);
    const asked = new Request(
      request,
      pathname.endsWith("/ws") ? { headers: { Upgrade: "websocket" } } : {},
    );
    const response =
      pathname === "/nothing"
        ? new Response(await asked.text())
        : await app.fetch(asked, { ...env, ...STAND_INS }, ctx);
    return Response.json(await response.text(), { status: response.status });
  },
};
