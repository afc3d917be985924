// One source of truth, across tabs and time.

import { expect, test } from "vitest";
import { screenshot } from "../support/browser.ts";
import {
  askToBeBuddies,
  befriend,
  button,
  newTab,
  panel,
  personalLink,
  player,
  press,
  send,
  setHidden,
  shows,
  stored,
  toasts,
} from "./players.ts";
import { browserSuite } from "./suite.ts";

const chatField = (page) => page.getByLabel("Message", { exact: true });
const chatLog = (page) => page.getByRole("log", { name: "Messages", exact: true });

browserSuite("Tabs and time", (site) => {
  // A waiting room, which has little to draw.
  const room = () => site.server.createRoom({ game: "soccer", bots: 0 });
  const pair = async () => {
    const [ann, bob] = [await player(site, "Ann"), await player(site, "Bob")];
    await befriend(site, ann, bob);
    return [ann, bob];
  };

  test("a name, a switch and a preference changed in one tab hold in the others", async () => {
    const [ann, bob] = await pair();
    const { url } = await room();
    const playing = await newTab(ann, url);
    await press(playing, "Menu for Ann");
    await press(ann, "Ann: change your name");
    await send(ann.getByRole("textbox", { name: "Your name" }), "Annie");
    await expect.poll(() => playing.getByLabel("Your name").inputValue()).toBe("Annie");
    await press(playing, "Done");
    await shows(panel(bob), "Annie");

    await ann.goto((await room()).url);
    await press(playing, "Sound");
    await press(playing, /^Fixed/);
    await expect.poll(() => button(ann, "Sound").getAttribute("aria-pressed")).toBe("false");
    await expect.poll(() => button(ann, /^Fixed/).getAttribute("aria-pressed")).toBe("true");
    await press(ann, "Menu for Annie");
    await send(ann.getByLabel("Your name"), "Nan");
    await button(playing, "Menu for Nan").waitFor();
    await shows(panel(bob), "Nan");
    expect(ann.problems).toEqual([]);
  });

  test("only what was on show is read, and it stays read", async () => {
    const [ann, bob] = await pair();
    await press(panel(ann), "Message Bob");
    await setHidden(ann, true);
    await press(panel(bob), "Message Ann");
    for (const text of ["one", "two"]) {
      await send(panel(bob).getByLabel("Message to Ann"), text);
      await shows(panel(ann).getByRole("log"), text);
    }
    const other = await newTab(ann, site.server.url);
    await button(other, "Message Bob, 2 unread").waitFor();
    await setHidden(ann, false);
    await button(other, "Message Bob").waitFor();
    await other.close();

    const { url } = await room();
    for (const page of [ann, bob]) {
      await page.goto(url);
      await press(page, "Chat");
    }
    await send(chatField(bob), "seen");
    await shows(chatLog(ann), "seen");
    await setHidden(ann, true);
    await send(chatField(bob), "unseen");
    await shows(chatLog(ann), "unseen");
    await ann.reload();
    await button(ann, "Chat, 1 unread").waitFor();
  });

  test("an invitation is offered only while it is good, and a block holds in a room", async () => {
    const [ann, bob] = await pair();
    const { url } = await room();
    await ann.goto(url);
    const invite = async () => {
      await press(ann, "Invite");
      await press(ann, "Invite Bob");
    };
    await invite();
    await shows(toasts(bob), "Ann invites you to Soccer.");
    await screenshot(ann, "tabs-invite");
    await ann.goto(site.server.url);
    await expect.poll(() => button(bob, "Join Ann").count()).toBe(0);

    await ann.goto(url);
    await button(toasts(bob), "Join Ann").waitFor();
    await bob.goto(url);
    await press(bob, "Chat");
    await send(chatField(bob), "boo");
    await button(ann, "Chat, 1 unread").waitFor();
    await press(ann, "People");
    await press(ann, "Remove Bob");
    await press(ann, "Really remove Bob");
    await press(bob, "Pick a game");
    await ann.keyboard.press("Escape");
    await invite();
    await ann.getByRole("alert").getByText("The host has removed them").waitFor();
    await screenshot(ann, "tabs-invite-refused");
    await ann.keyboard.press("Escape");
    expect(await button(bob, "Join Ann").count()).toBe(0);

    const lobby = await newTab(ann, site.server.url);
    await press(panel(lobby), "More for Bob");
    await button(panel(lobby), "Block Bob").dblclick();
    await button(panel(lobby), "Really block Bob").waitFor();
    await screenshot(lobby, "tabs-confirm");
    await shows(panel(bob), "1 online");
    await press(panel(lobby), "Really block Bob");
    await press(ann, "Chat");
    await expect.poll(() => chatLog(ann).innerText()).toBe("");
  });

  test("a request from a personal link carries the name that its page showed", async () => {
    const [ann, stranger] = [await player(site, "Ann"), await player(site)];
    const link = await personalLink(site, ann);
    await stranger.goto(link);
    await button(stranger, "🇺🇸 Austin: change your name").waitFor();
    await screenshot(stranger, "tabs-link");
    await askToBeBuddies(stranger, link);
    await shows(toasts(ann), "🇺🇸 Austin wants to be your buddy.");
    await press(toasts(ann), "Later");
    await ann.reload();
    await shows(panel(ann), "Wants to be your buddy");
    expect(await toasts(ann).innerText()).toBe("");
  });

  test("a key that the browser deleted comes back from the cookie, which replaces none", async () => {
    const [ann] = await pair();
    const key = await stored(ann, "key");
    const cookie = async () => (await ann.context().cookies())[0];
    expect(await cookie()).toMatchObject({ value: key, httpOnly: true, sameSite: "Strict" });
    await ann.evaluate(() => localStorage.clear());
    // The page works while the route hangs, and does not give the old key up for lost.
    let hanging = true;
    await ann.route("**/api/key", (route) => hanging || route.continue());
    await ann.reload();
    await shows(panel(ann), "Send a friend your link");
    hanging = false;
    await ann.reload();
    await shows(panel(ann), "Bob");
    expect(await stored(ann, "key")).toBe(key);

    const other = "another-key-of-its-own";
    await ann.evaluate((key) => localStorage.setItem("edgecade.v1.key", key), other);
    await ann.reload();
    await expect.poll(cookie).toMatchObject({ value: other });
    expect(await stored(ann, "key")).toBe(other);
    expect(ann.problems).toEqual([]);
  });
});
