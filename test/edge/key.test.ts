import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { build } from "../../dist/build.ts";
import { host } from "../../src/edge/index.ts";
import { arena } from "../../src/games/arena/index.ts";

const [KEY, OTHER] = ["a".repeat(32), "b".repeat(32)];
const SITE = "https://play.example";
const COOKIE = { Cookie: `theme=dark; edgecade.v1.key=${KEY}` };
const { app } = host({ games: [arena], build });

/** On a server that lets every other site use the rest of its API. */
const call = (init, site = SITE) =>
  app.request(`${site}/api/key`, init, { ...env, ALLOWED_ORIGINS: "*" });
const exchange = (body, headers = {}, site = SITE) =>
  call({ method: "POST", body: JSON.stringify(body), headers: { Origin: site, ...headers } }, site);

test("a key is kept in a cookie that no script reads and no other site or route is sent", async () => {
  const attributes = async (site) =>
    (await exchange({ key: KEY }, {}, site)).headers.get("Set-Cookie").split("; ").sort();
  const always = ["HttpOnly", "Max-Age=34560000", "Path=/api/key", "SameSite=Strict"];
  expect(await attributes(SITE)).toEqual([...always, "Secure", `edgecade.v1.key=${KEY}`]);
  expect(await attributes("http://192.168.1.9:8787")).toEqual([
    ...always,
    `edgecade.v1.key=${KEY}`,
  ]);
});

test("a page with no key is given the cookie's, and a page with one keeps its own", async () => {
  const recovered = await exchange({}, COOKIE);
  expect(await recovered.json()).toEqual({ key: KEY });
  expect(recovered.headers.get("Cache-Control")).toBe("no-store");
  const kept = await exchange({ key: OTHER }, COOKIE);
  expect(await kept.json()).toEqual({ key: OTHER });
  expect(kept.headers.get("Set-Cookie")).toContain(OTHER);
});

test("a cookie that is missing or damaged gives no key, and a bad key is refused", async () => {
  for (const headers of [{}, { Cookie: "edgecade.v1.key=short" }]) {
    const response = await exchange({}, headers);
    expect([await response.json(), response.headers.get("Set-Cookie")]).toEqual([
      { key: null },
      null,
    ]);
  }
  const refused = await exchange({ key: `${KEY}; Domain=example` }, COOKIE);
  expect([refused.status, refused.headers.get("Set-Cookie")]).toEqual([400, null]);
});

test.each([
  ["POST", { Origin: "https://other.example" }, 403],
  ["POST", { Origin: "https://www.play.example", "Sec-Fetch-Site": "same-site" }, 403],
  ["POST", { Origin: "null" }, 403],
  ["POST", {}, 403],
  ["GET", { Origin: SITE }, 404],
  ["OPTIONS", { Origin: "https://other.example", "Access-Control-Request-Method": "POST" }, 404],
])("a %s with %j gets no key, no cookie and no CORS", async (method, headers, status) => {
  const body = method === "POST" ? "{}" : undefined;
  const response = await call({ method, body, headers: { ...COOKIE, ...headers } });
  expect(response.status).toBe(status);
  expect(await response.text()).not.toContain(KEY);
  expect([...response.headers.keys()].join()).not.toMatch(/access-control|set-cookie/);
});

test("the page's own request is let in behind a proxy that replaces Host", async () => {
  const proxied = { Origin: "https://tunnel.example", "Sec-Fetch-Site": "same-origin" };
  const response = await exchange({}, { ...COOKIE, ...proxied });
  expect(await response.json()).toEqual({ key: KEY });
  expect([...response.headers.keys()].join()).not.toMatch(/access-control/);
});
