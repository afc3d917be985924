import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

const button = (page, name) => page.getByRole("button", { name });
const count = async (page, kind) =>
  (await drawn(page)).entities.filter((entity) => entity.kind === kind).length;
const headline = (page) => page.getByLabel("Results").getByRole("heading").textContent();

async function holdUntil(page, key, arrived) {
  await page.keyboard.down(key);
  await expect.poll(async () => arrived(await drawn(page)), { interval: 20 }).toBe(true);
  await page.keyboard.up(key);
}

async function rematch(host, pages, players) {
  await button(host, "Rematch").click();
  for (const page of pages) {
    await expect.poll(() => page.getByLabel("Score", { exact: true }).textContent()).toMatch("0–0");
    await expect.poll(() => count(page, "player")).toBe(players);
    expect(page.problems).toEqual([]);
  }
}

browserSuite("Soccer in a browser", (site) => {
  test("two humans pick teams, one scores, and both see the result and a rematch", async () => {
    const { url } = await site.server.createRoom({
      game: "soccer",
      bots: 0,
      settings: { matchSeconds: 9, ball: { kickPxPerSecond: 900, scatterDegrees: 0 } },
    });
    const ann = await site.open(`${url}?debug&lag=200&jitter=30`);
    await button(ann, /^Blue/).waitFor();
    const bob = await site.open(`${url}?debug`, { viewport: { width: 900, height: 640 } });
    await button(bob, /^Fixed/).click();
    await button(bob, /^Red/).click();
    await button(ann, /^Blue/).click();
    await button(ann, "Red 1 player").and(ann.locator("[aria-pressed=false]")).waitFor();
    await button(ann, "Blue 1 player").and(ann.locator("[aria-pressed=true]")).waitFor();
    await screenshot(ann, "soccer-waiting");
    await button(ann, "Start").click();
    await bob.locator(".countdown").waitFor();

    // Bob faces east, but his camera is fixed, so W takes him north and out of Ann's way.
    await holdUntil(bob, "KeyW", ({ me }) => me?.y < 250);
    // Ann faces west. With K held she kicks as soon as she has the ball.
    await ann.keyboard.down("KeyK");
    await holdUntil(ann, "KeyW", ({ me }) => me?.x < 520);
    await ann.keyboard.up("KeyK");
    await bob.getByLabel("Score", { exact: true }).getByText("0–1").waitFor();
    await Promise.all([screenshot(ann, "soccer-goal"), screenshot(bob, "soccer-fixed")]);

    for (const page of [ann, bob]) expect(await headline(page)).toBe("Blue wins 1–0");
    const figures = await bob.getByLabel("Results").locator(".scoreboard b").allTextContents();
    expect(figures).toEqual(["Blue · 1", "Red · 0"]);
    await screenshot(bob, "soccer-results");
    await rematch(ann, [ann, bob], 2);

    await bob.reload();
    await button(bob, /^Menu/).click();
    expect(await button(bob, /^Fixed/).getAttribute("aria-pressed")).toBe("true");
  });

  test("one human on a phone plays five bots through to a rematch", async () => {
    const { url } = await site.server.createRoom({ game: "soccer", settings: { matchSeconds: 5 } });
    const page = await site.open(`${url}?debug&lag=200`, { viewport: { width: 390, height: 844 } });
    await button(page, "Play with bots").click();
    await page.locator(".countdown").waitFor();
    await expect.poll(() => count(page, "player")).toBe(6);
    await holdUntil(page, "KeyA", ({ me }) => me.y < 250);
    // The bots take the ball off the spot.
    await expect
      .poll(async () => (await drawn(page)).entities.some(({ x, y }) => x === 525 && y === 340))
      .toBe(false);
    await screenshot(page, "soccer-phone");
    expect(await headline(page)).toMatch(/^(A draw,|Red wins|Blue wins) \d–\d$/);
    expect(await page.getByLabel("Results").getByText("bot", { exact: true }).count()).toBe(5);
    await rematch(page, [page], 6);
  });
});
