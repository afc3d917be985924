import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

/** With no walls, so that wherever two players spawn they can hit one another. */
const OPEN = { name: "Open", width: 800, height: 800, walls: [], pickups: [] };

const rival = async (page) => {
  const { you, entities } = await drawn(page);
  return entities.find(({ id, kind }) => kind === "character" && id !== you);
};

const scores = (page) => page.locator(".scoreboard b").allTextContents();

/** Points the mouse at a place on an 800 × 800 level, which is drawn whole with a margin of 16. */
async function pointAt(page, { x, y }) {
  const box = await page.locator("canvas").boundingBox();
  const scale = Math.min(box.width, box.height) / 832;
  await page.mouse.move(
    box.x + box.width / 2 + (x - 400) * scale,
    box.y + box.height / 2 + (y - 400) * scale,
  );
}

browserSuite(
  "Arena in a browser",
  (site) => {
    test("two players join by link, see each other move, and a hit changes both scores", async () => {
      const { code, url } = await site.server.createRoom({
        game: "arena",
        bots: 0,
        level: "open",
      });
      const ann = await site.open(`${url}?debug&lag=200&jitter=30`);
      await expect.poll(async () => (await drawn(ann)).me).toBeDefined();
      const bob = await site.open(`${site.server.url}/r/${code.toLowerCase()}?debug`);
      for (const page of [ann, bob]) await expect.poll(() => rival(page)).toBeDefined();
      await expect
        .poll(() => ann.locator(".scoreboard bdi").allTextContents())
        .toEqual(["🇺🇸 Austin", "🇺🇸 Austin 2"]);

      for (const [mover, watcher] of [
        [ann, bob],
        [bob, ann],
      ]) {
        const before = await rival(watcher);
        const other = (await drawn(watcher)).me;
        // Away from the other player along y, and towards the middle along x, so that nothing stops it.
        const keys = [before.y > other.y ? "KeyS" : "KeyW", before.x > 400 ? "KeyA" : "KeyD"];
        for (const key of keys) await mover.keyboard.down(key);
        await expect.poll(async () => (await rival(watcher)).x).not.toBe(before.x);
        for (const key of keys) await mover.keyboard.up(key);
        await expect
          .poll(async () => {
            const [{ me }, seen] = [await drawn(mover), await rival(watcher)];
            return (
              Math.hypot(me.x - seen.x, me.y - seen.y) < 0.01 &&
              Math.hypot(me.x - before.x, me.y - before.y) > 1
            );
          })
          .toBe(true);
      }

      await pointAt(ann, await rival(ann));
      await ann.mouse.down();
      await expect.poll(async () => Number((await scores(bob))[0])).toBeGreaterThan(0);
      await Promise.all([screenshot(ann, "arena-shooter"), screenshot(bob, "arena-victim")]);
      await ann.mouse.up();
      await expect
        .poll(async () => {
          const [a, b] = (await site.server.readRoom(code)).players.map(({ score }) => score);
          const shown = [...(await scores(ann)), ...(await scores(bob))].join();
          return a > 0 && b === -a && shown === [a, b, a, b].join();
        })
        .toBe(true);
      expect([...ann.problems, ...bob.problems]).toEqual([]);
    });

    test("the lobby leads to a room whose link can be copied, and a new name is remembered", async () => {
      const page = await site.open(site.server.url, {
        permissions: ["clipboard-read", "clipboard-write"],
      });
      await page.getByRole("button", { name: "Play Arena" }).waitFor();
      await screenshot(page, "lobby");
      await page.getByRole("button", { name: "Play Arena" }).click();
      await page.getByRole("button", { name: "Copy link" }).click();
      await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
      await expect.poll(() => page.locator(".scoreboard li").count()).toBe(4);

      await page.getByRole("button", { name: /^Menu/ }).click();
      await page.getByLabel("Your name").fill("<b>Zoë</b>");
      await screenshot(page, "menu");
      await page.keyboard.press("Enter");
      await expect
        .poll(() => page.locator(".scoreboard .you bdi").textContent())
        .toBe("<b>Zoë</b>");
      await page.goto((await site.server.createRoom({ game: "arena" })).url);
      await expect
        .poll(() => page.locator(".scoreboard .you bdi").textContent())
        .toBe("<b>Zoë</b>");
      expect(page.problems).toEqual([]);
    });

    test("a reload keeps the seat", async () => {
      const { code, url } = await site.server.createRoom({ game: "arena", bots: 0 });
      const page = await site.open(url);
      await page.locator(".scoreboard .you").waitFor();
      const { players } = await site.server.readRoom(code);
      await page.reload();
      await page.locator(".scoreboard .you").waitFor();
      expect((await site.server.readRoom(code)).players).toEqual(players);
    });

    test.each(["CCCCCC", "nonsense"])(
      "the unknown code %s gets a page with a way forward",
      async (code) => {
        const page = await site.open(`${site.server.url}/r/${code}`);
        await page.getByRole("heading", { name: "There is no room here" }).waitFor();
        await screenshot(page, "unknown-room");
        await page.getByRole("button", { name: "Pick a game" }).click();
        await expect.poll(() => page.getByRole("button", { name: "Play Arena" }).count()).toBe(1);
      },
    );

    test("open pages resume in their seats when the server is killed and started again", async () => {
      const { code, url } = await site.server.createRoom({ game: "arena", skill: "hard" });
      const pages = [await site.open(`${url}?debug`), await site.open(`${url}?debug&lag=200`)];
      await expect.poll(async () => (await site.server.readRoom(code)).tick).toBeGreaterThan(330);
      const avatars = await Promise.all(pages.map(async (page) => (await drawn(page)).you));
      const before = await site.server.readRoom(code);
      await site.server.kill();
      for (const page of pages) await page.getByText("Reconnecting…").waitFor();
      await screenshot(pages[0], "reconnecting");

      // Kept from redialling until the room has been read as it was restored.
      for (const page of pages) await page.context().setOffline(true);
      await site.server.start();
      const restored = await site.server.readRoom(code);
      expect(before.tick - restored.tick).toBeLessThanOrEqual(2.5 * 60);
      await Promise.all(pages.map((page) => page.context().setOffline(false)));

      for (const page of pages) await page.getByText("Connected", { exact: true }).waitFor();
      const seats = ({ players }) =>
        players.map(({ id, name, connected }) => ({ id, name, connected }));
      expect(seats(await site.server.readRoom(code))).toEqual(seats(before));
      await expect
        .poll(async () => (await site.server.readRoom(code)).tick)
        .toBeGreaterThan(before.tick);
      expect(avatars).not.toContain(null);
      for (const page of pages) await expect.poll(async () => (await drawn(page)).me).toBeDefined();
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify({ arena: { levels: { open: OPEN } } }) } },
);
