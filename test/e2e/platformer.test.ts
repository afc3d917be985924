import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

/** Short, and finished by holding one key: over a hill, and then sprung up to the flag. */
const SPRINT = [
  "                             F    ",
  "                        ##########",
  "         //#\\           ##########",
  "    S  //####\\   C      ##########",
  "######################**##########",
];
const GAME_CONFIG = JSON.stringify({
  platformer: {
    levels: { sprint: { name: "Sprint", theme: "meadow", map: SPRINT } },
  },
});

const button = (page, name) => page.getByRole("button", { name, exact: true });
const results = (page) => page.getByRole("region", { name: "Results" });
const figures = (page) => results(page).locator(".scoreboard b").allTextContents();
const runners = async (page) =>
  (await drawn(page)).entities.filter(({ kind }) => kind === "runner");

async function startWith(name, host, pages) {
  const counting = pages.map((page) => page.locator(".countdown").waitFor());
  await button(host, name).click();
  await Promise.all(counting);
  for (const page of pages) await page.locator(".countdown").waitFor({ state: "hidden" });
}

async function expectBackAtStart(page, count) {
  await expect.poll(() => runners(page)).toHaveLength(count);
  expect((await drawn(page)).me.x).toBeLessThanOrEqual(4.5 * 32);
  expect(await results(page).count()).toBe(0);
  expect(page.problems).toEqual([]);
}

browserSuite(
  "The platformer in a browser",
  (site) => {
    const create = (bots) =>
      site.server.createRoom({
        game: "platformer",
        level: "sprint",
        bots,
        settings: { race: { afterFirstHumanSeconds: 120 } },
      });

    test("two humans go from a link through a race to its results and a rematch", async () => {
      const { url } = await create(0);
      const ann = await site.open(`${url}?debug&lag=200&jitter=30`);
      await button(ann, "Start").waitFor();
      const bob = await site.open(`${url}?debug`);
      await bob.getByRole("region", { name: "Waiting room" }).waitFor();
      await startWith("Start", ann, [ann, bob]);

      const ground = (await drawn(bob)).me.y;
      for (const key of ["Space", "KeyW", "ArrowUp"]) {
        await bob.keyboard.down(key);
        await bob.waitForFunction((y) => {
          const { you, entities } = window.edgecade.scene();
          return entities.find(({ id }) => id === you).y < y - 8;
        }, ground);
        await bob.keyboard.up(key);
        await ann.keyboard.down("KeyD");
        await expect.poll(async () => (await drawn(bob)).me.y).toBe(ground);
      }
      await expect
        .poll(async () => Math.max(...(await runners(bob)).map(({ x }) => x)))
        .toBeGreaterThan(29 * 32);
      await bob.keyboard.down("ArrowRight");
      for (const page of [ann, bob]) {
        await expect
          .poll(() => figures(page))
          .toEqual([
            expect.stringMatching(/^1st · \d:\d\d\.\d\d$/),
            expect.stringMatching(/^2nd · \d:/),
          ]);
      }
      expect(await results(ann).locator("li.you b").textContent()).toMatch(/^1st/);
      await screenshot(ann, "platformer-results");

      await ann.keyboard.up("KeyD");
      await bob.keyboard.up("ArrowRight");
      await startWith("Rematch", ann, [ann, bob]);
      for (const page of [ann, bob]) await expectBackAtStart(page, 2);
    });

    test("one human on a phone races three bots, and has a rematch", async () => {
      const { url } = await create(3);
      const page = await site.open(`${url}?debug&lag=200`, {
        viewport: { width: 390, height: 844 },
      });
      await startWith("Play with bots", page, [page]);
      await page.keyboard.down("KeyD");
      await screenshot(page, "platformer-phone");
      await expect
        .poll(() => figures(page))
        .toEqual(Array(4).fill(expect.stringMatching(/ · \d:\d\d\.\d\d$/)));
      await page.keyboard.up("KeyD");
      await startWith("Rematch", page, [page]);
      await expectBackAtStart(page, 4);
    });
  },
  { vars: { GAME_CONFIG } },
);
