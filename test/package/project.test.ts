// One author's first hour, in order: each test goes on from where the last left the project.

import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { drawn, launchBrowser, openPage, screenshot } from "../support/browser.ts";
import { ROOT } from "../support/server.ts";
import { SOURCES } from "../support/sources.ts";
import { STEPS } from "../support/tutorial.ts";
import { png, wav } from "./assets.ts";
import { attempt, run, serve } from "./user.ts";

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
const project = join(base, "My Game");
const edgecade = join(project, "node_modules/.bin/edgecade");
let [server, browser, page, link] = [];

const write = (file, contents) => writeFileSync(join(project, file), contents);
function edit(file, before, after) {
  const text = readFileSync(join(project, file), "utf8");
  expect(text).toContain(before);
  write(file, text.replace(before, after));
}

/** The page reloads under these, so a failure to look is only "not yet". */
const seen = (look) => expect.poll(() => look().catch(() => undefined));
const count = async (kind) => (await drawn(page)).entities.filter((e) => e.kind === kind).length;
const pixels = (rgb) =>
  page.evaluate(([r, g, b]) => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let found = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] === r && data[i + 1] === g && data[i + 2] === b) found++;
    }
    return found;
  }, rgb);

beforeAll(async () => {
  await run(base, "node", join(ROOT, "bin/edgecade.js"), "new", "My Game");
  await run(project, "npm", "install", "--no-audit", "--prefer-offline");
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  rmSync(base, { recursive: true, force: true, maxRetries: 5 });
});

test("a new project type-checks, passes its test and would deploy", async () => {
  await run(project, "npm", "run", "typecheck");
  expect(await run(project, "npm", "test")).toMatch(/Tests +6 passed/);
  const plan = await run(project, "npx", "wrangler", "deploy", "--dry-run");
  expect(plan).toContain("env.ROOMS (Room)");
});

test("every entry point's declarations type the project", async () => {
  const lines = Object.keys(SOURCES).map(
    (name) => `import * as ${name.split("/").at(-1)} from "${name}";`,
  );
  const wrong = [
    "edgecade.fixed(0, 1).stepp",
    'draw.image("").drew',
    "host.host({ games: [], build }).app.fetsh",
    "page.mount({ build, viewz: {} })",
    '(await client.connect("", { games: [games.arena] })).setInput({ firre: true })',
    "views.viewz",
    'testing.testRoom(games.soccer).world.all("ball")[0].vxx',
  ];
  write(
    "src/wrong.ts",
    [...lines, 'import { build } from "../dist/build.ts";', ...wrong].join(";\n"),
  );
  const { stdout } = await attempt(project, "npx", "tsc", "--skipLibCheck", "false");
  rmSync(join(project, "src/wrong.ts"));
  const errors = stdout.split("\n").filter((line) => /^\S/.test(line));
  const ours = errors.filter((line) => line.startsWith("src/wrong.ts"));
  expect(ours.map((line) => /'(\w+)'/.exec(line)[1])).toEqual(
    "stepp drew fetsh viewz firre viewz vxx".split(" "),
  );
  // Cloudflare's own globals are all that is left unresolved, for a project to add if it wants them.
  const unresolved = errors.filter((line) => line.startsWith("node_modules/edgecade"));
  expect(
    unresolved.filter((line) => !/DurableObject|Fetcher|RateLimit|cloudflare:/.test(line)),
  ).toEqual([]);
});

test("it plays in a browser, from the lobby", async () => {
  server = await serve(project, "npm", "start", "--", "--inspector-port", "0");
  browser = await launchBrowser();
  page = await openPage(browser, server.url);
  await page.getByRole("button", { name: /^Play/ }).waitFor();
  await screenshot(page, "starter-lobby");
  await page.getByRole("button", { name: /^Play/ }).click();
  await page.waitForURL(/\/r\//);
  link = page.url();
  await page.goto(`${link}?debug&lag=200`);
  await seen(async () => (await drawn(page)).me).toBeDefined();
  const { x } = (await drawn(page)).me;
  await page.keyboard.down("KeyD");
  await seen(async () => (await drawn(page)).me.x).toBeGreaterThan(x + 40);
  await page.keyboard.up("KeyD");
  await screenshot(page, "starter");
  expect(page.problems).toEqual([]);
});

test("a phone plays it by touch, and a gamepad by its stick", async () => {
  const phone = await openPage(browser, `${await server.createRoom("coins")}?debug`, {
    viewport: { width: 400, height: 700 },
    hasTouch: true,
    isMobile: true,
  });
  onTestFinished(() => phone.context().close());
  const me = async () => (await drawn(phone)).me;
  await seen(me).toBeDefined();
  const session = await phone.context().newCDPSession(phone);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  // On a screen this small it lies over the stick.
  await phone.locator(".net-graph").evaluate((graph) => graph.remove());
  const pad = await phone.locator('[data-control="Move"]').boundingBox();
  const [x, y] = [pad.x + pad.width / 2, pad.y + pad.height / 2];
  await touch("touchStart", { x, y });
  await touch("touchMove", { x: x + 60, y });
  await seen(async () => (await me()).x).toBe(800);
  await touch("touchEnd");

  // It is let go now and then, since a stick that is never seen to move is taken for a stuck one.
  await phone.evaluate(() => {
    const axes = () => [0, performance.now() % 2000 < 600 ? 0 : -1];
    navigator.getGamepads = () => [{ mapping: "standard", axes: axes(), buttons: [] }];
  });
  await seen(async () => (await me()).y).toBe(0);
});

test("load and watch use the project's game", async () => {
  const options = "--game coins --players 3 --rooms 2 --seconds 3 --json".split(" ");
  const { code, stdout, stderr } = await attempt(project, edgecade, "load", server.url, ...options);
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining("6 connected") });
  const report = JSON.parse(stdout);
  expect(report).toMatchObject({
    joins: { asked: 6, seated: 6 },
    failures: { joins: 0, drops: 0, mismatches: 0 },
    ticksPerSecond: { nominal: 60 },
  });
  const { ticksPerSecond, frameGapMs, roundTripMs, perPlayer } = report;
  const measured = [
    ticksPerSecond.mean,
    frameGapMs.max,
    roundTripMs.max,
    ...Object.values(perPlayer),
  ];
  expect(Math.min(...measured)).toBeGreaterThan(0);

  const grid = await run(project, edgecade, "watch", link, "--seconds", "2");
  expect(grid).toContain("Coins on main: playing");
  for (const mark of [/│.*A.*│/, /│.*c.*│/, /│ +A +\d+ \S/]) expect(grid).toMatch(mark);
});

test("saving a rule or a drawing shows up in the open game, even after a mistake", async () => {
  const { you } = await drawn(page);
  edit("src/game.ts", "length < 5", "length < 9");
  await seen(() => count("coin")).toBe(9);

  edit("web/view.ts", '"#171b33";', '"#102030;');
  await expect.poll(() => server.log).toMatch(/web\/view\.ts:\d+: /);
  edit("web/view.ts", '"#102030;', '"#102030";');
  await seen(() => pixels([0x10, 0x20, 0x30])).toBeGreaterThan(100_000);
  expect((await drawn(page)).you).toBe(you);
});

test("the tutorial's game plays, type-checks and passes its tests", async () => {
  for (const step of STEPS) step.apply(project);
  // The room began with no lives, so its match ends; being public, it starts the next by itself.
  await seen(() => count("ghost")).toBeGreaterThan(0);
  await page.keyboard.down("KeyL");
  await seen(() => count("spark")).toBeGreaterThan(0);
  await seen(() => pixels([0xff, 0x8f, 0xa3])).toBeGreaterThan(300);
  await screenshot(page, "tutorial");
  await page.keyboard.up("KeyL");
  await expect.poll(() => page.getByText(/^Wave \d/).count()).toBe(1);
  await page.context().close();

  await run(project, "npm", "run", "typecheck");
  expect(await run(project, "npm", "test")).toMatch(/Tests +10 passed/);
});

const SHOWROOM = `
import { defineView, image, sample, spriteSheet } from "edgecade/draw";
import { game } from "../src/game.ts";
import buzzUrl from "./buzz.wav";
import dotUrl from "./dot.png";
import pairUrl from "./pair.png";

const [dot, pair, buzz] = [image(dotUrl), spriteSheet(pairUrl, { w: 1, h: 1 }), sample(buzzUrl)];

export default defineView({
  game,
  controls: [{ type: "button", label: "Fire", field: "fire", keys: ["KeyF"] }],
  assets: [dot, pair, buzz],
  sounds: { shots: { spark: buzz } },
  painter: () => ({
    camera: () => ({ x: 400, y: 300, width: 800, height: 600 }),
    draw(ctx) {
      ctx.imageSmoothingEnabled = false;
      dot.draw(ctx, { x: 200, y: 300 }, { width: 100 });
      pair.draw(ctx, 3, { x: 600, y: 300 }, { width: 100 });
    },
  }),
});`;

test("images, sheets and sounds load before the first frame of a built page", async () => {
  await server.stop();
  write("web/dot.png", png([250, 1, 2]));
  write("web/pair.png", png([3, 250, 4], [5, 6, 250]));
  write("web/buzz.wav", wav(250));
  write("web/view.ts", SHOWROOM);
  server = await serve(project, "npm", "start", "--", "--inspector-port", "0");
  link = await server.createRoom("coins");
  page = await openPage(browser, link);
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.playedSeconds = this.buffer.duration;
      start.apply(this, args);
    };
  });
  await page.locator("section button.primary").click({ timeout: 90_000 });
  await seen(() => pixels([250, 1, 2])).toBeGreaterThan(5000);
  expect(await pixels([5, 6, 250])).toBeGreaterThan(5000);
  expect(await pixels([3, 250, 4])).toBe(0);
  await page.keyboard.down("KeyF");
  await seen(() => page.evaluate(() => window.playedSeconds)).toBeCloseTo(0.25);
  await page.keyboard.up("KeyF");
  // Drawing one before it has loaded throws.
  expect(page.problems).toEqual([]);
});

test("a missing file is named, by the page and by the build", async () => {
  // As a deployed site answers for a file that it lacks.
  await page.route("**/pair*.png", (route) =>
    route.fulfill({ contentType: "text/html", body: "<p>" }),
  );
  await page.reload();
  await seen(() => page.locator("main").innerText()).toMatch(/\/pair\S*\.png is missing/);

  await server.stop();
  renameSync(join(project, "web/buzz.wav"), join(project, "web/other.wav"));
  const { code, stderr } = await attempt(project, edgecade, "build");
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error: .*web\/view\.ts.*buzz\.wav.*\n$/);
});
