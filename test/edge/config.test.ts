import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { build } from "../../dist/build.ts";
import { host } from "../../src/edge/index.ts";
import { games } from "../../src/games/index.ts";

async function listed(file, vars) {
  const { app } = host({ games, build: { ...build, config: JSON.stringify(file) } });
  return (await app.request("/api/games", {}, { ...env, ...vars })).json();
}

test("the config file holds a map of the longest, and GAME_CONFIG is laid over it", async () => {
  const map = ["S F", ...new Array(59).fill("#".repeat(1000))];
  const file = {
    platformer: { seats: 5, bots: 1, levels: { vast: { name: "Vast", theme: "sky", map } } },
  };
  const { games } = await listed(file, { GAME_CONFIG: { platformer: { seats: 7 } } });
  const { details } = games.find(({ id }) => id === "platformer");
  expect(details.vast).toMatchObject({ name: "Vast", seats: 7, bots: 1 });
});

test.each([
  [{ arena: { seats: 0 } }, "game-config.json: arena.seats must be a whole number"],
  [{ chess: {} }, "game-config.json: chess is not a game"],
  [[], "game-config.json must be an object"],
])("a config file of %j does not stop the Worker starting, and is named", async (file, message) => {
  const { error } = await listed(file);
  expect(error).toEqual({ code: "bad-config", message: expect.stringContaining(message) });
});

test("an owner can still add a route to the app", async () => {
  const { app } = host({ games, build });
  app.post("/mine", (c) => c.text("mine"));
  expect(await (await app.request("/mine", { method: "POST" }, env)).text()).toBe("mine");
});
