// One way to ask the server for something: pending, done or refused, with the player's words kept.

import { expect, test } from "vitest";
import { screenshot } from "../support/browser.ts";
import {
  askToBeBuddies,
  befriend,
  button,
  panel,
  personalLink,
  player,
  press,
  send,
  shows,
  stored,
  toasts,
} from "./players.ts";
import { browserSuite } from "./suite.ts";

const alert = (within, text) => within.getByRole("alert").filter({ hasText: text });

/** Stands between a page and its sockets. While `down`, none opens; `deaf` loses answers, and `mute` requests. */
async function relay(page, pattern) {
  const line = { down: false, deaf: false, sent: [] };
  await page.routeWebSocket(pattern, (near) => {
    if (line.down) return near.close();
    const far = near.connectToServer();
    line.hangUp = () => Promise.all([far.close({ code: 4100 }), near.close({ code: 4100 })]);
    far.onMessage((data) => line.deaf || near.send(data));
    return near.onMessage((data) => {
      if (typeof data === "string" && data.startsWith("{")) line.sent.push(JSON.parse(data));
      if (!line.mute) far.send(data);
    });
  });
  return line;
}

/** Two taps on one spot, whatever has come to lie there in between. */
async function doubleTap(page, target, between) {
  await target.tap({ trial: true });
  // On the page's clock, which stands still, so that a busy machine cannot part them.
  await page.clock.pauseAt(Date.now() + 1000);
  const { x, y, width, height } = await target.boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await between?.();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.clock.resume();
}

browserSuite("Asking the server", (site) => {
  const room = () => site.server.createRoom({ game: "soccer", bots: 1 });

  test("a button waits for a server that hangs, says so at the time limit, and works again", async () => {
    const page = await player(site, "Ann");
    await page.clock.install();
    await page.goto(site.server.url);
    let hanging = true;
    await page.route("**/api/rooms/*", (route) => hanging || route.continue());
    await send(page.getByLabel("Room code or link"), (await room()).code);
    await expect.poll(() => button(page, "Join").getAttribute("aria-busy")).toBe("true");
    await page.clock.fastForward(10_000);
    await alert(page, "has not answered").waitFor();
    await screenshot(page, "asking-late");
    hanging = false;
    await press(page, "Join");
    await button(page, "Menu for Ann").waitFor();
  });

  test("what failed to load in an outage comes by itself, and only a new build is out of date", async () => {
    const page = await player(site, "Ann");
    await page.goto(site.server.url);
    await page.getByLabel("Room code or link").fill((await room()).code);
    await page.waitForLoadState("networkidle");
    await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
    const outage = async (act, said, name) => {
      const http = /\/assets\/|\/api\/(health|games)/;
      await page.route(http, (route) => route.abort());
      await act();
      await page.getByText(said).first().waitFor();
      await screenshot(page, name);
      expect(await page.getByText("out of date").count()).toBe(0);
      await page.unroute(http);
    };
    await outage(() => press(page, "Join"), "The game could not be loaded", "asking-game");
    await button(page, "Change game").waitFor();
    await outage(() => press(page, "Change game"), "cannot be reached", "asking-part");
    await page.getByLabel("Level").waitFor();
    await page.keyboard.press("Escape");
    expect(await page.evaluate(() => window.neverReloaded)).toBe(true);

    await page.route("**/assets/*", (route) => route.fulfill({ status: 404 }));
    await page.route("**/api/health", (route) => route.fulfill({ json: { build: "newer" } }));
    await press(page, "People");
    await button(alert(page, "This page is out of date."), "Reload").waitFor();
  });

  test("a room's refusal leaves the form open and says why, and nothing refused is kept or lost", async () => {
    const page = await player(site, "Ann");
    const line = await relay(page, /\/rooms\/.*\/ws/);
    const { code, url } = await room();
    await page.goto(url);

    await press(page, "Menu for Ann");
    await send(page.getByLabel("Your name"), "\u200b");
    await alert(page, "visible character").waitFor();
    await screenshot(page, "asking-name");
    expect(await stored(page, "name")).toBe("Ann");
    await page.keyboard.press("Escape");

    await press(page, "Change game");
    const form = page.getByRole("dialog", { name: "Change game" });
    await form.getByLabel("Kick speed").fill("200");
    await send(form.getByLabel("Running speed"), "300");
    await alert(form, "“Kick speed” must be more than").waitFor();
    await screenshot(page, "asking-setting");
    line.down = true;
    await line.hangUp();
    await shows(page.locator(".connection"), "Reconnecting");
    await send(form.getByLabel("Kick speed"), "1000");
    await alert(form, "not connected").waitFor();
    line.down = false;
    await shows(page.locator(".connection"), "Connected");
    await press(form, "Apply");
    await form.waitFor({ state: "detached" });

    await press(page, "Chat");
    const field = page.getByLabel("Message", { exact: true });
    const lines = [..."abcdefgh"];
    await field.evaluate((input, lines) => {
      for (const value of lines) {
        Object.assign(input, { value }).dispatchEvent(new Event("input"));
        input.form.requestSubmit();
      }
    }, lines);
    await alert(page, /too fast.* more to send/).waitFor();
    await screenshot(page, "asking-chat");
    const said = async () => {
      if (await field.inputValue()) await field.press("Enter");
      return (await page.locator(".chat [role=log] bdi:last-child").allTextContents()).sort();
    };
    await expect.poll(said, { interval: 500 }).toEqual(lines);
    await page.keyboard.press("Escape");

    await button(page, "Play with bots").dblclick();
    await expect.poll(async () => (await site.server.readRoom(code)).phase).not.toBe("waiting");
    expect(line.sent.filter(({ type }) => type === "start")).toHaveLength(1);
  });

  test("a double tap accepts one stranger", async () => {
    const ann = await player(site, "Ann");
    await ann.clock.install();
    const link = await personalLink(site, ann);
    for (const name of ["Bob", "Cy"]) await askToBeBuddies(await player(site, name), link);
    await button(panel(ann), "Accept Cy").waitFor();
    await doubleTap(ann, button(toasts(ann), "Accept Bob"), () =>
      expect.poll(() => button(ann, "Message Bob").count()).toBe(1),
    );
    // Its answer comes after that of anything sent before it.
    await press(panel(ann), "Decline Cy");
    await expect.poll(() => panel(ann).getByRole("listitem").count()).toBe(1);
  });

  test("a reply outlasts its notice, and one whose answer is lost arrives once", async () => {
    const [ann, bob] = [await player(site, "Ann"), await player(site, "Bob")];
    const line = await relay(ann, /\/players\/.*\/ws/);
    await befriend(site, ann, bob);
    await press(panel(bob), "Message Ann");
    await send(panel(bob).getByLabel("Message to Ann"), "Tonight?");
    await press(toasts(ann), "Reply to Bob");
    const field = ann.getByLabel("Message to Bob");
    await field.fill("Yes, at");
    await press(ann, "New room for Arena");
    await ann.getByRole("dialog").getByLabel("Message to Bob").waitFor();
    expect(await field.inputValue()).toBe("Yes, at");
    await ann.reload();
    await press(panel(ann), /^Message Bob/);
    expect(await field.inputValue()).toBe("Yes, at");

    const heard = () => panel(bob).getByRole("log").getByText("Yes, at").count();
    Object.assign(line, { deaf: true, down: true });
    await field.press("Enter");
    await expect.poll(heard).toBe(1);
    await line.hangUp();
    await alert(panel(ann), "cannot be reached").waitFor();
    await screenshot(ann, "asking-message");
    expect(await field.inputValue()).toBe("Yes, at");
    Object.assign(line, { deaf: false, down: false });
    await shows(panel(ann).getByRole("log"), "Yes, at");
    expect([await field.inputValue(), await panel(ann).getByRole("alert").count()]).toEqual([
      "",
      0,
    ]);

    line.deaf = true;
    await send(field, "Yes, at eight");
    await expect.poll(heard).toBe(2);
    line.deaf = false;
    await line.hangUp();
    await shows(panel(ann).getByRole("log"), "eight");
    await expect.poll(() => button(panel(ann), "Send").getAttribute("aria-busy")).toBe("false");
    expect([await heard(), await panel(ann).getByRole("alert").count()]).toEqual([2, 0]);
  });

  test("a reload keeps words that had no answer, but not those that the room turns out to have", async () => {
    const page = await player(site, "Ann");
    const line = await relay(page, /\/rooms\/.*\/ws/);
    await page.goto((await room()).url);
    const field = page.getByRole("textbox", { name: "Message" });
    const sayAndReload = async (text, trouble) => {
      if (!(await field.isVisible())) await press(page, /^Chat/);
      line[trouble] = true;
      await send(field, text);
      if (trouble === "deaf") await expect.poll(() => line.sent.at(-1).text).toBe(text);
      await page.reload({ waitUntil: "commit" });
      line[trouble] = false;
      await button(page, "Play with bots").waitFor();
      await press(page, /^Chat/);
    };
    await button(page, "Play with bots").waitFor();
    await sayAndReload("heard", "deaf");
    await shows(page.getByRole("log", { name: "Messages" }), "heard");
    await expect.poll(() => field.inputValue()).toBe("");
    await sayAndReload("lost", "mute");
    await alert(page, "may not have been sent").waitFor();
    expect(await field.inputValue()).toBe("lost");
  });

  test("a pick is busy until it is answered, and a second tap on Close presses nothing", async () => {
    const page = await player(site, "Ann");
    await page.clock.install();
    const line = await relay(page, /\/rooms\/.*\/ws/);
    await page.goto((await room()).url);
    await button(page, "Play with bots").waitFor();
    line.mute = true;
    await press(page, /^Blue/);
    await expect.poll(() => button(page, /^Blue/).getAttribute("aria-busy")).toBe("true");
    line.mute = false;
    await line.hangUp();
    await expect.poll(() => button(page, /^Blue/).getAttribute("aria-pressed")).toBe("true");
    expect(await button(page, /^Blue/).getAttribute("aria-busy")).toBe("false");

    await press(page, /^Menu/);
    await page.evaluate(() => {
      window.clicks = 0;
      document.addEventListener("click", () => window.clicks++, true);
    });
    await doubleTap(page, button(page.getByRole("dialog"), "Close"), () =>
      expect.poll(() => page.getByRole("dialog").count()).toBe(0),
    );
    expect(await page.evaluate(() => window.clicks)).toBe(1);
  });
});
