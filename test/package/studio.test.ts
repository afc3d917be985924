// The studio example, made by the real command and played from a portal on another site.

import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { unzipSync } from "fflate";
import { decode, sign } from "hono/jwt";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { centreOf, fingers } from "../e2e/probes.ts";
import { launchBrowser, openPage, screenshot } from "../support/browser.ts";
import { freePort, ROOT } from "../support/server.ts";
import { run, serve } from "./user.ts";

const DESKTOP = { viewport: { width: 720, height: 480 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
const project = join(base, "my-studio");
const storage = ["--persist-to", join(base, "storage")];
let [browser, server, portal, portalUrl, copy] = [];

async function start() {
  server = await serve(project, "npm", "start", "--", "--inspector-port", "0", ...storage);
}

/** The rows of the last statement. */
async function sql(command) {
  const options = ["DB", "--local", "--json", "--command", command, ...storage];
  return JSON.parse(await run(project, "npx", "wrangler", "d1", "execute", ...options)).at(-1)
    .results;
}

async function api(path, body, token = "") {
  const headers = { Authorization: `Bearer ${token}` };
  const request = body && { method: "POST", body: JSON.stringify(body), headers };
  const response = await fetch(`${server.url}/api/studio/${path}`, request);
  return { status: response.status, body: await response.json() };
}

/** `/own` frames the server's own page, and `/zip` the portal's copy of it. */
function answerAsPortal(request, response) {
  const [url] = request.url.split("?");
  const framed = { "/own": `${server.url}/?debug`, "/zip": "/files/index.html?debug" }[url];
  const page = `<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
    <iframe src="${framed}" style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0">`;
  const body = framed ? page : copy[url.replace("/files/", "")];
  response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(url) || ".html"] ?? "" });
  response.end(body);
}

async function signIn(url, name, device = DESKTOP) {
  const page = await openPage(browser, url, device);
  page.setDefaultTimeout(90_000);
  const frame = url.startsWith(portalUrl) ? page.frameLocator("iframe") : page;
  const press = (label) => frame.getByRole("button", { name: label, exact: true }).click();
  await frame.getByLabel("Your name").fill(name);
  await press("Sign in");
  await frame.getByRole("heading", { name }).waitFor();
  const text = (selector) => expect.poll(() => frame.locator(selector).textContent());
  return { page, frame, press, text };
}

beforeAll(async () => {
  await run(base, "node", join(ROOT, "bin/edgecade.js"), "new", project, "--example", "studio");
  await run(project, "npm", "install", "--no-audit", "--prefer-offline");
  await run(project, "npm", "run", "typecheck");
  expect(await run(project, "npm", "test")).toMatch(/Tests +\d+ passed/);

  const port = await freePort();
  portal = createServer(answerAsPortal).listen(port, "127.0.0.1");
  // To a browser this is another site than 127.0.0.1, and not only another origin.
  portalUrl = `http://localhost:${port}`;
  writeFileSync(join(project, ".dev.vars"), `ALLOWED_ORIGINS=${portalUrl}`);
  writeFileSync(join(project, "game-config.json"), '{ "fireflies": { "seconds": 6 } }');
  await start();
  await run(project, "npx", "edgecade", "zip", server.url);
  copy = unzipSync(readFileSync(join(project, "dist/portal.zip")));
  browser = await launchBrowser();
});

afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));

afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop(), portal && once(portal.close(), "close")]);
  rmSync(base, { recursive: true, force: true, maxRetries: 5 });
});

test("a forged or an expired token is refused, by a room and by the studio's routes", async () => {
  // Not on the portal, whose frames this browser gives no storage to put a token in.
  const { page, frame, press, text } = await signIn(server.url, "Mallory");
  const real = await page.evaluate(() => localStorage.getItem("token"));
  const { sub, exp } = decode(real).payload;
  const [, secret] = /JWT_SECRET=(\w+)/.exec(readFileSync(join(project, ".dev.vars"), "utf8"));
  const unsigned = `${Buffer.from('{"alg":"none"}').toString("base64url")}.${real.split(".")[1]}.`;
  const refused = [
    [await sign({ sub, exp }, "x".repeat(64)), "Your sign-in is not valid."],
    [await sign({ sub, exp: 1 }, secret), "Your sign-in has expired."],
    [unsigned, "Your sign-in is not valid."],
  ];
  for (const [token, error] of refused) {
    expect(await api("session", {}, token)).toEqual({ status: 401, body: { error } });
    await page.evaluate((token) => localStorage.setItem("token", token), token);
    // Quick play asks for no token, so it is the room that says no.
    const dialled = page.waitForEvent("websocket");
    await press("Play");
    await dialled;
    await frame.getByRole("button", { name: "Sign in" }).waitFor();
    await text("#problem").toBe(error);
    expect(server.log).not.toContain(token);
    await page.evaluate((token) => localStorage.setItem("token", token), real);
    await page.reload();
    await frame.getByRole("heading", { name: "Mallory" }).waitFor();
  }
});

test("the studio's routes name what is wrong with a request", async () => {
  for (const name of ["", " \n", "\u200b", "a\u0000", "x".repeat(21), 7]) {
    const error = expect.stringMatching(/^A name needs/);
    expect(await api("accounts", { name })).toEqual({ status: 400, body: { error } });
  }
  const { token } = (await api("accounts", { name: "Zoë" })).body;
  expect((await api("colour", { colour: "red" }, token)).body.error).toMatch(/^The colours are/);
  expect((await api("parties", { word: "moss" })).status).toBe(401);
});

test("each result is in D1 exactly once, through a kill before the write and one after", async () => {
  const ann = await signIn(`${portalUrl}/own`, "Ann <b>");
  await ann.frame.getByRole("radio", { name: "mint" }).check();
  const bob = await signIn(`${portalUrl}/zip`, "Bob", PHONE);
  for (const player of [ann, bob]) {
    await player.frame.getByLabel("agree on a word").fill(player === ann ? "Moss" : " moss");
    await player.press("Meet");
    await player.text("#headline").toBe("Waiting for lanterns");
  }
  await bob.text("#scores").toMatch(/Ann <b>.*Bob/);
  const tint = (row) => row.style.getPropertyValue("--colour");
  expect(await bob.frame.locator("#scores li", { hasText: "Ann" }).evaluate(tint)).toBe("#66f0b8");

  const drawn = ({ frame }) =>
    frame.locator("body").evaluate(() => ({ x: scene.you?.x, result: scene.result?.id }));
  /** Plays one match. Returns each human's place and score, as Ann is shown them. */
  async function match(button) {
    const before = (await drawn(ann)).result;
    await ann.press(button);
    await expect.poll(async () => (await drawn(ann)).result ?? before).not.toBe(before);
    const rows = await ann.frame.locator("#scores li").allTextContents();
    return ["Ann <b>", "Bob"].map((name) => {
      const [place, score] = rows.find((row) => row.includes(name)).split(`.${name}`);
      return { name, place: Number(place), score: Number(score) };
    });
  }
  // Held from before the start, so that a slow browser cannot miss the match.
  await ann.page.keyboard.down("KeyA");
  const [touch, stick] = [await fingers(bob.page), await centreOf(bob.frame, "Move")];
  await touch("touchStart", stick);
  await touch("touchMove", { ...stick, x: stick.x + 40 });
  const first = await match("Start");
  // Each began within 200 of the centre.
  await expect.poll(async () => (await drawn(ann)).x).toBeLessThan(-220);
  await expect.poll(async () => (await drawn(bob)).x).toBeGreaterThan(220);
  await screenshot(bob.page, "example-studio");
  const played = async () => (await api("leaderboard")).body.map(({ matches }) => matches);
  await expect.poll(played).toEqual([1, 1]);
  expect([...ann.page.problems, ...bob.page.problems]).toEqual([]);

  const visitor = await signIn(`${portalUrl}/own`, "Cy");
  await visitor.text("#leaders").toContain(`Ann <b>${first[0].score}`);
  await visitor.page.context().close();

  // With its table away, the second result cannot be written until the server has been killed.
  await sql("ALTER TABLE results RENAME TO away");
  const second = await match("Play again");
  await expect.poll(() => server.log).toContain("no such table: results");
  await server.stop();
  await Promise.all([ann, bob].map(({ page }) => page.context().close()));
  const written = await sql(`ALTER TABLE away RENAME TO results; CREATE TABLE tries (id);
    CREATE TRIGGER note BEFORE INSERT ON results BEGIN INSERT INTO tries VALUES (NEW.id); END;
    SELECT * FROM results`);
  expect(written).toHaveLength(2);
  const [rooms, owing] = [join(storage[1], "v3/do"), join(base, "owing")];
  cpSync(rooms, owing, { recursive: true });
  await start();
  await expect.poll(played).toEqual([2, 2]);

  // Put back as it was, the room is one that was killed before it could note the write.
  await server.stop();
  rmSync(rooms, { recursive: true });
  cpSync(owing, rooms, { recursive: true });
  await start();
  await expect.poll(() => sql("SELECT * FROM tries")).toHaveLength(4);
  const rows = await sql(`SELECT name, place, score FROM results
    JOIN accounts ON accounts.id = player ORDER BY at, name`);
  expect(rows).toEqual([...first, ...second]);
  const totals = (await api("leaderboard")).body.sort((a, b) => a.name.localeCompare(b.name));
  expect(totals).toMatchObject(
    first.map(({ name, place, score }, i) => ({
      name,
      matches: 2,
      wins: [place, second[i].place].filter((it) => it === 1).length,
      fireflies: score + second[i].score,
    })),
  );
});

test("what would be deployed holds no secret, and without one nobody signs in", async () => {
  await server.stop();
  const [, secret] = /JWT_SECRET=(\w+)/.exec(readFileSync(join(project, ".dev.vars"), "utf8"));
  const said = await run(project, "npx", "wrangler", "deploy", "--dry-run", "--outdir", "out");
  expect(said).toContain("env.DB");
  expect(said).not.toContain("JWT_SECRET");
  expect(readFileSync(join(project, "out/index.js"), "utf8")).not.toContain(secret);

  rmSync(join(project, ".dev.vars"));
  server = await serve(project, "npx", "wrangler", "dev", "--inspector-port", "0", ...storage);
  const error = expect.stringContaining("wrangler secret put JWT_SECRET");
  expect(await api("accounts", { name: "Di" })).toEqual({ status: 503, body: { error } });
});
