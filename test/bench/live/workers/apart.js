// Objects are not promised a thread each, and in one workerd they share one. This Worker lets a room
// and its relays run in two processes, as they would on two machines. All the objects' own code is
// as shipped. What differs is how they are reached: over loopback, in place of a binding.

import shipped, { Relay as ShippedRelay } from "./shipped.js";

export { Directory, Player, Replay, Room } from "./shipped.js";

const UPGRADE = { headers: { Upgrade: "websocket" } };

export class Relay extends ShippedRelay {
  constructor(ctx, env) {
    const getByName = (code) => ({
      fetch: (url) => fetch(`${env.ROOM_AT}/link?${new URLSearchParams({ code, url })}`, UPGRADE),
    });
    super(ctx, { ...env, ROOMS: { getByName } });
  }

  /** Calls would come only in the room's process, where no relay holds a socket. */
  summon() {}
}

export default {
  fetch(request, env, ctx) {
    const { pathname, searchParams: asked } = new URL(request.url);
    if (pathname === "/link")
      return env.ROOMS.getByName(asked.get("code")).fetch(asked.get("url"), UPGRADE);
    if (pathname === "/relay")
      return env.RELAYS.getByName(`${asked.get("code")}/${asked.get("relay")}`).fetch(request);
    // A socket that the room refers to a relay is sent on by a redirect, so as not to pass through here.
    const refer = async (url) =>
      new Response(null, { status: 307, headers: { Location: `/relay${new URL(url).search}` } });
    return shipped.fetch(request, { ...env, RELAYS: { getByName: () => ({ fetch: refer }) } }, ctx);
  },
};
