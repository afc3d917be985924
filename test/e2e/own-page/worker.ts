// An owner whose tokens are "secret-" and a name, and who will not have the word "darn".

import { Hono } from "hono";
import { host } from "../../../src/edge/index.ts";
import { games } from "../../../src/games/index.ts";
import { BANNED, RUDE } from "./words.ts";

export function owned(build) {
  const hosted = host({
    games,
    build,
    authenticate({ token, request }) {
      const name =
        token?.slice("secret-".length) ?? /who=(\w+)/.exec(request.headers.get("Cookie"))?.[1];
      if (name === "Mallory") return { refuse: BANNED };
      return name ? { id: name, name } : { guest: true };
    },
    screen: ({ text }) => (/darn/i.test(text) ? { refuse: RUDE } : undefined),
  });
  const app = new Hono()
    .post("/tie", async (c) => c.json(await hosted.openRoom(c.env, await c.req.json())))
    .route("/", hosted.app);
  return { ...hosted, app };
}
