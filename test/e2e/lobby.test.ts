import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { scan } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const lines = (page) =>
  page.getByRole("log", { name: "Messages", exact: true }).locator("p").allTextContents();
const overflows = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("button, input, select")].some(
      (control) => control.getBoundingClientRect().right > document.documentElement.clientWidth,
    ),
  );

async function rename(page, name) {
  await button(page, /^Menu/).click();
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await page.keyboard.press("Enter");
  await button(page, `Menu for ${name}`).waitFor();
}

async function say(page, text) {
  await button(page, /^Chat/).click();
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await lines(page)).at(-1)).toContain(text);
  await page.keyboard.press("Escape");
}

browserSuite("The lobby in a browser", (site) => {
  const humans = async (code) =>
    (await site.server.readRoom(code)).players.filter(({ bot }) => !bot).map(({ name }) => name);
  const codeOf = async (page) => {
    await page.waitForURL(/\/r\//);
    return new URL(page.url()).pathname.slice(3);
  };

  test("a group goes through every game on one link", async () => {
    const { games } = await (await fetch(`${site.server.url}/api/games`)).json();
    const { code, url } = await site.server.createRoom({
      game: games[0].id,
      level: games[0].levels.at(-1),
      bots: 0,
    });
    const ann = await site.open(`${url}?debug`);
    await rename(ann, "Ann");
    const bob = await site.open(`${url}?debug&lag=200`, PHONE);
    await rename(bob, "مريم");
    await say(bob, "<i>all of them</i> 🎮");
    expect(await button(bob, "Change game").count()).toBe(0);

    for (const { id, name, levels, details } of games) {
      await button(ann, "Change game").click();
      const form = ann.getByRole("dialog", { name: "Change game" });
      if (games.length > 1) await button(form, name).click();
      await form.getByLabel("Level").selectOption(levels[0]);
      await screenshot(ann, "lobby-host");
      await button(form, /^(Switch to|Apply)/).click();
      await expect
        .poll(() => site.server.readRoom(code))
        .toMatchObject({ game: id, level: levels[0] });
      for (const page of [ann, bob]) await expect.poll(() => page.title()).toContain(name);
      if (!details[levels[0]].endless) await button(ann, "Start").click();
      for (const page of [ann, bob])
        await expect.poll(async () => (await drawn(page)).me).toBeDefined();
      expect(await humans(code)).toEqual(["Ann", "مريم"]);
    }

    await button(ann, "Chat, 1 unread").click();
    await expect.poll(() => lines(ann)).toEqual(["مريم <i>all of them</i> 🎮"]);
    await screenshot(ann, "lobby-chat");
    await button(bob, "Chat").click();
    await screenshot(bob, "lobby-chat-phone");
    expect([await codeOf(ann), await codeOf(bob), await overflows(bob)]).toEqual([
      code,
      code,
      false,
    ]);
    expect([...ann.problems, ...bob.problems]).toEqual([]);
  });

  test("Play gathers strangers in a listed room, under the name that the lobby showed", async () => {
    const ann = await site.open(site.server.url, PHONE);
    await button(ann, "🇺🇸 Austin: change your name").click();
    await ann.getByRole("textbox", { name: "Your name" }).fill("\u200b");
    await ann.keyboard.press("Enter");
    await ann.getByRole("alert").getByText("visible character").waitFor();
    await ann.getByRole("textbox", { name: "Your name" }).fill("山田");
    await ann.keyboard.press("Enter");
    await button(ann, "山田: change your name").waitFor();
    await screenshot(ann, "lobby-phone");
    expect(await overflows(ann)).toBe(false);
    await button(ann, "Play Arena").click();
    const code = await codeOf(ann);
    await expect
      .poll(async () => (await (await fetch(`${site.server.url}/api/rooms`)).json()).rooms)
      .toMatchObject([{ code, players: 1 }]);

    const bob = await site.open(site.server.url);
    await button(bob, `Join Arena room ${code}`).waitFor();
    await bob.getByText("1 of 16 players · Playing").waitFor();
    await screenshot(bob, "lobby-desktop");
    await button(bob, "Play Arena").click();
    await expect.poll(() => humans(code)).toEqual(["山田", "🇺🇸 Austin"]);
    await button(ann, /^Menu/).click();
    await button(ann, "Leave room").click();
    await bob.getByText("You are now the host.").waitFor();
    expect(await humans(code)).toEqual(["🇺🇸 Austin"]);
  });

  test("a listed room names its level only if its game has several", async () => {
    const { games } = await (await fetch(`${site.server.url}/api/games`)).json();
    const arena = games.find(({ id }) => id === "arena");
    const lone = { ...arena, id: "lone", name: "Lone", levels: ["classic"] };
    const room = { level: "classic", phase: "playing", players: 1, seats: 4, open: true };
    const rooms = [
      { ...room, code: "CDFGHJ", game: "arena" },
      { ...room, code: "CDFGHK", game: "lone" },
    ];
    const page = await site.open("about:blank");
    await page.route("**/api/games", (route) => route.fulfill({ json: { games: [arena, lone] } }));
    await page.route("**/api/rooms", (route) => route.fulfill({ json: { rooms } }));
    await page.goto(site.server.url);
    const rows = page.getByRole("region", { name: "Public rooms" }).locator("li p");
    await expect
      .poll(() => rows.allTextContents())
      .toEqual([expect.stringMatching(/^Arena Classic/), expect.stringMatching(/^Lone 1 of/)]);
  });

  test.for([
    ["sent", "sad day\n", ""],
    ["half typed", "sad ", "day\n"],
  ])("a line that is %s before the chat's code comes is said whole", async ([, before, after]) => {
    const { url } = await site.server.createRoom({ game: "arena", bots: 0 });
    const page = await site.open(`${url}?debug`);
    await expect.poll(async () => (await drawn(page)).me).toBeDefined();
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    await page.route("**/assets/*.js", (route) => released.then(() => route.continue()));
    const other = await site.open(url);
    await button(other, /^Chat/).click();
    await page.keyboard.type(`\n${before}`);
    await screenshot(page, "chat-early");
    expect(await page.getByRole("dialog").count()).toBe(0);
    release();
    if (after) await page.getByLabel("Message", { exact: true }).waitFor();
    await page.keyboard.type(after);
    await expect.poll(() => lines(other)).toEqual([expect.stringMatching(/sad day$/)]);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  test("a new room has its settings, and is reached by QR code, share sheet or pasted link", async () => {
    const ann = await site.open(site.server.url, PHONE);
    await button(ann, "New room for Arena").click();
    const form = ann.getByRole("dialog");
    await form.getByLabel("Level").selectOption("courtyard");
    await form.getByLabel("Bots").fill("5");
    await form.getByLabel("Seats").fill("4");
    await button(form, "Create room").click();
    await form.getByRole("alert").getByText("from 0 to 3").waitFor();
    await screenshot(ann, "lobby-new-room");
    await form.getByLabel("Bots").fill("1");
    await ann.keyboard.press("Enter");
    const code = await codeOf(ann);
    await expect
      .poll(() => site.server.readRoom(code))
      .toMatchObject({ level: "courtyard", seats: 4, players: { length: 2 } });

    // As on a phone over plain http: a share sheet, perhaps, but no clipboard API.
    await ann.evaluate(() => {
      Object.defineProperty(navigator, "clipboard", { value: undefined });
      navigator.share = async ({ url }) => Object.assign(window, { shared: url });
    });
    await button(ann, "Invite").click();
    expect(await scan(ann)).toBe(ann.url());
    await button(ann, "Share…").click();
    expect(await ann.evaluate(() => window.shared)).toBe(ann.url());
    await button(ann, "Copy").click();
    await screenshot(ann, "lobby-share");
    await ann.keyboard.press("Escape");
    await button(ann, "Chat").click();
    await ann.keyboard.press("ControlOrMeta+V");
    const pasted = await ann.getByLabel("Message", { exact: true }).inputValue();
    expect(pasted).toBe(ann.url());

    const bob = await site.open(site.server.url);
    await bob.getByLabel("Room code or link").fill("ccc ccc");
    await bob.keyboard.press("Enter");
    await bob.getByRole("alert").getByText("no room with the code CCCCCC").waitFor();
    await bob.getByLabel("Room code or link").fill(`come play! ${pasted}.`);
    await bob.keyboard.press("Enter");
    expect(await codeOf(bob)).toBe(code);
  });

  test("typing moves nobody, a watcher follows and is muted, and gets a removed player's seat", async () => {
    const { code, url } = await site.server.createRoom({
      game: "arena",
      bots: 0,
      settings: { seats: 2 },
    });
    const pages = [];
    for (const name of ["Ann", "Bob", "Cy"]) {
      pages.push(await site.open(`${url}?debug`, name === "Cy" ? PHONE : {}));
      await rename(pages.at(-1), name);
    }
    const [ann, bob, cy] = pages;

    const before = (await drawn(ann)).me;
    await ann.keyboard.press("Enter");
    await ann.getByLabel("Message", { exact: true }).waitFor();
    await ann.keyboard.type("dd ss", { delay: 50 });
    await ann.keyboard.press("Enter");
    await bob.getByRole("log").getByText("dd ss").waitFor();
    expect((await drawn(ann)).me).toEqual(before);
    // Aslant, since she may start against a wall.
    const keys = [before.x > 400 ? "KeyA" : "KeyD", before.y > 400 ? "KeyW" : "KeyS"];
    for (const key of keys) await ann.keyboard.down(key);
    await expect.poll(async () => (await drawn(ann)).me).not.toEqual(before);
    for (const key of keys) await ann.keyboard.up(key);

    await button(cy, "People").click();
    await button(cy, "Follow Bob").click();
    await cy.getByRole("region", { name: "Watching" }).getByText("Bob").waitFor();
    await say(cy, "boo");
    await screenshot(cy, "lobby-watching");
    await ann.getByRole("log").getByText("boo").waitFor();
    await button(ann, "People").click();
    await button(ann, "Mute Cy").click();
    await expect.poll(() => ann.getByText("boo").count()).toBe(0);
    await button(ann, "Remove Bob").click();
    await screenshot(ann, "lobby-people");
    await button(ann, "Really remove Bob").click();
    await bob.getByRole("heading", { name: "You were removed" }).waitFor();
    await expect.poll(() => humans(code)).toEqual(["Ann", "Cy"]);
    await button(bob, "Pick a game").click();
    const asked = bob.waitForRequest("**/api/quick");
    await button(bob, "Play Arena").click();
    expect((await asked).postDataJSON().avoid).toEqual([code]);
    await expect.poll(async () => (await drawn(cy)).me).toBeDefined();
    expect(pages.flatMap(({ problems }) => problems)).toEqual([]);
  });

  test("the players of a room that is called off land in the lobby, and are told why", async () => {
    const page = await site.open("about:blank");
    // The room's own part in this takes 50 s, and is tested in virtual time.
    await page.routeWebSocket(/\/ws$/, (socket) =>
      socket.onMessage(() => socket.close({ code: 4004, reason: "Too few came." })),
    );
    await page.goto((await site.server.createRoom({ game: "arena" })).url);
    await page.getByRole("alert").getByText("The match was called off. Too few came.").waitFor();
    await button(page, "Play Arena").waitFor();
    expect(new URL(page.url()).pathname).toBe("/");
  });
});
