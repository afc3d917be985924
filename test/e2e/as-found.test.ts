// Links, browsers and networks as people have them.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { centreOf } from "./probes.ts";
import { browserSuite } from "./suite.ts";
import { translate } from "./translators.ts";

const SMALL = { viewport: { width: 640, height: 480 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const button = (page, name) => page.getByRole("button", { name });
const inPlay = (page) => expect.poll(async () => (await drawn(page)).me).toBeDefined();

/** Passes requests on with the server's own Host, as many tunnels do. An upgrade is refused there. */
async function proxyTo(target) {
  const { host } = new URL(target);
  const proxy = createServer((from, to) => {
    const options = { method: from.method, headers: { ...from.headers, host } };
    const onward = request(target + from.url, options, (answer) =>
      answer.pipe(to.writeHead(answer.statusCode, answer.headers)),
    );
    from.pipe(onward).on("error", () => to.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}`;
}

browserSuite("The page as people come to it", (site) => {
  test("a link opens with its sentence's punctuation, from one welcome, where gamepads are forbidden", async () => {
    const { url, code } = await site.server.createRoom({ game: "arena", bots: 0 });
    const page = await site.open("about:blank", SMALL);
    await page.addInitScript(() => {
      navigator.getGamepads = () => {
        throw new DOMException("Disallowed by permissions policy.", "SecurityError");
      };
    });
    let welcomes = 0;
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        welcomes += String(payload).includes('"type":"welcome"');
      }),
    );
    await page.goto(`${url}).?debug`);
    await inPlay(page);
    expect([page.url(), welcomes]).toEqual([`${url}?debug`, 1]);

    await page.goto(`${site.server.url}/).`);
    await page.getByLabel("Room code").fill(`HMMMMM, why try ${code.replace(/.../, "$& ")}!`);
    expect(await page.getByRole("alert").filter({ hasText: /./ }).count()).toBe(0);
    await page.keyboard.press("Enter");
    await page.waitForURL(url);
    expect(page.problems.filter((problem) => !problem.includes("404"))).toEqual([]);
  });

  test("a second finger on ◀ ▶ or on a button does not cancel the first", async () => {
    const { url } = await site.server.createRoom({ game: "platformer", bots: 1 });
    const page = await site.open(`${url}?debug`, PHONE);
    await page.locator(".net-graph").evaluate(({ style }) => style.setProperty("display", "none"));
    await button(page, "Play with bots").tap();
    await page.locator(".pad-axis").waitFor();
    const [run, jump] = [await centreOf(page, "Run"), await centreOf(page, "Jump")];
    const places = [
      { ...run, x: run.x + 30 },
      jump,
      { ...run, x: run.x - 30 },
      { ...jump, x: jump.x + 10 },
    ];
    const cdp = await page.context().newCDPSession(page);
    const touch = async (type, ids, input) => {
      const touchPoints = ids.map((id) => ({ ...places[id], id }));
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints });
      await expect.poll(() => page.evaluate(() => window.edgecade.input())).toEqual(input);
    };
    await touch("touchStart", [0, 1], { run: 1, jump: true });
    await touch("touchStart", [0, 1, 2, 3], { run: -1, jump: true });
    await touch("touchEnd", [2, 3], { run: 1, jump: true });
    expect(await page.locator('.pad[data-down="1"]').count()).toBe(2);
    await touch("touchEnd", [], { run: 0, jump: false });
  });

  test("translated, a match's clock runs and its results come, with names, codes and chat as they were", async () => {
    const page = await site.open("about:blank");
    await page.addInitScript(() => localStorage.setItem("edgecade.v1.name", "Rose"));
    const { url } = await site.server.createRoom({ game: "soccer", settings: { matchSeconds: 6 } });
    await page.goto(url);
    await button(page, "Chat").click();
    await page.getByLabel("Message", { exact: true }).fill("pain au chocolat");
    await page.keyboard.press("Enter");
    await page.getByText("pain au chocolat").waitFor();
    await page.evaluate(translate, "swap");
    await page.evaluate(() => setInterval(window.translateNow, 50));
    const line = page.getByRole("log", { name: "Messages", exact: true });
    expect(await line.textContent()).toBe("Rose pain au chocolat");
    await page.keyboard.press("Escape");
    expect(await page.locator(".bar .code font").count()).toBe(0);
    expect(await button(page, "Copy link").first().textContent()).toBe("COPY LINK");

    await button(page, "Play with bots").click();
    const clock = page.getByLabel("Time left").locator("font font");
    await clock.filter({ hasText: /^0:0[56]$/ }).waitFor();
    await clock.filter({ hasText: /^0:0[0-3]$/ }).waitFor();
    await page.getByLabel("Results").getByText("REMATCH", { exact: true }).waitFor();
    await page.getByLabel("Results").getByText("Rose", { exact: true }).waitFor();
    await screenshot(page, "translated");
    expect(page.problems).toEqual([]);
  });

  test("behind a proxy that replaces Host, each page names the setting that would let it in", async () => {
    const origin = await proxyTo(site.server.url);
    const { code } = await site.server.createRoom({ game: "arena" });
    const page = await site.open(`${origin}/r/${code}`, PHONE);
    const advice = page.getByText(new RegExp(`${origin} .* ALLOWED_ORIGINS`)).first();
    await advice.waitFor();
    await screenshot(page, "proxy");
    for (const path of [`/b/${"0".repeat(24)}`, "/"]) {
      await page.goto(origin + path);
      await advice.waitFor();
    }
  });

  test.each([
    ["lacks a feature", "delete CanvasRenderingContext2D.prototype.roundRect", false],
    ["cannot parse the page's script either", "delete Array.prototype.toSorted", true],
  ])("a browser that %s is told that it is too old", async (_, age, unparsed) => {
    const page = await site.open("about:blank", PHONE);
    await page.addInitScript(age);
    if (unparsed)
      await page.route("**/assets/index-*.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body: "#" }),
      );
    await page.goto((await site.server.createRoom({ game: "arena" })).url);
    await page.waitForLoadState("networkidle");
    expect((await page.locator("body").innerText()).trim()).toMatch(
      /^This browser is too old.* Chrome 110, Edge 110, Firefox 121, Safari 16 or iOS 16\.$/,
    );
    await screenshot(page, "too-old");
  });
});
