import { expect, test } from "vitest";
import { soccer } from "../../src/games/soccer/index.ts";
import { watch } from "../replay/support.ts";
import { drawn, screenshot } from "../support/browser.ts";
import { collisions } from "./collisions.ts";
import { button, PHONE, press, shows } from "./players.ts";
import { audit } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const WINDOW = { viewport: { width: 800, height: 560 } };
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const SIZES = [
  [320, 568],
  [390, 844],
  [568, 320],
  [844, 390],
  [768, 1024],
  [1440, 900],
];

const copied = (page) => page.evaluate(() => navigator.clipboard.readText());
const position = (page) => page.getByRole("slider", { name: "Position" });
const secondsOn = async (page) => Number(await position(page).inputValue());
const places = (entities) => entities.map(({ id, kind, x, y }) => ({ id, kind, x, y }));
const fileAt = async (link) =>
  new Uint8Array(await (await fetch(`${link.replace("/w/", "/api/replays/")}/data`)).arrayBuffer());

async function expectNoCollisions(page) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    expect.soft(await page.evaluate(collisions), `${width}x${height}`).toEqual([]);
  }
}

browserSuite("Replays in a browser", (site) => {
  /** That of the first test's match. */
  let link = "";

  test("a match's results lead to its replay", async () => {
    const room = await site.server.createRoom({ game: "soccer", settings: { matchSeconds: 15 } });
    const page = await site.open(room.url, { ...WINDOW, ...CLIPBOARD });
    await press(page, "Play with bots");
    await page.keyboard.down("KeyW");
    const results = page.getByRole("region", { name: "Results" });
    const watchIt = results.getByRole("link", { name: "Watch the replay" });
    link = await watchIt.getAttribute("href", { timeout: 90_000 });
    await press(results, /^Copy link/);

    await expect.poll(() => copied(page)).toBe(link);
    expect(link).not.toContain(room.code);
    await shows(results, "names");
    await audit(page, "results-with-replay");
    await press(page, "Replays");
    const listed = page.getByRole("dialog").getByRole("link", { name: "Watch" });
    expect(await listed.getAttribute("href")).toBe(link);
    await shows(page.getByRole("dialog"), "Whoever has this room's code can list them");
    await audit(page, "replay-list");
    expect(page.problems).toEqual([]);
  });

  test("its link plays at once in a fresh profile, and the keys seek, step and follow", async () => {
    const { replay, scenes } = await watch(await fileAt(link), soccer);
    const page = await site.open(`${link}?debug`, { ...WINDOW, ...CLIPBOARD });
    const expectAt = async (ms) => {
      await expect.poll(() => secondsOn(page)).toBeCloseTo(ms / 1000, 3);
      const wanted = places(scenes.at(ms, 0).entities);
      await expect.poll(async () => (await drawn(page)).entities).toEqual(wanted);
    };
    await expect.poll(() => secondsOn(page)).toBeGreaterThan(0);
    await page.keyboard.press("Space");
    await button(page, "Play").waitFor();

    // After a goal everyone stands still, and a step from there would show nothing.
    const around = (ms) => [0, 1].map((step) => replay.times[replay.frameAt(ms) + step]);
    const moving = (ms) =>
      new Set(around(ms).map((at) => JSON.stringify(places(scenes.at(at, 0).entities)))).size > 1;
    const sought = [7020, 9020, 11_020, 13_020].find(moving);
    const [earlier, next] = around(sought);
    await position(page).fill(`${sought / 1000}`);
    await expectAt(sought);
    await page.getByRole("region", { name: "Score" }).waitFor();
    await page.keyboard.press(".");
    await expectAt(next);
    await page.keyboard.press("ArrowLeft");
    await expectAt(next - 5000);
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press(",");
    await expectAt(earlier);
    expect(places(scenes.at(earlier, 0).entities)).not.toEqual(places(scenes.at(next, 0).entities));

    await page.keyboard.press("f");
    const follow = page.getByLabel("Follow", { exact: true });
    const { id: seat } = scenes.at(earlier, 0).seats[1];
    await expect.poll(() => follow.inputValue()).toBe(`${seat}`);
    await press(page, "Copy link to this moment");
    const moment = `${link}#t=${earlier / 1000}&follow=${seat}`;
    await expect.poll(() => copied(page)).toBe(moment);
    await audit(page, "replay");

    await page.evaluate(() => {
      const { start } = OscillatorNode.prototype;
      OscillatorNode.prototype.start = function (when) {
        window.heard = true;
        start.call(this, when);
      };
    });
    // As after a choice with the mouse.
    await follow.focus();
    for (const key of ["+", "+", "+", "k"]) await page.keyboard.press(key);
    await expect.poll(() => page.getByLabel("Speed").inputValue()).toBe("4");
    await page.getByRole("region", { name: "Results" }).getByRole("heading").waitFor();
    await expectAt(replay.ms);
    expect(await page.evaluate(() => window.heard)).toBe(true);
    expect(await page.locator(".marks i").count()).toBe(replay.scores.length);
    await expectNoCollisions(page);
    expect(page.problems).toEqual([]);
  });

  test("a link to a moment opens there on a phone, and leads on to a room of that game", async () => {
    const { replay, scenes } = await watch(await fileAt(link), soccer);
    const { id: seat } = scenes.at(6000, 0).seats[2];
    const page = await site.open("about:blank", PHONE);
    // So that the replay stands at its first picture until it has been looked at.
    await page.addInitScript(() => {
      performance.now = () => 0;
    });
    await page.goto(`${link}?debug#t=6&follow=${seat}`);
    const { entities, focus } = scenes.at(6000, seat);
    await expect.poll(async () => (await drawn(page)).entities).toEqual(places(entities));
    const shown = await page.evaluate((it) => window.edgecade.toScreen(it), places([focus])[0]);
    expect([shown.x > 0 && shown.x < 390, shown.y > 0 && shown.y < 844]).toEqual([true, true]);

    await button(page, "Next frame").tap();
    const next = replay.times[replay.frameAt(6000) + 1];
    await expect.poll(() => secondsOn(page)).toBeCloseTo(next / 1000, 3);
    await screenshot(page, "replay-phone");
    await expectNoCollisions(page);
    await button(page, "Play this game").tap();
    await page.waitForURL(/\/r\/\w{6}\?debug$/);
    expect((await site.server.readRoom(page.url().match(/r\/(\w+)/)[1])).game).toBe("soccer");
  });

  test("the page says in plain words what is wrong with a replay", async () => {
    const file = Buffer.from(await fileAt(link));
    const page = await site.open("about:blank", WINDOW);
    const refusal = { error: { code: "refused", message: "This room is for its players." } };
    for (const [path, answer, words] of [
      ["*/data", { body: file.subarray(0, -200) }, "This replay is damaged"],
      ["*/data", { body: file.subarray(0, 50) }, "too damaged to play"],
      ["*", { json: { game: "soccer" } }, "a replay of Soccer, which this site no longer has"],
      ["*", { status: 403, json: refusal }, refusal.error.message],
    ]) {
      await page.route(`**/api/replays/${path}`, (route) => route.fulfill(answer));
      await page.goto(link);
      await shows(page.locator("body"), words);
      await page.unrouteAll();
    }
    await page.goto(`${site.server.url}/w/${"0".repeat(20)}`);
    await shows(page.locator("body"), "It has expired or been deleted");
  });

  test("what is said of a flaw can be dismissed, and the replay plays on", async () => {
    const body = Buffer.from(await fileAt(link)).subarray(0, -200);
    const page = await site.open("about:blank", PHONE);
    await page.route("**/api/replays/*/data", (route) => route.fulfill({ body }));
    await page.goto(link);
    const flaw = page.getByText("This replay is damaged");
    await flaw.waitFor();
    await screenshot(page, "replay-flaw");
    expect(await page.evaluate(collisions)).toEqual([]);
    await button(page, "Dismiss").tap();
    await flaw.waitFor({ state: "detached" });
    await expect.poll(() => secondsOn(page)).toBeGreaterThan(0);
  });

  test("a player on a phone saves a clip of an endless game, and watches it in another tab", async () => {
    const page = await site.open(
      `${(await site.server.createRoom({ game: "arena" })).url}?debug`,
      PHONE,
    );
    await expect
      .poll(() => page.evaluate(() => window.edgecade?.counts.frames))
      .toBeGreaterThan(60);
    await press(page, /^Menu/);
    await shows(page.getByRole("dialog"), "Replays show the players' names");
    await press(page, "Replays and clips");
    await press(page, "Save the last 30 s");
    await shows(page.getByRole("dialog"), "Arena clip");
    await screenshot(page, "clip-saved");
    expect(await page.evaluate(collisions)).toEqual([]);

    const [tab] = await Promise.all([
      page.context().waitForEvent("page"),
      page.getByRole("link", { name: "Watch" }).click(),
    ]);
    await expect.poll(() => secondsOn(tab)).toBeGreaterThan(0);
    expect(await tab.getByLabel("Follow", { exact: true }).locator("option").count()).toBe(5);
    expect(page.problems).toEqual([]);
  });
});
