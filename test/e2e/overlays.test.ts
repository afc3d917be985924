import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { collisions } from "./collisions.ts";
import { alterView } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const SMALL = { viewport: { width: 700, height: 500 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const inPlay = (page) => expect.poll(async () => (await drawn(page)).me).toBeDefined();

/** In the page: how far the avatar is from the scoreboard, in CSS pixels. */
function distanceToScoreboard() {
  const { you, entities } = window.edgecade.scene();
  const at = window.edgecade.toScreen(entities.find(({ id }) => id === you));
  const canvas = document.querySelector("canvas").getBoundingClientRect();
  const { left, right, top, bottom } = document.querySelector(".scores").getBoundingClientRect();
  const [x, y] = [canvas.x + at.x, canvas.y + at.y];
  return Math.hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom));
}

browserSuite(
  "What lies over the game",
  (site) => {
    async function play(room, options, change) {
      const { url } = await site.server.createRoom(room);
      const page = await site.open("about:blank", options);
      if (change) await alterView(page, room.game, change);
      await page.goto(`${url}?debug`);
      await page
        .locator(".net-graph")
        .evaluate(({ style }) => style.setProperty("display", "none"));
      return page;
    }

    test("after any dialog closes, however it was opened and closed, Space is the game's", async () => {
      const page = await play({ game: "spacewar", level: "galaxy", bots: 0 }, SMALL);
      await inPlay(page);
      const dialog = page.getByRole("dialog");
      const openers = [(opener) => opener.click(), (opener) => opener.press("Enter")];
      const closers = [
        () => page.keyboard.press("Escape"),
        () => button(page, "Close").click(),
        () => button(page, "Close").press("Enter"),
      ];
      const ways = openers.flatMap((open) => closers.map((close) => [open, close]));
      for (const name of [/^Menu/, "Invite", "People", "Change game", "Chat"]) {
        // The others are the same kind of dialog as the menu.
        for (const [open, close] of name instanceof RegExp || name === "Chat" ? ways : [ways[3]]) {
          await open(button(page, name));
          await dialog.waitFor();
          await close();
          await page.keyboard.down("Space");
          const { primary } = await page.evaluate(() => window.edgecade.input());
          await page.keyboard.up("Space");
          expect([primary, await dialog.count()], `${name}, ${open}, ${close}`).toEqual([true, 0]);
        }
      }
      expect(page.problems).toEqual([]);
    });

    test("a ship that flies at the scoreboard never gets under it", async () => {
      const towardsTopRight = (view) => ({
        ...view,
        steer(_, { you }) {
          const off = Math.sin(-0.48 - (you?.heading ?? 0));
          const facing = Math.abs(off) < 0.1 && Math.cos(-0.48 - you?.heading) > 0;
          return { turn: facing ? 0 : Math.sign(off), thrust: facing };
        },
      });
      const page = await play({ game: "spacewar", level: "void", bots: 7 }, {}, towardsTopRight);
      await button(page, "Play with bots").click();
      await page.locator(".scores").waitFor();
      await inPlay(page);
      const distances = [];
      const start = (await drawn(page)).me;
      // By then it has long been pushing the camera along.
      const flown = async () => {
        distances.push(await page.evaluate(distanceToScoreboard));
        return (await drawn(page)).me.x - start.x;
      };
      await expect.poll(flown).toBeGreaterThan(700);
      await screenshot(page, "ship-by-scoreboard");
      expect(Math.min(...distances)).toBeGreaterThan(15);
      expect(Math.min(...distances)).toBeLessThan(80);
    });

    test("the scoreboard fades for an avatar that a camera leaves under it", async () => {
      const heedless = (view) => ({
        ...view,
        painter: () => ({
          ...view.painter(),
          camera({ you = { x: 0, y: 0 } }, { width, height }) {
            const [dx, dy] = window.cornered ? [width / 2 - 60, 25 - height / 2] : [0, 0];
            return { x: you.x - dx, y: you.y - dy, width, height };
          },
        }),
      });
      const page = await play({ game: "arena", bots: 0 }, SMALL, heedless);
      const opacity = () =>
        page.locator(".scores").evaluate((scores) => Number(getComputedStyle(scores).opacity));
      for (const cornered of [true, false]) {
        await page.evaluate((value) => Object.assign(window, { cornered: value }) && 0, cornered);
        await expect.poll(opacity).toBe(cornered ? 0.2 : 1);
      }
    });

    test.each([
      ["a keyboard", SMALL],
      ["a phone", PHONE],
    ])("a game with no controls shows no help and no pads on %s", async (_, options) => {
      const page = await play({ game: "arena" }, options, (view) => ({ ...view, controls: [] }));
      await page.locator(".scores").waitFor();
      expect(await page.locator(".help, .first-play, .touch").count()).toBe(0);
      const { y, height } = await page.locator("canvas").boundingBox();
      expect(y + height).toBeCloseTo(options.viewport.height, 0);
    });

    test("on a phone, New room's error comes into sight, and buddies are one tap away", async () => {
      const page = await site.open(site.server.url, { ...PHONE, reducedMotion: "reduce" });
      const error = { code: "over-quota", message: "This server has had its fill for today." };
      await page.route("**/api/rooms", (route) =>
        route.request().method() === "POST"
          ? route.fulfill({ status: 503, json: { error } })
          : route.continue(),
      );
      const isInSight = (element) => {
        const { x, top, bottom, width } = element.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) =>
          element.contains(document.elementFromPoint(x + width / 2, y)),
        );
      };
      for (const [width, height] of [
        [320, 568],
        [844, 390],
      ]) {
        await page.setViewportSize({ width, height });
        await button(page, "New room for Soccer").tap();
        await button(page, "Create room").tap();
        await expect.poll(() => page.getByRole("alert").evaluate(isInSight)).toBe(true);
        await screenshot(page, `new-room-error-${width}`);
        await button(page, "Close").tap();

        expect(await page.evaluate(collisions)).toEqual([]);
        await page.evaluate(() => scrollTo(0, 0));
        const shortcut = button(page, /^Buddies/);
        expect(await shortcut.evaluate(isInSight)).toBe(true);
        await screenshot(page, `lobby-${width}`);
        await shortcut.tap();
        await expect.poll(() => button(page, "Copy my link").evaluate(isInSight)).toBe(true);
      }
    });
  },
  // Shots do no harm, so that the bots leave the ship on its course.
  {
    vars: {
      GAME_CONFIG: JSON.stringify({
        spacewar: {
          countdownMs: 0,
          weapons: Object.fromEntries(
            ["torpedo", "dart", "mine", "breaker"].map((id) => [id, { damage: 1, impact: 0 }]),
          ),
        },
      }),
    },
  },
);
