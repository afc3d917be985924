import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser } from "../support/browser.ts";
import { ROOT } from "../support/server.ts";
import { skipWithoutBrowser } from "./suite.ts";
import { translate } from "./translators.ts";

const TITLE = "Any component under translation";

describe.skipIf(skipWithoutBrowser(TITLE))(TITLE, () => {
  let browser = null;
  let script = "";
  beforeAll(async () => {
    const lib = { entry: join(ROOT, "test/e2e/restless-hud.ts"), formats: ["iife"], name: "hud" };
    const options = { configFile: false, logLevel: "warn", build: { lib, write: false } };
    script = (await build(options))[0].output[0].code;
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test.each(["swap", "wrap", "copy", "merge"])(
    "reads as its untranslated twin through 150 random changes, with a translator that does %s",
    async (style) => {
      const page = await browser.newPage();
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack));
      await page.evaluate(`${script}; window.hud = hud`);
      await page.evaluate(() => hud.start());
      await page.locator("input").focus();
      await page.evaluate(translate, style);
      const { faults, texts, heading } = await page.evaluate(async () => {
        const heading = document.querySelector("h2").firstChild;
        const [faults, texts] = [[], new Set()];
        for (let step = 0; step < 150; step++) {
          const twin = await hud.change();
          // A translator lags, so some changes meet text that it has not got to yet.
          if (step % 3) window.translateNow();
          const shown = document.body.textContent;
          if (shown.toUpperCase() !== twin.toUpperCase()) faults.push({ step, shown, twin });
          texts.add(twin);
          await new Promise((next) => setTimeout(next));
        }
        return { faults, texts: texts.size, heading: heading.isConnected && heading.textContent };
      });
      expect([faults.slice(0, 1), errors]).toEqual([[], []]);
      expect(texts).toBeGreaterThan(75);
      // What did not change was never put back into English, and what a player typed was left alone.
      expect(heading).toBe("STANDINGS");
      expect(await page.locator("bdi").textContent()).toBe("Rose");
      expect(await page.evaluate(() => document.activeElement.localName)).toBe("input");
    },
  );
});
