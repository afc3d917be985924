import { afterEach, describe, expect, test } from "vitest";
import { connect } from "../../src/cli/client.ts";
import { soccer } from "../../src/games/soccer/index.ts";
import { spacewar } from "../../src/games/spacewar/index.ts";
import { PING } from "../../src/wire/messages.ts";
import { screenshot } from "../support/browser.ts";
import { collisions } from "./collisions.ts";
import { browserSuite } from "./suite.ts";

/** Phones and tablets either way up, windows, and the widths at which the bar is fullest. */
const SIZES = `320x568 360x640 390x844 430x932 600x960 768x1024 840x1180 1024x1366
  568x320 667x375 740x360 844x390 932x430 700x600 840x580 965x700 1024x600 1100x700 1440x900`
  .split(/\s+/)
  .map((size) => size.split("x").map(Number));
/** What a phone's own keyboard leaves of its screen. */
const TYPING_SIZES = [
  [320, 300],
  [390, 500],
  [844, 170],
];
const DEVICES = { mouse: {}, touch: { hasTouch: true, isMobile: true } };

const longName = (i) => `${"W".repeat(18)}${10 + i}`;
const LONG_LINE = "Anyone for another one after this, or shall we try the other game? ".repeat(2);
const contact = (i, more) => ({
  player: String(i).repeat(24),
  name: longName(50 + i),
  standing: "buddy",
  lines: [],
  ...more,
});
const CALLERS = [
  contact(1, { standing: "incoming" }),
  contact(2, { lines: [{ id: "line", mine: false, text: LONG_LINE, unread: true }] }),
  contact(3, { standing: "incoming" }),
];

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const region = (page, name) => page.getByRole("region", { name, exact: true });
/** Not a real click, which a faulty layout would stop before the sweep had said what is wrong. */
const press = (locator) => locator.first().dispatchEvent("click");

browserSuite(
  "The layout",
  (site) => {
    const crowd = [];
    afterEach(() => {
      for (const client of crowd.splice(0)) client.leave();
    });

    /** A page whose buddies the test plays. */
    async function open(url, device) {
      const localStorage = [{ name: "edgecade.v1.name", value: longName(0) }];
      const page = await site.open("about:blank", {
        ...DEVICES[device],
        reducedMotion: "reduce",
        storageState: { cookies: [], origins: [{ origin: site.server.url, localStorage }] },
      });
      let buddies = null;
      await page.routeWebSocket(/\/api\/players\//, (socket) =>
        socket.onMessage((data) => {
          buddies = socket;
          if (data !== PING)
            socket.send(JSON.stringify({ type: "done", ref: JSON.parse(data).ref }));
        }),
      );
      page.setContacts = (contacts) => buddies.send(JSON.stringify({ type: "contacts", contacts }));
      // Drawing without a GPU would be most of what a sweep costs.
      await page.addInitScript(() => {
        window.requestAnimationFrame = (draw) => setTimeout(draw, 150);
      });
      await page.goto(url);
      await expect.poll(() => buddies).not.toBeNull();
      return page;
    }

    /** The page is the room's host, and `others` with long names join it. */
    async function host(device, options, others) {
      const { code, url } = await site.server.createRoom(options);
      const page = await open(url, device);
      await region(page, "Waiting room").waitFor();
      const link = `${site.server.url}/r/${code}`;
      for (let i = 1; i <= others; i++)
        crowd.push(await connect(link, { games: [soccer, spacewar], name: longName(i) }));
      return page;
    }

    /** LAYOUT_SCREENSHOTS="320x568 844x390" saves a picture of every sweep at those sizes. */
    async function sweep(page, title, { sizes = SIZES, each, thumbs } = {}) {
      const faults = [];
      for (const [i, [width, height]] of sizes.entries()) {
        await page.setViewportSize({ width, height });
        await each?.(i);
        for (const fault of await page.evaluate(collisions, thumbs?.[i]))
          faults.push(`${width}x${height}: ${fault}`);
        if (process.env.LAYOUT_SCREENSHOTS?.split(" ").includes(`${width}x${height}`))
          await screenshot(page, `layout/${title} ${width}x${height}`);
      }
      expect.soft(faults, title).toEqual([]);
    }

    /** As it is, then with toasts and new chat lines, a notice as well, and the chat open too. */
    async function sweepWithMessages(page, title, thumbs) {
      await sweep(page, title, { thumbs });
      // These all go away by themselves, so they are renewed at each size.
      const each = async (i) => {
        crowd[i % crowd.length].say(LONG_LINE);
        page.setContacts(CALLERS.map((caller) => ({ ...caller, player: caller.player + i })));
        await page.locator(".buddy-toast").first().waitFor({ state: "attached" });
      };
      const notice = page.locator(".notice:not(:empty)");
      const withNotice = async (i) => {
        await each(i);
        await press(page.locator('.bar [aria-label="Copy link"]'));
        await notice.waitFor();
      };
      await notice.waitFor({ state: "detached" });
      await sweep(page, `${title}, toasts`, { each, thumbs });
      await sweep(page, `${title}, notice`, { each: withNotice, thumbs });
      await press(button(page, /^Chat/));
      await page.getByLabel("Message", { exact: true }).waitFor();
      await sweep(page, `${title}, chat`, { each: withNotice });
      page.setContacts([]);
      await page.locator(".buddy-toast").first().waitFor({ state: "detached" });
      await sweep(page, `${title}, typing`, { sizes: TYPING_SIZES });
      const hiddenPx = (log) => log.scrollHeight - log.scrollTop - log.clientHeight;
      const log = page.getByRole("log", { name: "Messages", exact: true });
      await expect.poll(() => log.evaluate(hiddenPx)).toBeLessThan(2);
      await press(button(page, /^Chat/));
    }

    describe.each(Object.keys(DEVICES))("with %s, nothing collides at any size", (device) => {
      test("in the waiting room, its dialogs and the countdown", async () => {
        const page = await host(
          device,
          { game: "spacewar", level: "void", bots: 0, settings: { seats: 16 } },
          7,
        );
        await sweepWithMessages(page, `${device} waiting`);
        for (const [name, content] of [
          [/^Menu/, page.getByLabel("Your name")],
          ["Invite", page.getByLabel("Room link")],
          ["People", page.getByText("8 playing")],
          ["Change game", page.getByLabel("Level")],
        ]) {
          await press(button(page, name));
          await content.waitFor();
          const sizes = SIZES.filter((_, i) => i % 4 === 0);
          const each = () => page.setContacts(CALLERS);
          await sweep(page, `${device} ${String(name).replace(/\W/g, "")}`, { sizes, each });
          await page.keyboard.press("Escape");
        }
        page.setContacts([]);
        await press(button(page, "Start"));
        await page.locator(".countdown").waitFor();
        await sweep(page, `${device} countdown`);
        expect(await page.locator(".countdown").count()).toBe(1);
        // It runs on into the match, with the tallest Hud of any game.
        await sweepWithMessages(page, `${device} starting`);
        expect(page.problems).toEqual([]);
      });

      test("in play, watching and with the line down", async () => {
        const page = await host(device, { game: "soccer", settings: { matchSeconds: 600 } }, 8);
        await press(button(page, "Start"));
        await page.locator(".countdown").waitFor();
        await page.locator(".countdown").waitFor({ state: "detached" });
        await sweepWithMessages(page, `${device} playing`);
        await press(page.locator(".scores > button"));
        await sweep(page, `${device} standings`);
        await press(page.locator(".scores > button"));

        await press(button(page, /^Menu/));
        await press(button(page, "Just watch"));
        await region(page, "Watching").waitFor();
        await sweepWithMessages(page, `${device} watching`);

        await press(button(page, "Take a seat"));
        await region(page, "Watching").waitFor({ state: "detached" });
        await page.evaluate(() => {
          WebSocket.prototype.send = function () {
            this.close();
          };
        });
        await page.getByRole("heading", { name: "The line dropped" }).waitFor();
        await sweep(page, `${device} reconnecting`);
        await press(button(page, /^Chat/));
        await page.locator(".chat").waitFor();
        await page.setViewportSize({ width: 360, height: 640 });
        const [heading, actions] = await Promise.all(
          ["h2", ".actions"].map((part) => page.locator(`.standby ${part}`).boundingBox()),
        );
        await screenshot(page, `layout/${device} reconnecting with the chat open`);
        expect(heading.y + heading.height).toBeLessThanOrEqual(actions.y);
        expect(page.problems).toEqual([]);
      });

      test("in the results, whose buttons are never where the thumbs were", async () => {
        const page = await host(device, { game: "soccer", settings: { matchSeconds: 15 } }, 8);
        await press(button(page, "Start"));
        await page.locator(".countdown").waitFor();
        const thumbs = [];
        for (const [width, height] of SIZES) {
          await page.setViewportSize({ width, height });
          const boxes = (pads) => pads.map((pad) => pad.getBoundingClientRect().toJSON());
          thumbs.push(await page.locator(".pad").evaluateAll(boxes));
        }
        expect(thumbs.flat()).toHaveLength(device === "touch" ? 4 * SIZES.length : 0);
        await region(page, "Results").waitFor({ timeout: 60_000 });
        await sweepWithMessages(page, `${device} results`, thumbs);
        expect(page.problems).toEqual([]);
      });
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify({ spacewar: { countdownMs: 30_000 } }) } },
);
