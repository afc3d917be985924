import { expect, test } from "vitest";
import { screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

const BOB = "<i>Bob</i> 你好";
const MESSAGE = "<img src=x> Zoë مرحبا 👨‍👩‍👧";

const panel = (page) => page.getByRole("region", { name: "Buddies", exact: true });
const toasts = (page) => page.getByRole("log", { name: "Buddy notifications" });
const invites = (page) => page.getByRole("region", { name: "Invite a buddy" });
const press = (within, name) => within.getByRole("button", { name }).click();
const shows = (within, text) => expect.poll(() => within.innerText()).toContain(text);

/** The one thing here that is not the buddies' own. */
const openRoomMenu = (page) => press(page, /^Menu/);

browserSuite("Buddies in a browser", (site) => {
  const open = (name, path, options) => {
    const localStorage = [{ name: "edgecade.v1.name", value: name }];
    const storageState = { cookies: [], origins: [{ origin: site.server.url, localStorage }] };
    return site.open(new URL(path, site.server.url).href, { storageState, ...options });
  };

  async function befriend() {
    const ann = await open("Ann", "/");
    await press(panel(ann), "Copy my link");
    const link = await panel(ann).getByLabel("Your personal link").inputValue();
    const bob = await open(BOB, link, { viewport: { width: 390, height: 844 }, hasTouch: true });
    await bob.getByRole("heading", { name: "Ann" }).waitFor();
    await press(bob, "Add as a buddy");
    await press(toasts(ann), `Accept ${BOB}`);
    await shows(bob.getByRole("main"), "You are buddies.");
    await press(bob, "Pick a game");
    await shows(panel(bob), "1 online");
    return { ann, bob, link };
  }

  async function enterRoom(page) {
    const room = await site.server.createRoom({ game: "arena", bots: 0 });
    await page.goto(`${room.url}?lag=200`);
    return room;
  }

  async function say(page, to, text) {
    const field = panel(page).getByLabel(`Message to ${to}`);
    await field.fill(text);
    await field.press("Enter");
  }

  test("two become buddies by link, one invites, and the other lands in the room", async () => {
    const { ann, bob } = await befriend();
    const { code } = await enterRoom(ann);
    await shows(panel(bob), "Playing Arena");
    expect(await panel(bob).getByRole("button", { name: "Join Ann" }).count()).toBe(0);

    await press(panel(bob), "Message Ann");
    await say(bob, "Ann", MESSAGE);
    await shows(toasts(ann), MESSAGE);
    await screenshot(ann, "buddies-toast");
    const toastHasKeyboard = () => toasts(ann).evaluate((log) => log.matches(":focus-within"));
    expect(await toastHasKeyboard()).toBe(false);
    await press(toasts(ann), `Reply to ${BOB}`);
    await expect.poll(toastHasKeyboard).toBe(true);
    await ann.keyboard.type("was sad\n");
    await shows(panel(bob).getByRole("log"), "was sad");

    await openRoomMenu(ann);
    await press(invites(ann), `Invite ${BOB}`);
    await shows(toasts(bob), "Ann invites you to Arena.");
    await screenshot(bob, "buddies-invited");
    await press(toasts(bob), "Join Ann");
    const names = async () => (await site.server.readRoom(code)).players.map(({ name }) => name);
    await expect.poll(names).toEqual(["Ann", BOB]);
    expect([...ann.problems, ...bob.problems]).toEqual([]);
  });

  test("two in a room become buddies from its list of people, without closing a dialog", async () => {
    const ann = await open("Ann", "/");
    const { url } = await enterRoom(ann);
    await press(ann, "People");
    const bob = await open(BOB, url);
    await press(bob, "People");
    await press(bob, "Add buddy: Ann");
    await bob.getByRole("button", { name: "Request sent: Ann" }).waitFor();
    await screenshot(ann, "buddies-in-dialog");
    await press(toasts(ann), `Accept ${BOB}`);
    await bob.getByRole("button", { name: "Buddy: Ann", exact: true }).waitFor();
    await ann.getByRole("button", { name: `Buddy: ${BOB}`, exact: true }).waitFor();
    expect([...ann.problems, ...bob.problems]).toEqual([]);
  });

  test("the list survives a restart, and a blocked player can neither message nor invite", async () => {
    const { ann, bob, link } = await befriend();
    await site.server.kill();
    await shows(panel(ann), "Reconnecting");
    await site.server.start();
    await bob.reload();
    await shows(panel(bob), "1 online");
    await shows(panel(ann), "1 online");

    // Bob's second tab is in a room, with Ann ready to be invited, and his first has a message open.
    const bobInRoom = await bob.context().newPage();
    await enterRoom(bobInRoom);
    await openRoomMenu(bobInRoom);
    await invites(bobInRoom).getByRole("button", { name: "Invite Ann" }).waitFor();
    await press(panel(bob), "Message Ann");
    await say(bob, "Ann", "Still here");
    await shows(toasts(ann), "Still here");
    await press(toasts(ann), "Dismiss");

    await press(panel(ann), `More for ${BOB}`);
    await press(panel(ann), `Block ${BOB}`);
    await press(panel(ann), `Really block ${BOB}`);
    await shows(invites(bobInRoom), "No buddies yet");
    await expect.poll(() => panel(bob).getByRole("listitem").count()).toBe(0);

    // With the buttons gone, he sends what they would have sent.
    const refusals = await bob.evaluate(async (player) => {
      const [key, id] = ["key", "player"].map((name) => localStorage[`edgecade.v1.${name}`]);
      const ws = new WebSocket(`ws://${location.host}/api/players/${id}/ws`);
      await new Promise((resolve) => ws.addEventListener("open", resolve));
      ws.send(JSON.stringify({ type: "hello", protocol: 1, key }));
      const ask = (type, ref) =>
        new Promise((resolve) => {
          ws.addEventListener("message", ({ data }) => {
            if (JSON.parse(data).ref === ref) resolve(JSON.parse(data).refusal);
          });
          ws.send(JSON.stringify({ type, ref, player, text: "Hey" }));
        });
      return [await ask("say", 1), await ask("invite", 2)];
    }, link.split("/").at(-1));
    expect(refusals).toEqual(["They are not your buddy.", "They are not your buddy."]);

    await bob.goto(link);
    await press(bob, "Add as a buddy");
    await shows(bob.getByRole("main"), "Request sent");
    await panel(ann).getByText("Blocked (1)").click();
    await press(panel(ann), `Unblock ${BOB}`);
    await expect.poll(() => panel(ann).getByRole("listitem").count()).toBe(0);
    expect(await toasts(ann).innerText()).toBe("");

    const key = await bob.evaluate(() => localStorage["edgecade.v1.key"]);
    expect(site.server.log).not.toMatch(/uncaught|\[ERROR\]/i);
    for (const secret of [key, "Still here"]) expect(site.server.log).not.toContain(secret);
  });
});
