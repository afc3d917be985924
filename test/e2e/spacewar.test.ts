import { expect, test, vi } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

const PLANET = { x: 1800, y: 1800 };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const count = async (page, name) =>
  (await drawn(page)).entities.filter(({ kind }) => kind === name).length;
const ship = (page) =>
  vi.waitUntil(async () => (await drawn(page)).me, { timeout: 30_000, interval: 50 });

// A short countdown, and feeble shots, so that the boundary ends the match and takes the weakest first.
const feeble = { damage: 1, impact: 0 };
const config = {
  countdownMs: 2000,
  closing: { takesSeconds: 5 },
  weapons: { dart: feeble, mine: feeble },
};

browserSuite(
  "SpaceWar in a browser",
  (site) => {
    test("pick a ship, count down, orbit, shoot, be destroyed, watch, see results, rematch", async () => {
      const { code, url } = await site.server.createRoom({
        game: "spacewar",
        level: "planet",
        bots: 0,
        settings: { ownShotsHurt: false, closing: { afterSeconds: 3 } },
      });
      const ann = await site.open(`${url}?debug&lag=200`);
      await ann.getByRole("button", { name: /^Wasp/ }).click();
      await ann.getByRole("button", { name: /^Wasp/, pressed: true }).waitFor();
      // Two ships that outlast hers, so that there is a match left to watch.
      const others = [await site.open(url, PHONE), await site.open(url)];
      for (const page of others) await page.getByRole("button", { name: /^Bastion/ }).click();
      await others[1].getByRole("button", { name: /^Bastion/, pressed: true }).waitFor();
      await others[1].setViewportSize({ width: 320, height: 240 });
      await screenshot(ann, "spacewar-waiting");
      await ann.getByRole("button", { name: "Start", exact: true }).click();
      await ann.getByRole("timer").waitFor();
      const start = await ship(ann);
      await screenshot(ann, "spacewar-countdown");

      await expect.poll(async () => distance(await ship(ann), start)).toBeGreaterThan(100);
      expect(Math.abs(distance(await ship(ann), PLANET) - distance(start, PLANET))).toBeLessThan(
        20,
      );
      const gauges = ann.getByRole("region", { name: "Your ship" });
      expect(await gauges.textContent()).toBe("Shield 70Dart 9Mine 3");
      for (const key of ["Space", "KeyC", "ArrowUp"]) await ann.keyboard.down(key);
      await expect.poll(() => count(ann, "shot")).toBeGreaterThan(2);
      await expect.poll(() => gauges.textContent()).toMatch(/Dart [0-8]Mine [0-2]/);
      await screenshot(ann, "spacewar-flying");
      await screenshot(others[0], "spacewar-phone");

      await ann.getByRole("region", { name: "Watching" }).waitFor();
      for (const key of ["Space", "KeyC", "ArrowUp"]) await ann.keyboard.up(key);
      expect((await drawn(ann)).you).toBeNull();
      await screenshot(ann, "spacewar-watching");
      await ann.getByRole("region", { name: "Results" }).waitFor();
      await screenshot(ann, "spacewar-results");
      expect((await site.server.readRoom(code)).phase).toBe("results");

      await ann.getByRole("button", { name: "Rematch" }).click();
      expect((await ship(ann)).id).not.toBe(start.id);
      expect([ann, ...others].flatMap((page) => page.problems)).toEqual([]);
    });

    test("fly in a galaxy of 2,000 ships, which survives the server being killed", async () => {
      const { code, url } = await site.server.createRoom({
        game: "spacewar",
        level: "galaxy",
        bots: 1999,
      });
      const page = await site.open(`${url}?debug&lag=200`);
      const start = await ship(page);
      for (const key of ["Space", "ArrowUp"]) await page.keyboard.down(key);
      await expect.poll(async () => distance(await ship(page), start)).toBeGreaterThan(200);
      const kills = ({ players }) => players.reduce((sum, { score }) => sum + score, 0);
      await expect
        .poll(async () => kills(await site.server.readRoom(code)), { interval: 500 })
        .toBeGreaterThan(200);
      await expect.poll(() => count(page, "ship")).toBeGreaterThan(5);
      await screenshot(page, "spacewar-galaxy");
      expect(page.problems).toEqual([]);

      const before = await site.server.readRoom(code);
      await site.server.kill();
      await page.getByText("Reconnecting…").first().waitFor();
      await page.context().setOffline(true);
      await site.server.start();
      const restored = await site.server.readRoom(code);
      const seats = ({ players }) => players.map(({ id, name }) => ({ id, name }));
      expect(restored.players).toHaveLength(2000);
      expect(seats(restored)).toEqual(seats(before));
      expect(before.tick - restored.tick).toBeLessThanOrEqual(2.5 * 30);
      await page.context().setOffline(false);
      await expect
        .poll(async () => (await site.server.readRoom(code)).tick, { interval: 500 })
        .toBeGreaterThan(before.tick + 30);
      await ship(page);
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify({ spacewar: config }) } },
);
