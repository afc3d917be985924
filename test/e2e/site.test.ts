// One studio's site: under its own name at a sub-path, in a frame, and as a zip on a portal.

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { connect } from "../../src/cli/client.ts";
import { zip } from "../../src/cli/zip.ts";
import { png } from "../package/assets.ts";
import { drawn, screenshot } from "../support/browser.ts";
import { ROOT } from "../support/server.ts";
import { SOURCES } from "../support/sources.ts";
import { audit, scan } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const PROJECT = join(ROOT, "test-results/moon");
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Another site. /frame?URL frames that address, and any other path is one of its `files`. */
async function otherSite() {
  const files = {};
  const server = createServer((request, response) => {
    const { pathname, search } = new URL(request.url, "http://localhost");
    const framing = `<link rel="icon" href="data:,"><iframe src="${search.slice(1)}" width="960" height="600"
      sandbox="allow-scripts allow-same-origin allow-forms allow-popups"></iframe>`;
    const body = pathname === "/frame" ? framing : files[pathname];
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(pathname) || ".html"] ?? "",
    });
    response.end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  afterAll(() => void server.close());
  // By name, so that a browser counts it as another site than the game's 127.0.0.1.
  return { url: `http://localhost:${server.address().port}`, files };
}
const [portal, stranger] = [await otherSite(), await otherSite()];

/** The starter's game as a studio's own, with `edit` made to each of its sources. */
function writeProject(project, edit = (text) => text) {
  const source = (name) =>
    edit(readFileSync(join(ROOT, "template", name), "utf8")).replace(
      /"(edgecade[/\w]*)"/g,
      (_, id) => JSON.stringify(SOURCES[id]),
    );
  const sources = ["src/index.ts", "src/games.ts", "src/game.ts", "web/main.ts", "web/view.ts"];
  const files = {
    ...Object.fromEntries(sources.map((name) => [name, source(name)])),
    "wrangler.toml": readFileSync(join(ROOT, "wrangler.toml"), "utf8")
      .replace(/^command = .*/m, `command = 'tsx "${join(ROOT, "src/cli/main.ts")}" build'`)
      .replace('ALLOWED_ORIGINS = ""', `ALLOWED_ORIGINS = "${portal.url}, *"`),
    "logo.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="300" height="80"><circle cx="40" cy="40" r="36"
      fill="#b4232f"/><text x="88" y="54" font-size="38" font-family="serif">Moon Coins</text></svg>`,
    "game-config.json": "{}",
    "card.png": png([180, 35, 47]),
    "site.json": JSON.stringify({
      name: "Moon Coins",
      description: "Grab them before your friends do.",
      address: "/games/moon",
      logo: "logo.svg",
      image: "card.png",
      colors: { background: "#fdf6e9", accent: "#b4232f" },
      buddies: false,
      chat: false,
      csp: { "script-src": [portal.url] },
    }),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), content);
  }
}

/** As a browser that blocks third parties' storage, and a sandbox that keeps a frame off the history. */
function restrict() {
  const refuse = () => {
    throw new DOMException("Denied.", "SecurityError");
  };
  for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, { get: refuse });
  Object.assign(history, { pushState: refuse, replaceState: refuse });
}

const button = (page, name) => page.getByRole("button", { name });

async function playsIn(frame, page) {
  await expect.poll(async () => (await drawn(frame)).me).toBeDefined();
  const { x } = (await drawn(frame)).me;
  await frame.locator("canvas").click({ position: { x: 480, y: 200 } });
  const key = x > 400 ? "KeyA" : "KeyD";
  await page.keyboard.down(key);
  await expect.poll(async () => Math.abs((await drawn(frame)).me.x - x)).toBeGreaterThan(40);
  await page.keyboard.up(key);
}

async function inviteOf(frame) {
  await button(frame, "Invite").click();
  return frame.getByLabel("Room link").inputValue();
}

beforeAll(() => writeProject(PROJECT));

browserSuite(
  "A studio's own site",
  (site) => {
    const newRoom = async () => (await site.server.createRoom({ game: "coins" })).url;

    async function framed(by, url, script) {
      const page = await site.open("about:blank");
      if (script) await page.addInitScript(script);
      await page.goto(`${by.url}/frame?${url}`);
      return { page, frame: page.frames()[1] };
    }

    /** Zips the project as it would be after `edit`, and unpacks that in a folder of the portal. */
    async function upload(folder, edit) {
      const copy = `${PROJECT}-${folder}`;
      writeProject(copy, edit);
      await zip(copy, join(copy, "portal.zip"), site.server.url);
      for (const [name, bytes] of Object.entries(unzipSync(readFileSync(join(copy, "portal.zip")))))
        portal.files[`/html/${folder}/${name}`] = bytes;
      return `${portal.url}/html/${folder}/index.html?debug`;
    }

    test("is its one game, in its own look, with all that it loads and links under its path", async () => {
      const page = await site.open("about:blank");
      const asked = [];
      page.on("request", (request) => asked.push(request.url()));
      page.on("websocket", (socket) => asked.push(socket.url().replace("ws", "http")));
      const expectNoTrace = async (name) => {
        expect(await page.content()).not.toMatch(
          /edgecade|wordmark|mascot|budd(y|ies)\b(?!-toasts| not)|chat|pick a game|sign-in/i,
        );
        await audit(page, `site-${name}`);
      };
      await page.goto(`${site.server.url}?debug`);
      await button(page, /^Play/).waitFor();
      expect(await page.title()).toBe("Moon Coins");
      await expect
        .poll(() => page.getByAltText("Moon Coins").evaluate((it) => it.naturalWidth))
        .toBe(300);
      const colour = await button(page, /^Play/).evaluate(
        (it) => getComputedStyle(it).backgroundColor,
      );
      expect(colour).toBe("rgb(180, 35, 47)");
      expect(await page.getByRole("heading", { name: "Games" }).count()).toBe(0);
      await expectNoTrace("lobby");

      await button(page, /^Play/).click();
      await playsIn(page, page);
      await screenshot(page, "site-room");
      const link = await inviteOf(page);
      expect(link).toMatch(/\/games\/moon\/r\/\w{6}$/);
      expect(page.url()).toBe(`${link}?debug`);
      expect(await scan(page)).toBe(link);
      await page.goto(link);
      await inviteOf(page);
      await expectNoTrace("invite");
      expect(page.problems).toEqual([]);
      expect(
        asked.filter((url) => !url.startsWith(site.server.url) || /players/.test(url)),
      ).toEqual([]);

      await page.goto(`${site.server.url}/r/CDFGHJ`);
      await page.getByText("There is no room here").waitFor();
      await expectNoTrace("no-room");
      await button(page, "Back to the start").click();
      expect(page.url()).toBe(`${site.server.url}/`);
    });

    test("gives a chat app its own preview of a room", async () => {
      const link = await newRoom();
      const html = await (await fetch(link)).text();
      const tags = [...html.matchAll(/"(?:og|twitter):(\w+)" content="(.*?)"/g)].map((it) =>
        it.slice(1),
      );
      expect(tags.toSorted()).toEqual([
        ["card", "summary_large_image"],
        ["description", "Grab them before your friends do."],
        ["image", expect.stringContaining(`${site.server.url}/assets/image-`)],
        ["site_name", "Moon Coins"],
        ["title", "Join my game of Coins"],
        ["type", "website"],
        ["url", link],
      ]);
      expect((await fetch(Object.fromEntries(tags).image)).headers.get("Content-Type")).toBe(
        "image/png",
      );
    });

    test("refuses chat from a client that is not its page, and still takes a name", async () => {
      const { game } = await import(join(PROJECT, "src/game.ts"));
      const client = await connect(await newRoom(), { games: [game] });
      expect(await client.say("hello")).toEqual({ ok: false, reason: "This site has no chat." });
      expect(await client.rename("Ada")).toMatchObject({ ok: true });
      await client.leave();
    });

    test("runs a script from a host that it lists, and from no other", async () => {
      const page = await site.open(site.server.url);
      for (const { files } of [portal, stranger]) files["/sdk.js"] = "window.sdk = 1";
      await expect(page.addScriptTag({ url: `${stranger.url}/sdk.js` })).rejects.toThrow();
      await page.addScriptTag({ url: `${portal.url}/sdk.js` });
      expect(await page.evaluate(() => window.sdk)).toBe(1);
    });

    test("plays in a frame on a listed site with no storage or history, and in none through *", async () => {
      const { page, frame } = await framed(portal, `${site.server.url}/?debug`, restrict);
      await button(frame, /^Play/).click();
      await playsIn(frame, page);
      expect(await button(frame, "Fullscreen").count()).toBe(0);
      await button(frame, "Copy link").click();
      await frame.getByText("Link copied").waitFor();
      await screenshot(page, "site-framed");
      expect(page.problems.filter((it) => !/permissions policy/i.test(it))).toEqual([]);

      const refused = await framed(stranger, `${site.server.url}/`);
      await expect.poll(() => refused.page.problems.join()).toContain("frame-ancestors");
    });

    test("a zip from before a change of looks plays on a portal, and its link brings a friend", async () => {
      const url = await upload("7", (text) => text.replace("#171b33", "#203020"));
      const { page, frame } = await framed(portal, url);
      const entries = await page.evaluate(() => history.length);
      await button(frame, /^New room/).click();
      await button(frame, "Create room").click();
      await playsIn(frame, page);
      expect(await page.evaluate(() => history.length)).toBe(entries);
      // Or Invite could be pressed on the page that is about to go.
      await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
      await site.open(await inviteOf(frame));
      const runners = async () =>
        (await drawn(frame)).entities.filter((it) => it.kind === "runner");
      await expect.poll(runners).toHaveLength(2);
      await screenshot(page, "site-portal");
      expect(page.problems).toEqual([]);
    });

    test("a zip from before a change of fields says so, and links to the same room", async () => {
      const url = await upload("8", (text) => text.replace("fixed(0, 800)", "fixed(0, 4000)"));
      const { page, frame } = await framed(portal, url);
      await button(frame, /^Play/).click();
      await frame.getByRole("heading", { name: "This copy of the game is out of date" }).waitFor();
      await screenshot(page, "site-stale");
      const href = await frame.getByRole("link").getAttribute("href");
      expect(href).toBe(site.server.url + new URL(frame.url()).hash.slice(1));
    });
  },
  { project: PROJECT, base: "/games/moon" },
);
