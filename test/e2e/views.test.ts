import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { centreOf, fingers, instrument } from "./probes.ts";
import { browserSuite } from "./suite.ts";
import { workshop } from "./workshop/project.ts";

/** The runtime puts an idle room away after 10 s. */
const HIBERNATION_SECONDS = 14;
const DESKTOP = { viewport: { width: 900, height: 560 } };
const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const button = (page, name) => page.getByRole("button", { name, exact: true });
const text = (page, selector) => expect.poll(() => page.locator(selector).textContent());
const input = (page) => page.evaluate(() => window.edgecade.input());
const counts = (page) => page.evaluate(() => window.counts);
const darts = async (page) =>
  (await drawn(page)).entities.filter(({ kind }) => kind === "dart").map(({ x, y }) => [x, y]);

/** Where a point of the world is in the viewport. */
function onPage(page, point) {
  return page.evaluate((point) => {
    const { x, y } = window.edgecade.toScreen(point);
    const corner = document.querySelector("canvas").getBoundingClientRect();
    return { x: x + corner.x, y: y + corner.y };
  }, point);
}

browserSuite(
  "An author's views",
  (site) => {
    async function enter(url, device) {
      const page = await site.open("about:blank", device);
      await page.addInitScript(instrument);
      page.welcomes = 0;
      page.on("websocket", (socket) =>
        socket.on("framereceived", ({ payload }) => {
          if (payload.includes('"type":"welcome"')) page.welcomes++;
        }),
      );
      await page.goto(url);
      await page.getByRole("button", { name: /^Menu/ }).waitFor();
      return page;
    }

    async function playDarts(device, query = "") {
      const { url } = await site.server.createRoom({ game: "darts", bots: 0 });
      const page = await enter(`${url}?debug${query}`, device);
      await expect.poll(async () => (await drawn(page)).me).toBeDefined();
      await page
        .locator(".net-graph")
        .evaluate((graph) => graph.style.setProperty("display", "none"));
      return page;
    }

    test("a screen is played by keyboard and touch, through hibernation and two rounds", async () => {
      const { url } = await site.server.createRoom({ game: "nim", bots: 0 });
      const ann = await enter(url, DESKTOP);
      const bob = await enter(url, PHONE);
      await expect.poll(() => ann.locator(".screen:not(:has(~ * .countdown))").count()).toBe(1);
      for (const page of [ann, bob])
        expect(await page.locator("canvas, .touch, .help, .first-play").count()).toBe(0);
      await button(bob, "Take 1").tap();
      await text(bob, "#said").toBe("It is not your turn.");
      await screenshot(bob, "screen-phone");
      await bob.getByText("The foot").scrollIntoViewIfNeeded();
      expect(await bob.locator(".screen").evaluate((it) => it.scrollTop)).toBeGreaterThan(300);

      await ann.keyboard.press("Enter");
      await ann.keyboard.press("ArrowDown");
      await expect.poll(() => ann.locator(".screen").evaluate((it) => it.scrollTop)).not.toBe(0);
      for (const key of ["Tab", "Tab", "Enter"]) await ann.keyboard.press(key);
      await text(ann, "#said").toBe("Done.");
      await screenshot(ann, "screen-desktop");

      const seconds = async () => Number(await ann.locator("#clock").textContent());
      const [movedAt, { welcomes }] = [await seconds(), ann];
      await expect.poll(seconds).toBeLessThan(movedAt - HIBERNATION_SECONDS);
      await button(bob, "Take 3").tap();
      await text(ann, ".screen h2").toBe("2 stones");
      expect(ann.welcomes).toBeGreaterThan(welcomes);
      for (const page of [ann, bob]) await text(page, "#heard").toBe("2,3");
      await ann.keyboard.press("Space");
      await text(ann, ".countdown").toMatch(/^Round 2 \d$/);
      expect(await ann.getByRole("region", { name: "Waiting room" }).count()).toBe(0);
      await screenshot(bob, "screen-round");
      await ann.locator(".countdown").waitFor({ state: "hidden" });
      await ann.keyboard.press("Space");
      await ann.getByRole("region", { name: "Results" }).waitFor();
      await text(ann, "#heard").toBe("2,3,2,2");
      await screenshot(bob, "screen-results");
      expect(await counts(ann)).toMatchObject({ inputs: 0, wakeLocks: 0 });
      expect((await counts(ann)).sounds).toBeGreaterThan(0);
    });

    test("a mouse points through the camera, and a Hud is clicked and hears every event", async () => {
      const page = await playDarts(DESKTOP);
      const { x, y } = await onPage(page, { x: 250, y: 60 });
      await page.mouse.click(x, y);
      await expect.poll(() => darts(page)).toEqual([[250, 60]]);
      expect(await page.evaluate(() => window.pressed)).toEqual([250, 60, "playing"]);
      await page.keyboard.down("KeyD");
      await expect.poll(async () => (await input(page)).x).toBeGreaterThan(270);
      await page.keyboard.up("KeyD");
      const beyond = await onPage(page, { x: 200, y: 315 });
      await page.mouse.move(beyond.x, beyond.y);
      await expect.poll(() => input(page)).toMatchObject({ y: 300, down: false });

      await button(page, "Ring").click();
      await text(page, "#said").toBe("Done.");
      await text(page, "#heard").toBe(Array.from({ length: 20 }, (_, i) => i + 1).join(" "));
      await page.getByText("Plain", { exact: true }).click();
      await text(page, "#said").toBe("Plain.");
      await button(page, "Ring").click();
      await text(page, "#said").toBe("It has been rung.");
      expect(await darts(page)).toHaveLength(1);
      await page.locator("#empty").click({ force: true });
      await expect.poll(() => darts(page)).toHaveLength(2);
      await screenshot(page, "pointer-desktop");
      expect(page.problems).toEqual([]);
    });

    test("a finger points while a thumb walks", async () => {
      const page = await playDarts(PHONE);
      expect(await page.locator(".pad").count()).toBe(1);
      const touch = await fingers(page);
      const pad = await centreOf(page, "Walk");
      const thumb = { ...pad, x: pad.x - 20 };
      await touch("touchStart", thumb);
      await expect.poll(async () => (await drawn(page)).me.x).toBe(0);
      expect(await darts(page)).toEqual([]);
      await touch("touchStart", thumb, await onPage(page, { x: 120, y: 200 }));
      await expect.poll(() => darts(page)).toEqual([[120, 200]]);
      expect(await input(page)).toEqual({ walk: -1, x: 120, y: 200, down: true });
      await screenshot(page, "pointer-phone");
      await touch("touchEnd");
      await expect.poll(() => input(page)).toEqual({ walk: 0, x: 120, y: 200, down: false });
    });

    test("an aim that hovers follows the mouse without firing, until keys take over", async () => {
      const page = await playDarts(DESKTOP, "&aim");
      const { x, y } = await onPage(page, { x: 200, y: 250 });
      await page.mouse.move(x, y);
      await expect
        .poll(() => input(page))
        .toMatchObject({ aim: expect.closeTo(Math.PI / 4, 1), fire: false });
      await page.keyboard.press("KeyL");
      const { frames } = await page.evaluate(() => window.edgecade.counts);
      await page.waitForFunction((frames) => window.edgecade.counts.frames > frames + 2, frames);
      expect((await input(page)).aim).toBeCloseTo(-0.2);
    });

    test("a view's own renderer is set up, sized and disposed of, and keeps the controls", async () => {
      const { url } = await site.server.createRoom({ game: "leaning", bots: 0 });
      const page = await enter(`${url}?debug`, DESKTOP);
      const told = () => expect.poll(() => page.evaluate(() => window.told));
      const begun = (number) => page.waitForFunction((n) => window.setUps?.[n], number);
      const finish = async (number) => {
        await begun(number);
        await page.evaluate((n) => window.setUps[n].resolve(), number);
      };
      const size = async () => {
        const { width, height } = await page.locator(".room > canvas").boundingBox();
        return [width, Math.round(height), 1];
      };
      const change = async (choose, submit) => {
        await page.getByRole("button", { name: /^Change/ }).click();
        await choose();
        await button(page, submit).click();
      };
      const toLevel = (level) =>
        change(() => page.getByLabel("Level").selectOption(level), "Apply");

      await begun(0);
      await page.evaluate(() => window.setUps[0].reject(new Error("There is no WebGL here.")));
      await text(page, "section[role=alert]").toMatch(/cannot be drawn.*no WebGL here/);
      expect(page.problems.splice(0)).toEqual([expect.stringContaining("no WebGL here")]);
      await button(page, "Try again").click();
      await finish(1);
      const calls = [[1, true, ...(await size())]];
      await told().toEqual(calls);
      expect(await page.locator("section[role=alert]").count()).toBe(0);

      const { x, y } = await onPage(page, { x: 300, y: 200 });
      await page.mouse.move(x, y);
      await page.mouse.down();
      await expect.poll(() => darts(page)).toEqual([[300, 200]]);
      await page.mouse.up();
      await page.keyboard.down("KeyD");
      await expect.poll(async () => (await drawn(page)).me.x).toBeGreaterThan(110);
      await page.keyboard.up("KeyD");
      const overlaid = (canvas) => [...canvas.getContext("2d").getImageData(575, 250, 1, 1).data];
      expect(await page.locator(".layer > canvas + canvas").evaluate(overlaid)).toEqual([
        255, 255, 255, 255,
      ]);

      await page.setViewportSize({ width: 860, height: 600 });
      calls.push([1, true, ...(await size())]);
      await told().toEqual(calls);
      expect(await page.locator(".layer").boundingBox()).toEqual(
        await page.locator(".room > canvas").boundingBox(),
      );

      // The second level is left again before its renderer is ready.
      await toLevel("b");
      await begun(2);
      await toLevel("a");
      await finish(3);
      calls.push([1, "disposed"], [3, true, ...(await size())]);
      await told().toEqual(calls);
      await finish(2);
      calls.push([2, "disposed"]);
      await told().toEqual(calls);
      expect(await page.evaluate(() => window.drawnBy)).toBe(3);

      await change(() => page.getByRole("dialog").getByText("Darts").click(), "Switch to Darts");
      await told().toEqual([...calls, [3, "disposed"]]);
      await button(page, "Ring").waitFor();
      expect([await page.locator("canvas").count(), page.problems]).toEqual([1, []]);
    });

    test("a renderer that is slow to start is named, and can be waited for or tried again", async () => {
      const { url } = await site.server.createRoom({ game: "leaning", bots: 0 });
      const pages = [await enter(url, DESKTOP), await enter(url, PHONE)];
      const [patient, hasty] = pages;
      const finish = async (page, number) => {
        await page.waitForFunction((n) => window.setUps[n], number);
        await page.evaluate((n) => window.setUps[n].resolve(), number);
      };
      for (const page of pages) {
        await text(page, "section[role=alert]").toMatch(/have not started yet. Wait, or try again/);
        expect(page.problems.splice(0)).toEqual([expect.stringContaining("not started yet")]);
      }
      await screenshot(hasty, "renderer-slow");
      await finish(patient, 0);
      await button(hasty, "Try again").tap();
      await finish(hasty, 1);
      for (const [number, page] of pages.entries()) {
        await expect.poll(() => page.evaluate(() => window.drawnBy)).toBe(number);
        await expect.poll(() => page.locator("section[role=alert]").count()).toBe(0);
        expect(await page.locator(".layer").count()).toBe(1);
      }
      await finish(hasty, 0);
      await expect.poll(() => hasty.evaluate(() => window.told.at(-1))).toEqual([0, "disposed"]);
      expect([await hasty.locator(".layer").count(), hasty.problems]).toEqual([1, []]);
    });
  },
  { project: workshop() },
);
