import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { host } from "../../src/edge/host.ts";
import { arena } from "../../src/games/arena/index.ts";
import { ask, call, enter } from "./guests.ts";

const create = async () => (await ask("/api/rooms", { game: "arena" })).code;

describe("a room's link", () => {
  test("is the page, with a preview that names the game and nothing that players typed", async () => {
    const code = await create();
    await enter(code, { name: "Mallory", hidden: true });
    const passedOn = [".", ")", "%22,", "/.", "。来玩", "%"].map((tail) => `/r/${code}${tail}`);
    for (const path of [`/r/${code}`, `/r/${code.toLowerCase()}/?lag=200`, ...passedOn]) {
      const page = await (await call(path)).text();
      expect(page).toContain('<meta property="og:title" content="Join my game of Arena">');
      expect(page).toContain(`<meta property="og:url" content="https://play.test/r/${code}">`);
      expect(page).toContain("<title>Arena · Edgecade</title>");
      expect(page).toContain('<div id="app">');
      expect(page).not.toContain("Mallory");
    }
  });

  test("keeps a game's own name and description as text", async () => {
    const markup = '"><script>x</script>';
    const { app } = host({
      games: [{ ...arena, name: markup, description: markup }],
      build: "",
      version: "",
    });
    const page = await (await app.request(`/r/${await create()}`, {}, env)).text();
    expect(page).toContain('content="Join my game of &quot;&gt;&lt;script&gt;');
    expect(page).not.toContain(markup);
  });

  const down = { getByName: () => ({ playing: () => Promise.reject(new Error("down")) }) };
  test.each([
    ["/r/CCCCCC", {}],
    ["/r/%3Cscript%3E", {}],
    ["/r/", {}],
    ["/r/CCCCCC", { ROOMS: down }],
  ])("%s is still the page when no room answers", async (path, vars) => {
    const response = await call(path, undefined, { vars });
    const page = await response.text();
    expect([response.status, page.includes('<div id="app">'), page.includes("og:")]).toEqual([
      200,
      true,
      false,
    ]);
  });
});

describe("the name that the lobby shows", () => {
  const key = "a-browser-of-my-own";
  const cf = { city: "São Paulo", country: "BR" };

  test.each([
    [true, /^🇧🇷 São Paulo$/u],
    [false, /^[A-Z][a-z]+ [A-Z][a-z]+$/],
    ["false", /^[A-Z][a-z]+ [A-Z][a-z]+$/],
  ])("with CITY_NAMES %j is the one that a room gives", async (CITY_NAMES, pattern) => {
    const from = { cf, vars: { CITY_NAMES } };
    const { name } = await ask("/api/name", { key }, from);
    expect(name).toMatch(pattern);
    expect((await enter(await create(), { key, hidden: true }, from)).role.name).toBe(name);
  });

  test("is tidied, or refused with its cause", async () => {
    expect(await ask("/api/name", { key, name: " Zoë\u0007 " })).toEqual({ name: "Zoë" });
    expect((await ask("/api/name", { key, name: "\u200b" })).error.code).toBe("bad-name");
    const { error } = await ask("/api/name", { key }, { vars: { CITY_NAMES: "nope" } });
    expect(error.message).toBe('CITY_NAMES must be true or false, not "nope".');
  });
});
