import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { FINAL_CLOSE_CODES } from "../../src/wire/messages.ts";
import { drawn } from "../support/browser.ts";
import { audit } from "./probes.ts";
import { browserSuite } from "./suite.ts";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const SMALL = { viewport: { width: 400, height: 300 } };
const MAX_SCRIPT_BYTES = 70_000;
const ROOM_SOCKET = /\/api\/rooms\/\w+\/ws$/;

/** The heading of each final close, and the button that reloads where that may help. */
const ENDINGS = {
  left: ["You left the room", "Go back in"],
  "bad-message": ["The room closed the connection", "Try again"],
  "unknown-room": ["There is no room here"],
  replaced: ["You are playing somewhere else", "Play here"],
  refused: ["You cannot join this room", "Try again"],
  removed: ["You were removed"],
  full: ["This room is full", "Try again"],
  "over-quota": ["This server is resting", "Try again"],
  broken: ["This game has stopped working", "Try again"],
};

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const heading = (page, name) => page.getByRole("heading", { name, exact: true });
const inPlay = (page) => expect.poll(async () => (await drawn(page)).me).toBeDefined();

async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${target}.`);
}

async function pressByKeyboard(page, name) {
  await tabTo(page, button(page, name));
  await page.keyboard.press("Enter");
}

browserSuite(
  "The page",
  (site) => {
    const arena = () => site.server.createRoom({ game: "arena", bots: 0 });

    test("the keyboard alone goes from the lobby to the results, and axe finds nothing", async () => {
      const page = await site.open(site.server.url, { reducedMotion: "reduce" });
      await button(page, "Copy my link").waitFor();
      await tabTo(page, button(page, "New room for Soccer"));
      await audit(page, "lobby");
      await page.keyboard.press("Enter");
      await page.getByRole("dialog").waitFor();
      await audit(page, "new-room");
      await pressByKeyboard(page, "Create room");
      await page.getByRole("region", { name: "Waiting room" }).waitFor();
      await audit(page, "waiting");

      for (const [name, file, content] of [
        ["Invite", "invite", button(page, "Copy")],
        ["Change game", "host", page.getByLabel("Level")],
        ["People", "people", page.getByText("1 playing")],
        [/^Menu/, "menu", page.getByText("No buddies yet")],
        ["Chat", "chat", page.getByLabel("Message", { exact: true })],
      ]) {
        await pressByKeyboard(page, name);
        await content.waitFor();
        await audit(page, file);
        await page.keyboard.press("Escape");
        await content.waitFor({ state: "hidden" });
        if (name === "Chat") continue;
        const focused = (element) => element === document.activeElement;
        expect(await button(page, name).evaluate(focused)).toBe(true);
      }

      await pressByKeyboard(page, "Play with bots");
      await page.getByLabel("How to play").waitFor();
      await audit(page, "play");
      await page.getByRole("region", { name: "Results" }).waitFor();
      expect(await page.locator("[aria-live]").textContent()).toMatch(/^The match is over\. .+\.$/);
      await audit(page, "results");
      await tabTo(page, button(page, "Rematch"));
      expect(page.problems).toEqual([]);
    });

    test("each way in which a room ends has a screen with a way forward", async () => {
      // The lobby's tests follow a match that is called off back there, and outdated is below.
      expect([...Object.keys(ENDINGS), "called-off", "outdated"].sort()).toEqual(
        Object.keys(FINAL_CLOSE_CODES).sort(),
      );
      const { url } = await arena();
      const page = await site.open("about:blank", PHONE);
      let code = 0;
      await page.routeWebSocket(ROOM_SOCKET, (socket) => {
        if (code === 0) socket.connectToServer();
        else socket.onMessage(() => socket.close({ code, reason: "<b>The room's reason.</b>" }));
      });
      for (const [why, [title, retry]] of Object.entries(ENDINGS)) {
        code = FINAL_CLOSE_CODES[why];
        await page.goto(url);
        await heading(page, title).and(page.locator(":focus")).waitFor();
        await page.getByText("<b>The room's reason.</b>").waitFor();
        const buttons = await page.getByRole("button").allTextContents();
        expect(buttons).toEqual(retry ? [retry, "Pick a game"] : ["Pick a game"]);
        const first = await page.locator("button.primary").allTextContents();
        expect(first).toEqual([why === "over-quota" ? retry : "Pick a game"]);
        if (why === "full" || why === "unknown-room") await audit(page, why);
      }
      code = 0;
      await button(page, "Try again").click();
      await page.getByText("Connected", { exact: true }).waitFor();
      expect(page.problems).toEqual([]);
    });

    test("a page that is out of date waits for the new version, or says that it cannot go on", async () => {
      const { url } = await arena();
      const page = await site.open("about:blank", PHONE);
      let deploying = true;
      await page.routeWebSocket(ROOM_SOCKET, (socket) => {
        if (deploying) socket.onMessage(() => socket.close({ code: FINAL_CLOSE_CODES.outdated }));
        else socket.connectToServer();
      });
      await page.route("**/assets/arena-*.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body: "throw new Error('Gone.')" }),
      );
      await page.goto(url, { waitUntil: "commit" });
      await heading(page, "A new version is arriving").waitFor();
      await button(page, "Back to the games").waitFor();
      await audit(page, "updating");
      deploying = false;
      await heading(page, "The game could not be loaded").waitFor();
      await button(page, "Reload").waitFor();
      expect(page.problems).toEqual([]);
    });

    test("connecting, asleep and reconnecting each say so, and lead on", async () => {
      const { url } = await arena();
      const page = await site.open("about:blank", PHONE);
      const sent = [];
      let line = "silent";
      let current = null;
      await page.routeWebSocket(ROOM_SOCKET, (socket) => {
        current = socket;
        if (line === "down") return socket.close();
        if (line === "silent") return undefined;
        const room = socket.connectToServer();
        room.onMessage((data) => line === "up" && socket.send(data));
        return socket.onMessage((data) => {
          sent.push(data);
          room.send(data);
        });
      });
      await page.goto(url);
      await heading(page, "Finding your room").waitFor();
      await audit(page, "connecting");
      line = "up";
      await current.close();
      await page.getByLabel("How to play").waitFor();
      await audit(page, "phone");

      line = "muffled";
      current.send(JSON.stringify({ type: "asleep" }));
      await heading(page, "Paused while nobody plays").waitFor();
      await audit(page, "asleep");
      await button(page, "Play on").click();
      await expect.poll(() => sent).toContain(JSON.stringify({ type: "wake" }));

      line = "down";
      await current.close();
      await heading(page, "The line dropped").waitFor();
      await audit(page, "reconnecting");
      line = "up";
      await page.locator(".standby").waitFor({ state: "detached" });

      line = "down";
      await current.close();
      await button(page, "Back to the games").click();
      await button(page, "Play Arena").waitFor();
      expect(page.problems).toEqual([]);
    });

    test("Back leaves a room and Forward returns to it, even with storage blocked", async () => {
      const page = await site.open("about:blank", SMALL);
      await page.addInitScript(() => {
        for (const name of ["localStorage", "sessionStorage"]) {
          Object.defineProperty(window, name, {
            get() {
              throw new DOMException("Access is denied.", "SecurityError");
            },
          });
        }
      });
      await page.goto(`${site.server.url}/nowhere`);
      await page.getByRole("alert").getByText("That link leads nowhere.").waitFor();
      await button(page, /change your name$/).click();
      await page.getByRole("textbox", { name: "Your name" }).fill("Ann");
      await page.keyboard.press("Enter");
      await button(page, "Ann: change your name").waitFor();
      await button(page, "Play Arena").click();
      await button(page, "Sound").click();
      const code = page.url().split("/").at(-1);
      const humans = async () =>
        (await site.server.readRoom(code)).players.flatMap(({ bot, name }) => (bot ? [] : name));
      await expect.poll(humans).toEqual(["Ann"]);

      await page.goBack();
      await button(page, "Play Arena").waitFor();
      await expect.poll(() => page.title()).toBe("Edgecade");
      await expect.poll(humans).toEqual([]);
      await page.goForward();
      await expect.poll(humans).toEqual(["Ann"]);
      expect(await button(page, "Sound").getAttribute("aria-pressed")).toBe("false");
      expect(page.problems).toEqual([]);
    });

    test.for([
      ["a desktop", SMALL],
      ["a phone", PHONE],
    ])(
      "the lobby and each game load at most 70 kB of script on %s, and call no other site",
      async ([, device], { annotate }) => {
        const { games } = await (await fetch(`${site.server.url}/api/games`)).json();
        expect(games.length).toBeGreaterThan(3);
        for (const { id, name } of [{ name: "The lobby" }, ...games]) {
          const page = await site.open("about:blank", device);
          const urls = [];
          page.on("request", (request) => urls.push(request.url()));
          page.on("websocket", (socket) => urls.push(socket.url()));
          await page.goto(id ? (await site.server.createRoom({ game: id })).url : site.server.url);
          await (id ? button(page, /^Menu/) : button(page, "Copy my link")).waitFor();
          await page.waitForLoadState("networkidle");

          let bytes = 0;
          for (const url of new Set(urls.filter((url) => url.endsWith(".js"))))
            bytes += gzipSync(await (await fetch(url)).arrayBuffer()).length;
          await annotate(`${name}: ${bytes} bytes of gzipped script`);
          expect.soft(bytes, name).toBeGreaterThan(20_000);
          expect.soft(bytes, name).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
          expect([...new Set(urls.map((url) => new URL(url).host))]).toEqual([
            new URL(site.server.url).host,
          ]);
          expect(page.problems).toEqual([]);
          await page.context().close();
        }
      },
    );

    test("Preact renders a few times a second, however many frames are drawn", async () => {
      const page = await site.open(`${(await arena()).url}?debug`, SMALL);
      await inPlay(page);
      await page.keyboard.down("KeyL");
      const { frames, renders, seconds } = await page.evaluate(async () => {
        // A display as fast as the machine can go.
        window.requestAnimationFrame = (draw) => setTimeout(draw);
        const { counts } = window.edgecade;
        const [from, began] = [{ ...counts }, performance.now()];
        while (counts.frames < from.frames + 200) await new Promise(requestAnimationFrame);
        return {
          frames: counts.frames - from.frames,
          renders: counts.renders - from.renders,
          seconds: (performance.now() - began) / 1000,
        };
      });
      // Five for the panels and one for the net graph.
      expect(renders).toBeLessThanOrEqual(6 * seconds + 5);
      expect(renders).toBeLessThan(frames);
      expect(renders).toBeGreaterThan(0);
    });

    test("nothing on the page is animated for whoever asks for less motion", async () => {
      const page = await site.open("about:blank", SMALL);
      await page.routeWebSocket(ROOM_SOCKET, () => {});
      await page.goto((await arena()).url);
      await heading(page, "Finding your room").waitFor();
      const moving = () =>
        page.evaluate(
          () => document.getAnimations().filter((a) => a.playState === "running").length,
        );
      expect(await moving()).toBeGreaterThan(0);
      await page.emulateMedia({ reducedMotion: "reduce" });
      await expect.poll(moving).toBe(0);
    });
  },
  { vars: { GAME_CONFIG: JSON.stringify({ soccer: { matchSeconds: 5 } }) } },
);
