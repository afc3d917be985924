import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";
import { workshop } from "./workshop/project.ts";

browserSuite(
  "Players side by side",
  (site) => {
    test("only its own pages may be framed, even over plain http on a home network", async () => {
      // There a browser does not say that it is navigating, just as `fetch` does not.
      const framing = async (path) => {
        const { headers } = await fetch(site.server.url + path);
        const policy = headers.get("content-security-policy");
        return [headers.get("x-frame-options"), /frame-ancestors ([^;]*)/.exec(policy)[1]];
      };
      expect(await framing("/dev/K7M3QX")).toEqual([null, "'self'"]);
      expect(await framing("/r/K7M3QX")).toEqual(["DENY", "'none'"]);
    });

    test("each pane is a player of its own, with its own lag and, while in focus, the keys", async () => {
      expect(site.server.log).toContain("open /dev");
      const { url, code } = await site.server.createRoom({ game: "darts", bots: 0 });
      const page = await site.open(`${url}?debug`, { viewport: { width: 1280, height: 800 } });
      const pane = (n) => page.getByRole("region", { name: `Player ${n}` });
      const frame = (n) => page.frame(`Player ${n}`);
      const seated = () => frame(1)?.locator(".scoreboard bdi").allTextContents();
      const walks = (...numbers) =>
        Promise.all(numbers.map((n) => frame(n).evaluate(() => window.edgecade.input().walk)));
      const roundTripMs = async (n) =>
        Number.parseInt(await frame(n).locator(".net-graph dd").first().textContent(), 10);

      await page.getByRole("button", { name: /^Menu/ }).click();
      const cookies = await page.context().cookies();
      await page.getByRole("button", { name: "Side by side" }).click();
      await page.getByRole("button", { name: "Add a player" }).click();
      await expect
        .poll(async () => (await seated())?.sort())
        .toEqual(["Player 1", "Player 2", "Player 3"]);
      const keys = await page.evaluate(() =>
        Object.entries(localStorage).flatMap(([name, key]) => (name.endsWith(".key") ? key : [])),
      );
      expect(new Set(keys).size).toBe(4);
      expect((await page.context().cookies()).map(({ value }) => value)).toEqual(
        cookies.map(({ value }) => value),
      );

      await expect.poll(async () => (await drawn(frame(3))).me).toBeDefined();
      await frame(2).locator("h1").click();
      await page.keyboard.down("KeyD");
      await expect.poll(() => walks(1, 2, 3)).toEqual([0, 1, 0]);
      await page.keyboard.press("Alt+Digit3");
      await page.keyboard.down("KeyA");
      await expect.poll(() => walks(1, 2, 3)).toEqual([0, 0, -1]);
      await screenshot(page, "side-by-side");

      await pane(3).getByLabel("Lag").fill("1200");
      await expect
        .poll(async () => (await roundTripMs(3)) - (await roundTripMs(1)))
        .toBeGreaterThan(600);
      await pane(2).getByRole("button", { name: "Remove" }).click();
      await expect.poll(async () => (await seated()).sort()).toEqual(["Player 1", "Player 3"]);
      await expect
        .poll(() => page.url())
        .toBe(`${site.server.url}/dev/${code}?debug=&p1=0-0&p3=1200-0`);
      expect(page.problems).toEqual([]);
    });
  },
  { project: workshop() },
);
