// What depends on the platform's router, or on a browser, to protect an owner.

import { join } from "node:path";
import { Miniflare } from "miniflare";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { unstable_getMiniflareWorkerOptions } from "wrangler";
import { BROWSER, drawn, openPage, screenshot } from "../support/browser.ts";
import { ROOT, startServer } from "../support/server.ts";
import { skipWithoutBrowser } from "./suite.ts";

const TITLE = "An owner's server in a browser";
/** Unlike loopback's own names this is no secure context, and so stands for a home network. */
const PLAIN = "arcade.test";

describe.skipIf(skipWithoutBrowser(TITLE))(TITLE, () => {
  let browser = null;
  let server = null;
  let shared = null;
  beforeAll(async () => {
    const args = [
      "--disable-gpu",
      "--no-proxy-server",
      `--host-resolver-rules=MAP ${PLAIN} 127.0.0.1`,
    ];
    browser = await chromium.launch({ executablePath: BROWSER, args });
    server = await startServer({ vars: { MAX_ROOMS: 1 } });
    shared = await server.createRoom({ game: "soccer" });
  });
  afterAll(() => Promise.all([browser?.close(), server?.stop()]));

  async function open(url) {
    const page = await openPage(browser, url);
    onTestFinished(() => page.context().close());
    return page;
  }

  test.each(["127.0.0.1", PLAIN])(
    "at %s the lobby, a room and its QR code keep to the policy",
    async (host) => {
      const origin = server.url.replace("127.0.0.1", host);
      const page = await open(origin);
      expect(await page.evaluate(() => isSecureContext)).toBe(host !== PLAIN);
      await page.getByRole("heading", { name: "Public rooms" }).waitFor();
      await expect
        .poll(() => page.getByRole("button", { name: "Copy my link" }).isEnabled())
        .toBe(true);

      const { code } = shared;
      await page.goto(`${origin}/r/${code}?debug&lag=200`);
      await page.getByRole("button", { name: "Invite", exact: true }).first().click();
      await page
        .getByRole("img", { name: /QR code/ })
        .first()
        .waitFor();
      await screenshot(page, `policy-${host}`);
      // As a game's own pictures and sounds are loaded.
      await page.evaluate(async () => {
        await Object.assign(new Image(), { src: "/icon.svg" }).decode();
        await (await fetch("/icon.svg")).arrayBuffer();
      });
      expect(page.problems).toEqual([]);

      await page.evaluate(() => {
        document.head.append(
          Object.assign(document.createElement("script"), { text: "window.ran = true" }),
        );
      });
      await expect
        .poll(() => page.problems)
        .toEqual([expect.stringContaining("script-src 'self'")]);
      expect(await page.evaluate(() => window.ran)).toBeUndefined();
    },
  );

  test("every page has the same headers, as a file or through the Worker", async () => {
    const { code } = await server.createRoom({ game: "arena" });
    const page = await open("about:blank");
    const policy = (await fetch(server.url)).headers.get("Content-Security-Policy");
    expect(policy).toMatch(
      /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';.*frame-ancestors 'none'$/,
    );
    expect(policy).not.toMatch(/'unsafe|\*|https?:/);
    expect(policy.match(/[\w-]+(?= [^;]*data:)/g)).toEqual(["img-src", "connect-src"]);
    for (const path of ["/", "/r/oops", `/b/${"a".repeat(24)}`, "/no/such/page"]) {
      const fetched = await fetch(server.url + path);
      const opened = await page.goto(server.url + path);
      for (const headers of [Object.fromEntries(fetched.headers), opened.headers()]) {
        expect(headers).toMatchObject({
          "content-security-policy": policy,
          "referrer-policy": "same-origin",
          "x-content-type-options": "nosniff",
          "x-frame-options": "DENY",
        });
      }
    }
    const preview = await fetch(`${server.url}/r/${code}`);
    expect(preview.headers.get("Content-Security-Policy")).toBe(policy);
    expect(await preview.text()).toContain("Join my game of Arena");
  });

  test("a local load run is not counted, though another address would be", async () => {
    // Twice the limit, since a minute may end meanwhile. They count even though they are malformed.
    const flood = async (headers) => {
      const seen = new Set();
      for (let i = 0; i <= 2 * 90 && !seen.has(429); i++) {
        const response = await fetch(`${server.url}/api/rooms`, {
          method: "POST",
          body: "{}",
          headers,
        });
        await response.arrayBuffer();
        seen.add(response.status);
      }
      return [...seen];
    };
    expect(await flood({})).toEqual([400]);
    expect(await flood({ "CF-Connecting-IP": "192.0.2.1" })).toEqual([400, 429]);
  });

  /** Our files under our routing, in front of a Worker that only gives this answer. */
  async function behind(status, body) {
    const { workerOptions } = unstable_getMiniflareWorkerOptions(join(ROOT, "wrangler.toml"));
    const { assets, compatibilityDate, compatibilityFlags } = workerOptions;
    const init = JSON.stringify({ status, headers: { "Content-Type": "text/html" } });
    const script = `export default { fetch: () => new Response(${JSON.stringify(body)}, ${init}) };`;
    const platform = new Miniflare({
      assets,
      compatibilityDate,
      compatibilityFlags,
      script,
      modules: true,
      cf: false,
    });
    onTestFinished(() => platform.dispose());
    return (await platform.ready).origin;
  }

  test("another site's page cannot open a socket to a room or to buddies", async () => {
    const { code } = await server.createRoom({ game: "arena" });
    const opens = (page, path) =>
      page.evaluate(
        (url) =>
          new Promise((resolve) => {
            Object.assign(new WebSocket(url), {
              onopen: () => resolve(true),
              onerror: () => resolve(false),
            });
          }),
        server.url.replace("http", "ws") + path,
      );
    const own = await open(server.url);
    const other = await open(
      `${(await behind(200, "Another site")).replace("127.0.0.1", PLAIN)}/elsewhere`,
    );
    expect(await other.locator("body").textContent()).toBe("Another site");
    for (const path of [`/api/rooms/${code}/ws`, "/api/players/ws"]) {
      expect([await opens(own, path), await opens(other, path)]).toEqual([true, false]);
    }
  });

  test("a room beyond MAX_ROOMS says so, and plays once the other has stopped", async () => {
    const enter = async (page) => {
      await expect
        .poll(async () => {
          const again = page.getByRole("button", { name: "Try again" });
          if (await again.count()) await again.click();
          return (await drawn(page).catch(() => ({}))).me;
        })
        .toBeDefined();
    };
    const first = await open(`${(await server.createRoom({ game: "arena" })).url}?debug`);
    await enter(first);
    const second = await open(`${(await server.createRoom({ game: "arena" })).url}?debug`);
    await second.getByText("as many rooms as it may (1)").first().waitFor();
    await screenshot(second, "max-rooms");
    await first.goto("about:blank");
    await enter(second);
  });

  test.each([
    [
      429,
      "<title>This website has been temporarily rate limited</title>",
      /Play returns at 00:00 UTC, in \d/,
    ],
    [503, "<h1><span>Error</span> <span>1103</span></h1>", /spending limit/],
  ])(
    "with the Worker cut off by a %i, the lobby and room links load and say when play returns",
    async (status, body, when) => {
      const origin = await behind(status, body);
      expect((await fetch(`${origin}/api/health`)).status).toBe(status);
      const page = await open("about:blank");
      // Just after midnight the page has other words.
      await page.clock.setSystemTime(Date.UTC(2026, 4, 1, 21, 30));
      await page.goto(origin);
      await page.getByText(when).first().waitFor();
      await screenshot(page, `quota-lobby-${status}`);
      await page.goto(`${origin}/r/CCCCCC`);
      await page.getByText(when).first().waitFor();
      await screenshot(page, `quota-room-${status}`);
    },
  );
});
