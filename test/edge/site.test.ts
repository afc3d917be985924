// The Worker's side of site.json.

import { env } from "cloudflare:workers";
import { Hono } from "hono";
import { expect, test } from "vitest";
import { build } from "../../dist/build.ts";
import { host } from "../../src/edge/host.ts";
import { games } from "../../src/games/index.ts";
import { DEFAULT_SITE } from "../../src/wire/site.ts";
import { PATIENT } from "./support.ts";

const hosting = (site) => host({ games, build: { ...build, site: { ...DEFAULT_SITE, ...site } } });

async function call(app, path, body) {
  const init = body && { method: "POST", body: JSON.stringify(body) };
  const response = await app.request(`https://studio.example${path}`, init, env);
  return { status: response.status, ...(await response.json().catch(() => ({}))) };
}

test.for(["/", "/play"])("mounted at %s, a site at /play leaves other paths alone", async (at) => {
  const app = new Hono()
    .route(at, hosting({ base: "/play" }).app)
    .get("*", (c) => c.json({ theirs: true }));
  const { code, url } = await call(app, "/play/api/rooms", { game: "arena" });
  expect(url).toBe(`https://studio.example/play/r/${code}`);
  expect(await call(app, `/play/api/rooms/${code}`)).toMatchObject({ game: "arena" });
  expect(await call(app, "/play/api/nothing")).toMatchObject({ error: { code: "not-found" } });
  for (const path of ["/", "/api/health", "/players"])
    expect(await call(app, path)).toMatchObject({ theirs: true });
});

test("with new rooms off, quick play finds the owner's rooms and makes none", async () => {
  const { app, openRoom } = hosting({ newRooms: false });
  const soccer = { game: "soccer" };
  const refused = { status: 403, error: { code: "turned-off" } };
  expect(await call(app, "/api/rooms", soccer)).toMatchObject(refused);
  expect((await call(app, "/api/rooms/", soccer)).status).toBe(404);
  expect(await call(app, "/api/quick", soccer)).toMatchObject({ error: { code: "no-open-room" } });
  const listed = async () => (await call(app, "/api/rooms?game=soccer")).rooms;
  expect(await listed()).toEqual([]);

  const { code } = await openRoom(env, { ...soccer, public: true });
  await expect.poll(listed, PATIENT).toHaveLength(1);
  expect(await call(app, "/api/quick", soccer)).toMatchObject({ code });
  expect((await call(app, "/api/quick", { ...soccer, avoid: [code] })).status).toBe(404);
});

test.for(["ws", `${"a".repeat(24)}/ws`])(
  "with buddies off, /api/players/%s is refused",
  async (path) => {
    const answer = await call(hosting({ buddies: false }).app, `/api/players/${path}`);
    expect(answer).toMatchObject({ status: 403, error: { code: "turned-off" } });
  },
);
