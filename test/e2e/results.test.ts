import { expect, test } from "vitest";
import { IDLE_MS } from "../../src/room/limits.ts";
import { screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

/** Bots go for the nearest rival. Alone with one in here, a player who stands still is sure to be hit. */
const PEN = { name: "Pen", width: 300, height: 300, walls: [], pickups: [] };
const config = { arena: { levels: { pen: PEN } }, spacewar: { countdownMs: 1000 } };

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const results = (page) => page.getByRole("region", { name: "Results" });
const listed = (page) => results(page).locator(".scoreboard bdi").allTextContents();

async function fromMenu(page, name) {
  await button(page, /^Menu/).click();
  await page.getByRole("dialog").getByRole("button", { name }).click();
}

browserSuite(
  "Results and roles in a browser",
  (site) => {
    /** With `idleMs`, the page says in its hello that its player has done nothing for that long. */
    async function enter(url, name, idleMs = 0) {
      const page = await site.open("about:blank", { viewport: { width: 800, height: 560 } });
      await page.addInitScript(
        ([name, idleMs]) => {
          localStorage.setItem("edgecade.v1.name", name);
          const { send } = WebSocket.prototype;
          WebSocket.prototype.send = function (data) {
            send.call(this, data.replace?.('"idleMs":0', `"idleMs":${idleMs}`) ?? data);
          };
        },
        [name, idleMs],
      );
      await page.goto(url);
      await button(page, /^Menu/).waitFor();
      return page;
    }

    test("a winner who leaves still wins, and a latecomer can hold a full room for a rematch", async () => {
      const { url } = await site.server.createRoom({
        game: "spacewar",
        level: "void",
        bots: 0,
        settings: { seats: 2 },
      });
      const [ann, bob] = [await enter(url, "Ann"), await enter(url, "Bob")];
      await bob.getByRole("complementary", { name: "Standings" }).waitFor();
      await bob.locator(".countdown").waitFor({ state: "hidden" });
      const cy = await enter(url, "Cy");
      await fromMenu(ann, "Just watch");
      await results(cy).getByRole("heading", { name: "Bob wins" }).waitFor();
      await fromMenu(ann, "Take a seat");
      await fromMenu(bob, "Leave room");

      await expect.poll(() => button(cy, "Rematch").isEnabled()).toBe(true);
      await ann.reload();
      for (const page of [ann, cy]) {
        await results(page).getByRole("heading", { name: "Bob wins" }).waitFor();
        expect(await listed(page)).toEqual(["Bob", "Ann"]);
      }
      await screenshot(cy, "results-after-leaving");
      await button(cy, "Waiting room").click();
      await button(ann, /^Wasp/).click();
      await ann.getByRole("button", { name: /^Wasp/, pressed: true }).waitFor();
      await button(cy, "Start").click();
      await ann.getByRole("region", { name: "Your ship" }).waitFor();
      expect([...ann.problems, ...cy.problems]).toEqual([]);
    });

    test("Soccer tells a player whose pick it overrules", async () => {
      const { url } = await site.server.createRoom({ game: "soccer", bots: 0 });
      const [ann, bob] = [await enter(url, "Ann"), await enter(url, "Bob")];
      await button(bob, /^Red/).click();
      await button(ann, /^Red 2 players/).waitFor();
      await button(ann, "Start").click();
      await bob.getByText("To keep the teams even, you play for Blue.").waitFor();
      await screenshot(bob, "soccer-overruled");
      expect(await ann.getByText("To keep the teams even").count()).toBe(0);
    });

    test("the role passes on in a sleeping room, and the stand-in can start with one bot", async () => {
      const { url } = await site.server.createRoom({ game: "platformer", bots: 1 });
      const [ann, bob] = [await enter(url, "Ann", IDLE_MS), await enter(url, "Bob", IDLE_MS)];
      const state = bob.locator(".connection");
      await state.getByText("Asleep").waitFor({ state: "attached" });
      await ann.goto("about:blank");
      await bob.getByText("You are now the host.").waitFor();
      expect(await state.textContent()).toBe("Asleep");
      await screenshot(bob, "host-while-asleep");
      await bob.keyboard.press("Space", { delay: 200 });
      await button(bob, "Start").click();
      await bob
        .getByLabel("Standings")
        .getByText("bot", { exact: true })
        .waitFor({ state: "attached" });
    });

    test("watching for a moment wipes no score", async () => {
      const { url } = await site.server.createRoom({
        game: "arena",
        level: "pen",
        bots: 1,
        skill: "hard",
      });
      const ann = await enter(url, "Ann");
      const score = ann.locator(".scoreboard .you b");
      await expect.poll(async () => Number(await score.textContent())).toBeLessThan(-2);
      await fromMenu(ann, "Just watch");
      await score.waitFor({ state: "detached" });
      await button(ann, "Take a seat").first().click();
      expect(Number(await score.textContent())).toBeLessThan(-2);
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify(config) } },
);
