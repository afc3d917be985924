import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { centreOf, fingers, instrument, layoutFaults } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const OPEN = { name: "Open", width: 1600, height: 1600, walls: [], pickups: [] };
const PORTRAIT = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};
/** Drawing without a GPU is most of what these tests cost. */
const SMALL = { viewport: { width: 640, height: 400 } };
const LANDSCAPE = { ...PORTRAIT, viewport: { width: 844, height: 390 } };

/** Each game's pads, and the input that each sets. A room with bots has a waiting room. */
const PADS = {
  arena: { room: { level: "open", bots: 0 }, pads: { Move: ["x"], Fire: ["fire", "flag"] } },
  soccer: {
    room: { bots: 1 },
    pads: { Run: ["x"], Turn: ["turn"], Kick: ["kick", "flag"], Sprint: ["sprint", "flag"] },
  },
  platformer: { room: { bots: 1 }, pads: { Run: ["run"], Jump: ["jump", "flag"] } },
  spacewar: {
    room: { level: "galaxy", bots: 0 },
    pads: {
      Turn: ["turn"],
      Thrust: ["thrust", "flag"],
      Fire: ["primary", "flag"],
      Special: ["secondary", "flag"],
    },
  },
};

const me = async (page) => (await drawn(page)).me;
const bullets = async (page) =>
  (await drawn(page)).entities.filter(({ kind }) => kind === "bullet");
const frames = (page, count) =>
  page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);

async function expectStill(page) {
  await expect
    .poll(async () => {
      const { x, y } = await me(page);
      await frames(page, 12);
      const now = await me(page);
      return now.x === x && now.y === y && Math.min(x, y, 1600 - x, 1600 - y) > 8;
    })
    .toBe(true);
}

browserSuite(
  "Input devices",
  (site) => {
    async function play(options, { query = "", init } = {}) {
      const { url } = await site.server.createRoom({ game: "arena", level: "open", bots: 0 });
      const page = await site.open("about:blank", { ...SMALL, ...options });
      await page.addInitScript(instrument);
      if (init) await page.addInitScript(init);
      await page.goto(`${url}?debug${query}`);
      await page
        .locator(".net-graph")
        .evaluate(({ style }) => style.setProperty("display", "none"));
      await expect.poll(() => me(page)).toBeDefined();
      const start = await me(page);
      // Towards the far side, so that no edge is reached.
      return { page, start, side: start.x < 800 ? 1 : -1, key: start.x < 800 ? "KeyD" : "KeyA" };
    }

    test.each([
      ["portrait", PORTRAIT],
      ["landscape", LANDSCAPE],
    ])("two thumbs move and fire at once in %s, and the page stays put", async (name, phone) => {
      const { page, start, side } = await play(phone);
      await page.getByLabel("How to play").waitFor();
      const touch = await fingers(page);
      const [left, right] = [await centreOf(page, "Move"), await centreOf(page, "Fire")];
      const up = start.y < 800 ? 1 : -1;
      await touch("touchStart", left, right);
      await touch(
        "touchMove",
        { x: left.x + 40 * side, y: left.y },
        { x: right.x, y: right.y + 40 * up },
      );
      await expect.poll(async () => ((await me(page)).x - start.x) * side).toBeGreaterThan(30);
      await expect
        .poll(async () => (await bullets(page)).some(({ y }) => (y - start.y) * up > 30))
        .toBe(true);
      await screenshot(page, `touch-${name}`);
      await touch("touchEnd");
      await expectStill(page);

      const { scale, scrolled, px } = await page.evaluate(() => {
        const [a, b] = [0, 16].map((x) => window.edgecade.toScreen({ x, y: 0 }).x);
        return { scale: visualViewport.scale, scrolled: scrollX + scrollY, px: b - a };
      });
      expect([scale, scrolled]).toEqual([1, 0]);
      expect(px).toBeGreaterThanOrEqual(19.999);
      expect(await page.evaluate(() => window.counts.wakeLocks)).toBe(1);
      expect(await page.getByLabel("How to play").count()).toBe(0);
      expect(page.problems).toEqual([]);
    });

    test.each(Object.entries(PADS))(
      "every pad of %s works either way up, and nothing covers the player",
      async (game, { room, pads }) => {
        const { url } = await site.server.createRoom({ game, ...room });
        const page = await site.open(`${url}?debug&lag=200`, PORTRAIT);
        await page
          .locator(".net-graph")
          .evaluate(({ style }) => style.setProperty("display", "none"));
        if (room.bots > 0) await page.getByRole("button", { name: "Play with bots" }).tap();
        await expect.poll(() => me(page)).toBeDefined();
        await page.getByLabel("How to play").waitFor();
        for (const { viewport } of [PORTRAIT, LANDSCAPE]) {
          await page.setViewportSize(viewport);
          await expect.poll(() => page.evaluate(layoutFaults)).toEqual([]);
        }
        await page.locator(".countdown").waitFor({ state: "hidden" });

        const touch = await fingers(page);
        // A finger that leaves while moving starts a fling, and the browser spends the next tap on stopping it.
        const lift = async () => {
          await frames(page, 8);
          await touch("touchEnd");
        };
        const held = async () =>
          Object.fromEntries(
            Object.entries(await page.evaluate(() => window.edgecade.input())).filter(
              ([name, value]) => value && name !== "aim",
            ),
          );
        for (const [{ viewport }, side] of [
          [LANDSCAPE, 1],
          [PORTRAIT, -1],
        ]) {
          await page.setViewportSize(viewport);
          const start = await me(page);
          const places = await Promise.all(Object.keys(pads).map((name) => centreOf(page, name)));
          await touch("touchStart", ...places);
          await touch("touchMove", ...places.map(({ x, y }) => ({ x: x + 30 * side, y })));
          const fields = Object.values(pads).map(([name, type]) => [
            name,
            type === "flag" ? true : side,
          ]);
          await expect.poll(held).toEqual(Object.fromEntries(fields));
          await expect.poll(() => me(page)).not.toEqual(start);
          await lift();
          await expect.poll(held).toEqual({});
        }

        if (game === "spacewar") {
          await touch("touchStart", await centreOf(page, "Thrust"));
          await touch("touchMove", await centreOf(page, "Fire"));
          await expect.poll(held).toEqual({ thrust: true, primary: true });
          await touch("touchMove", await centreOf(page, "Thrust"));
          await expect.poll(held).toEqual({ thrust: true });
          await lift();
        }
        const board = page.getByRole("list", { name: "Scoreboard" });
        expect(await board.count()).toBe(0);
        await page.getByRole("button", { name: /^Standings/ }).tap();
        await board.waitFor();
        expect(await page.evaluate(() => [visualViewport.scale, scrollX, scrollY])).toEqual([
          1, 0, 0,
        ]);
        expect(page.problems).toEqual([]);
      },
    );

    test("a gamepad moves and fires, the help follows it, and a spinning stick is thinned", async () => {
      const init = () => {
        window.axes = () => [0, 0, 0, 0];
        navigator.getGamepads = () => [null, { axes: window.axes(), buttons: [] }];
      };
      const { page, start, side } = await play({}, { init });
      await page.evaluate((x) => {
        window.axes = () => [x, 0.1, x, 0];
      }, side);
      await expect.poll(async () => ((await me(page)).x - start.x) * side).toBeGreaterThan(20);
      await expect.poll(async () => (await bullets(page)).length).toBeGreaterThan(0);
      expect((await me(page)).y).toBe(start.y);
      expect(await page.locator(".help").first().textContent()).toContain("Left stick");

      const { sent, seconds } = await page.evaluate(async () => {
        window.axes = () => [
          Math.cos(performance.now() / 40),
          Math.sin(performance.now() / 40),
          0,
          0,
        ];
        const [from, began] = [window.counts.inputs, performance.now()];
        while (window.counts.inputs < from + 20) await new Promise(requestAnimationFrame);
        return { sent: window.counts.inputs - from, seconds: (performance.now() - began) / 1000 };
      });
      expect(sent).toBeLessThanOrEqual(10 * seconds + 3);
      expect(page.problems).toEqual([]);
    });

    test("keys work by their place on an AZERTY keyboard, and the help shows its letters", async () => {
      const init = () => {
        navigator.keyboard.getLayoutMap = async () =>
          new Map([
            ["KeyW", "z"],
            ["KeyA", "q"],
          ]);
      };
      const { page, start, side, key } = await play({}, { init });
      await expect.poll(() => page.locator(".help dd").first().textContent()).toBe("ZQSD");
      const cdp = await page.context().newCDPSession(page);
      await cdp.send("Input.dispatchKeyEvent", {
        type: "keyDown",
        code: key,
        key: key === "KeyA" ? "q" : "d",
      });
      await expect.poll(async () => ((await me(page)).x - start.x) * side).toBeGreaterThan(10);
      expect(page.problems).toEqual([]);
    });

    test("losing the focus lets go, shortcuts are left alone, and a tap within one tick still fires", async () => {
      const { page, start, key } = await play({}, { query: "&lag=200" });
      await page.keyboard.down(key);
      await expect.poll(async () => (await me(page)).x).not.toBe(start.x);
      await page.evaluate(() => dispatchEvent(new Event("blur")));
      await expectStill(page);

      const allowed = await page.evaluate(
        (code) => {
          const press = (type, more) =>
            document.body.dispatchEvent(
              new KeyboardEvent(type, { code, bubbles: true, cancelable: true, ...more }),
            );
          return [press("keydown", { ctrlKey: true }), press("keydown"), press("keyup")];
        },
        start.x < 800 ? "KeyL" : "KeyJ",
      );
      expect(allowed).toEqual([true, false, true]);
      await expect.poll(async () => (await bullets(page)).length).toBe(1);
      expect(page.problems).toEqual([]);
    });

    test("each shot sounds once at 200 ms, and muting is remembered", async () => {
      const { page, start } = await play({}, { query: "&lag=200&jitter=30" });
      // A real key, since only that lets a page make sound.
      await page.keyboard.press("KeyB");
      const fire = async (count) => {
        // Down and up in one task: a busy machine could hold a real key for long enough to fire twice.
        await page.evaluate(
          (code) => {
            for (const type of ["keydown", "keyup"])
              document.body.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
          },
          start.x < 800 ? "KeyL" : "KeyJ",
        );
        await expect.poll(async () => (await bullets(page)).length).toBe(count);
        await expect.poll(async () => (await bullets(page)).length).toBe(0);
      };
      await fire(1);
      expect(await page.evaluate(() => window.counts.sounds)).toBe(1);
      await page.getByRole("button", { name: "Sound" }).click();
      await fire(1);
      expect(await page.evaluate(() => window.counts.sounds)).toBe(1);
      await page.reload();
      await expect
        .poll(() => page.getByRole("button", { name: "Sound" }).getAttribute("aria-pressed"))
        .toBe("false");
      expect(page.problems).toEqual([]);
    });

    test.each([1, 1.25, 2, 3])(
      "at a pixel ratio of %d the canvas is sharp and aim is true, through a resize",
      async (deviceScaleFactor) => {
        const { page, start, side } = await play({
          deviceScaleFactor,
          viewport: { width: 700, height: 640 },
        });
        await page.setViewportSize({ width: 803, height: 661 });
        const canvas = page.locator(".room > canvas");
        const sharp = (element) => {
          const { width, height } = element.getBoundingClientRect();
          return [
            element.width - Math.round(width * devicePixelRatio),
            element.height - Math.round(height * devicePixelRatio),
          ];
        };
        await expect.poll(() => canvas.evaluate(sharp)).toEqual([0, 0]);

        const box = await canvas.boundingBox();
        const toScreen = (point) =>
          page.evaluate((world) => window.edgecade.toScreen(world), point);
        const from = await toScreen(start);
        const target = {
          x: Math.round(from.x + 120 * side),
          y: Math.round(from.y + (start.y < 800 ? 70 : -70)),
        };
        await page.mouse.click(box.x + target.x, box.y + target.y);
        const flown = async () =>
          (await bullets(page)).find(({ x }) => Math.abs(x - start.x) > 150);
        let bullet = null;
        await expect
          .poll(async () => {
            bullet = await flown();
            return bullet;
          })
          .toBeDefined();
        const to = await toScreen(bullet);
        const cross = (to.x - from.x) * (target.y - from.y) - (to.y - from.y) * (target.x - from.x);
        expect(Math.abs(cross) / Math.hypot(to.x - from.x, to.y - from.y)).toBeLessThan(1);
        expect(page.problems).toEqual([]);
      },
    );

    test("fullscreen works, and the net graph adds lag and drops the connection", async () => {
      const { url } = await site.server.createRoom({ game: "arena" });
      const page = await site.open(`${url}?debug`);
      await page.getByRole("button", { name: "Fullscreen" }).click();
      await expect
        .poll(() => page.evaluate(() => document.fullscreenElement?.tagName))
        .toBe("HTML");
      await page.getByLabel("added lag").fill("400");
      await page.getByLabel("outline the server").check();
      const roundTrip = async () =>
        Number.parseFloat(await page.locator(".net-graph dd").first().textContent());
      await expect.poll(roundTrip).toBeGreaterThan(390);
      await screenshot(page, "net-graph");
      const redialled = page.waitForEvent("websocket");
      await page.getByRole("button", { name: "Drop the connection" }).click();
      await redialled;
      await page.getByText("Connected", { exact: true }).waitFor();
      expect(page.problems).toEqual([]);
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify({ arena: { levels: { open: OPEN } } }) } },
);
