// site.json, as the build reads it. test/e2e/site.test.ts plays what comes of it.

import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { build } from "../../src/cli/build.ts";
import { paletteOf } from "../../src/cli/site/colors.ts";
import { addSources, allowFraming } from "../../src/cli/site/headers.ts";
import { readSite } from "../../src/cli/site/site.ts";
import { framingSites } from "../../src/cli/wrangler.ts";
import { zip } from "../../src/cli/zip.ts";
import { png } from "../package/assets.ts";
import { ROOT } from "../support/server.ts";

const ours = (name) => readFileSync(join(ROOT, name), "utf8");
const HEADERS = ours("web/public/_headers");
const FILES = {
  "web/main.ts": 'import { build } from "../dist/build.ts"; console.log(build);',
  "art/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>',
  "art/card.png": png([1, 2, 3]),
  "art/notes.png": "not a picture",
};

function project(site, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "edgecade-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const json = typeof site === "string" ? site : JSON.stringify(site);
  for (const [name, content] of Object.entries({ ...FILES, "site.json": json, ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const directive = (headers, name) => new RegExp(`[:;] ${name} ([^;\n]*)`).exec(headers)?.[1];

test.for([
  ['{\n"name": "A",\n}', /^site\.json is not JSON: .* line 3$/],
  ["", /is not JSON: Unexpected end/],
  [{ name: "A\nB" }, /name must be one line of plain text/],
  [[], /the file must be an object, not \[\]/],
  [{ colours: {} }, /colours is not a known key; the keys are name, .*colors/],
  [{ name: " " }, /name is empty/],
  [{ name: 7 }, /name must be text, not 7/],
  [{ chat: "false" }, /chat must be true or false, not "false"/],
  [{ colors: { accent: "red;}" } }, /colors\.accent must be a colour such as/],
  [{ colors: { primary: "#fff" } }, /colors\.primary is not a known key; .*accent/],
  [{ colors: { background: "#fff", text: "#eee" } }, /could not be read on colors\.background/],
  [{ colors: { panel: "#fff" } }, /could not be read on colors\.panel/],
  [{ address: "example.com/play" }, /address must be a path such as/],
  [{ address: "/../play" }, /address must be/],
  [{ address: "//play" }, /address must be/],
  [{ address: "/play?x" }, /address must be/],
  [{ address: "https://[/play" }, /address must be/],
  [{ logo: "art/logo.svg" }, /logo needs a name/],
  [{ icon: "art/gone.png" }, /icon must be a file's path .* there is no art\/gone\.png/],
  [{ icon: "art/notes.png" }, /icon must be one of png, .* art\/notes\.png is not/],
  [{ image: "art/logo.svg" }, /image must be one of png, jpg, gif, webp, and/],
  [{ csp: { "img-src": "data:" } }, /csp\.img-src must be a list of sources/],
  [{ csp: { "img-src": ["a.com; script-src *"] } }, /csp\.img-src\.0 must be one source/],
  [{ csp: { "script-src": ["unsafe-eval"] } }, /needs single quotes.*"'unsafe-eval'"/],
  [{ csp: { "frame-ancestors": ["*"] } }, /list those sites in ALLOWED_ORIGINS/],
])("%j is refused with its cause", ([site, message]) => {
  expect(() => readSite(project(site))).toThrow(message);
});

test("a file from Windows says the same as a clean one", () => {
  const site = { name: "Café", logo: "art/logo.svg", address: "/a/b" };
  const typed = { ...site, logo: "art\\logo.svg", address: "/a/b/" };
  const saved = `\uFEFF${JSON.stringify(typed, null, 2).replaceAll("\n", "\r\n")}`;
  expect(readSite(project(saved))).toEqual(readSite(project(site)));
  expect(readSite(project(saved)).settings).toMatchObject({ name: "Café", base: "/a/b" });
});

test("an owner's palette sets every colour that the page has, and suits a light background", () => {
  const variables = ours("web/style.css").match(/(?<=^ {2}--)[\w-]+(?=: #)/gm);
  const light = paletteOf({ background: "#fff", accent: "#003366" });
  expect(Object.keys(light).sort()).toEqual(variables.sort());
  expect(light).toMatchObject({ text: "#14161f", "on-you": "#ffffff", shade: "#ffffff80" });
});

test("a named site under a sub-path is built into that folder, with nothing of ours", async () => {
  const site = {
    name: '<Tom> & "$&"',
    description: 'Say "hi"',
    address: "https://example.com/games/tom",
    image: "art/card.png",
  };
  const folder = project(site, { "wrangler.toml": ours("wrangler.toml") });
  await build(folder);
  const read = (name) => readFileSync(join(folder, "dist/web", name), "utf8");
  expect(readdirSync(join(folder, "dist/web"))).toEqual(["_headers", "games", "index.html"]);
  expect(readdirSync(join(folder, "dist/web/games/tom"))).toEqual(["assets", "index.html"]);
  const page = read("games/tom/index.html");
  expect(page).not.toMatch(/edgecade|sign-in|<Tom>/i);
  expect(page).toContain("<title>&lt;Tom&gt; &amp; &quot;$&amp;&quot;</title>");
  expect(page).toContain('property="og:description" content="Say &quot;hi&quot;"');
  expect(page).toMatch(/og:image" content="https:\/\/example\.com\/games\/tom\/assets\/image-/);
  const linked = page.match(/(?<=(src|href)=")[^"]+/g);
  expect(linked).toHaveLength(4);
  for (const path of linked) expect(read("_headers")).toContain(`\n${path}\n  Cache-Control`);
  expect(read(linked.find((path) => path.endsWith(".svg")))).toContain(">&lt;</text>");
  expect(read("_headers")).toMatch(/^\/\*\n.*^\/games\/tom\/r\/\*\n {2}X-Robots-Tag/ms);
});

describe("the Content-Security-Policy", () => {
  test("gains an owner's sources and loses none of its own", () => {
    const google = "https://accounts.google.com/gsi/";
    const sources = { "script-src": [google], "frame-src": [google], "form-action": ["'self'"] };
    const headers = addSources(HEADERS, sources);
    expect(directive(headers, "script-src")).toBe(`${directive(HEADERS, "script-src")} ${google}`);
    expect(directive(headers, "frame-src")).toBe(`'self' ${google}`);
    expect(directive(headers, "form-action")).toBe("'self'");
    expect(directive(headers, "default-src")).toBe("'none'");
    expect(headers).toContain("Referrer-Policy: strict-origin-when-cross-origin");
  });

  test("is left as it is when there is nothing to add", () => {
    expect(allowFraming(addSources(HEADERS, { "form-action": [] }), [])).toBe(HEADERS);
  });

  test("is refused when Cloudflare would drop it for its length", () => {
    const hosts = Array.from({ length: 99 }, (_, i) => `https://${i}.example.com`);
    expect(() => addSources(HEADERS, { "img-src": hosts })).toThrow(/Cloudflare has room for/);
  });

  test("lets the sites that are listed by name frame the page, and none through *", async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    const toml = `[vars]\nALLOWED_ORIGINS = ["*", "https://A.example/"]
      [env.test.vars]\nALLOWED_ORIGINS = "*"`;
    const local = "ALLOWED_ORIGINS=http://localhost:3000";
    const folder = project({}, { "wrangler.toml": toml, ".dev.vars": local });
    expect(await framingSites(folder, true)).toEqual(["http://localhost:3000"]);
    const headers = allowFraming(HEADERS, await framingSites(folder, false));
    expect(directive(headers, "frame-ancestors")).toBe("'self' https://a.example");
    expect(headers).not.toContain("X-Frame-Options");
    vi.stubEnv("CLOUDFLARE_ENV", "test");
    expect(await framingSites(folder, false)).toEqual([]);
  });
});

test("a zip plays on the address that is given, or else on the site's, and needs one", async () => {
  const zipped = (site, address) => {
    const folder = project(site);
    return zip(folder, join(folder, "out.zip"), address);
  };
  expect(await zipped({ address: "https://a.example/play" })).toBe("https://a.example/play");
  expect(await zipped({ address: "/play" }, "b.example/")).toBe("https://b.example/play");
  await expect(zipped({ address: "/play" })).rejects.toThrow(/Say where the game is deployed/);
});
