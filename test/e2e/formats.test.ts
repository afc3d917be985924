// Browsers that last visited the release come back to today's page.

import { expect, test } from "vitest";
import samples from "../formats/d007e0b/browser.json";
import { drawn } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const pressed = (page, name) => button(page, name).getAttribute("aria-pressed");
const kept = (keys, name) => keys[`edgecade.v1.${name}`];

browserSuite("what the release left in a browser", (site) => {
  function open(url, keys) {
    const localStorage = Object.entries(keys).map(([name, value]) => ({ name, value }));
    const origins = [{ origin: site.server.url, localStorage }];
    return site.open(url, {
      viewport: { width: 640, height: 480 },
      storageState: { cookies: [], origins },
    });
  }

  test("a player keeps their name and their id, and is not sent back to rooms that removed them", async () => {
    const keys = samples.soundOff;
    const page = await open("about:blank", keys);
    const dialled = page.waitForEvent("websocket");
    await page.goto(site.server.url);
    expect((await dialled).url()).toContain(`/api/players/${kept(keys, "player")}/ws`);
    await button(page, `${kept(keys, "name")}: change your name`).waitFor();

    const asked = page.waitForRequest("**/api/quick");
    await button(page, "Play Arena").click();
    expect((await asked).postDataJSON().avoid).toEqual(kept(keys, "removals").split(" "));

    // The room works the id out from the secret key.
    await button(page, "People").click();
    const row = page.locator(`[data-player="${kept(keys, "player")}"]`);
    expect(await row.innerText()).toContain(kept(keys, "name"));
    expect(page.problems).toEqual([]);
  });

  test("the camera stays as chosen, and only a game that was never played shows its controls", async () => {
    const helps = (page) => page.getByLabel("How to play").count();
    const page = await open("about:blank", samples.soundOff);
    for (const game of ["soccer", "platformer", "spacewar", "arena"]) {
      const level = game === "spacewar" ? "galaxy" : undefined;
      const { code, url } = await site.server.createRoom({ game, level, bots: 1 });
      await page.goto(`${url}?debug`);
      if (game === "soccer") expect(await pressed(page, /^Fixed/)).toBe("true");
      if (game === "soccer" || game === "platformer") await button(page, "Play with bots").click();
      await expect.poll(async () => (await site.server.readRoom(code)).phase).toBe("playing");
      await expect.poll(async () => (await drawn(page)).me).toBeDefined();
      expect([game, await helps(page)]).toEqual([game, 0]);
    }
    const newcomer = await open(page.url(), samples.bob);
    await expect.poll(() => helps(newcomer)).toBe(1);
  });

  // The release keeps both the sound switch and the muted players under `muted`, and the last to
  // change overwrites the other. These are all the shapes that the key can be left in.
  test("sound stays off, and muted players stay muted", async () => {
    const { url } = await site.server.createRoom({ game: "arena", bots: 0 });
    for (const keys of [samples.bob, samples.cy]) await open(url, keys);
    for (const [sample, sound, offer] of [
      ["soundOff", "false", "Mute"],
      ["soundOn", "true", "Mute"],
      ["playersMuted", "true", "Unmute"],
      // The release itself turns the sound back on here, which need not be preserved.
      ["soundOffThenPlayersMuted", undefined, "Unmute"],
      ["soundOnThenPlayersMuted", "true", "Unmute"],
    ]) {
      const page = await open(url, samples[sample]);
      if (sound) expect([sample, await pressed(page, "Sound")]).toEqual([sample, sound]);
      await button(page, "People").click();
      for (const name of ["Bob", "Cy"]) await button(page, `${offer} ${name}`).waitFor();
      await page.context().close();
    }
  });
});
