import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { screenshot } from "../support/browser.ts";
import { freePort } from "../support/server.ts";
import { BUNDLERS, serveBundles } from "./own-page/bundles.ts";
import { BANNED, RUDE } from "./own-page/words.ts";
import { browserSuite } from "./suite.ts";
import { from, workshop } from "./workshop/project.ts";

const port = await freePort();
const LISTED = `http://127.0.0.1:${port}`;
const UNLISTED = `http://localhost:${port}`;
const PHONE = { viewport: { width: 360, height: 640 } };

const project = workshop("signed-in", {
  "src/index.ts": `import { owned } from ${from("test/e2e/own-page/worker.ts")};
    import { build } from "../dist/build.ts";
    const hosted = owned(build);
    export const { Room, Directory, Player, Replay, Relay } = hosted;
    export default hosted.app;`,
  "web/main.ts": `import { mount } from ${from("web/index.ts")};
    import { views } from ${from("web/games/index.ts")};
    import { build } from "../dist/build.ts";
    const as = new URLSearchParams(location.search).get("as");
    mount({ build, views, token: async () => as && "secret-" + as });`,
});

const read = (page, look, ...given) => expect.poll(() => page.evaluate(look, ...given));
const shown = (page) => read(page, () => document.body.textContent);
const button = (page, name) => page.getByRole("button", { name });

browserSuite(
  "With an owner who signs players in",
  (site) => {
    const tie = async (room) => {
      const body = JSON.stringify({ game: "soccer", bots: 0, ...room });
      return (await (await fetch(`${site.server.url}/tie`, { method: "POST", body })).json()).code;
    };

    /** `page.traces()` is every address that it has asked for or logged, and all that it has stored. */
    async function open(url, options, context) {
      const page = await (context?.newPage() ?? site.open("about:blank", options));
      const seen = [];
      page.on("request", (request) => seen.push(request.url()));
      page.on("websocket", (socket) => seen.push(socket.url()));
      page.on("console", (message) => seen.push(message.text()));
      page.traces = async () => {
        const stored = await page.evaluate(() => [
          { ...localStorage },
          { ...sessionStorage },
          history.state,
        ]);
        return JSON.stringify([seen, stored, await page.context().cookies(), site.server.log]);
      };
      await page.goto(url);
      return page;
    }

    describe("a page of their own, on another origin", () => {
      let pages = null;
      beforeAll(async () => {
        pages = await serveBundles(port);
      });
      afterAll(() => pages?.close());
      const own = (query, bundler = "vite", origin = LISTED) =>
        open(`${origin}/${bundler}/?server=${site.server.url}&${query}`);

      test.for(Object.keys(BUNDLERS))("built by %s, does all that ours does", async (bundler) => {
        const [ann, guest] = [await own("as=Ann", bundler), await own("", bundler)];
        const { code, url } = await ann.evaluate(() =>
          server.create({ game: "soccer", public: true, bots: 0 }),
        );
        await ann.evaluate((code) => enter(code), code);
        await shown(ann).toBe("playing");
        await read(guest, () => server.rooms("soccer")).toContainEqual(
          expect.objectContaining({ code }),
        );
        await guest.evaluate((url) => enter(url), url);
        await shown(guest).toBe("playing");

        expect(await guest.evaluate(() => player.rename("Darn"))).toEqual({
          ok: false,
          reason: RUDE,
        });
        await guest.evaluate(() => player.rename("Gus").then(() => player.say("<i>hi</i>")));
        await shown(ann).toBe("playing\nGus: <i>hi</i>");
        await ann.evaluate(() => player.listPeople(true));
        await read(ann, () => player.people.map(({ name }) => name).sort()).toEqual(["Ann", "Gus"]);
        const { account } = await ann.evaluate(() => server.name());
        expect(await ann.evaluate(() => player.role)).toMatchObject({
          player: account,
          host: true,
          named: true,
        });

        await ann.evaluate(() => player.changeGame({ game: "arena", bots: 0 }));
        await read(guest, () => player.game).toBe("arena");
        await read(guest, () => window.scene?.you?.x).toBeDefined();
        const seenByAnn = () =>
          window.scene?.all("bullet").some(({ owner }) => owner?.name === "Gus");
        await guest.evaluate(() => player.setInput({ fire: true }));
        await read(ann, seenByAnn).toBe(true);

        const before = await guest.evaluate(() => player.role.player);
        await guest.reload();
        await guest.evaluate((code) => enter(code), code);
        await read(guest, () => player.role?.player).toBe(before);
        await ann.evaluate((id) => player.remove(id), before);
        await read(guest, () => player.status.why).toBe("removed");
        const quick = await guest.evaluate(
          (code) => server.quickPlay({ game: "arena", avoid: [code] }),
          code,
        );
        expect(quick.code).not.toBe(code);
        expect(await ann.traces()).not.toContain("secret-");
      });

      test("is told the owner's whole reason, and may enter only a room that lists it", async () => {
        const link = `${site.server.url}/r/${await tie({ players: ["Ann", "Mallory"] })}`;
        const page = await own("");
        const attempt = (token) =>
          page.evaluate(
            ([link, token]) =>
              connect(link, { games, token }).then(
                ({ role }) => role.name,
                ({ code, message }) => [code, message],
              ),
            [link, token],
          );
        expect(await attempt("secret-Mallory")).toEqual(["refused", BANNED]);
        expect(await attempt("secret-Bob")).toEqual(["refused", expect.any(String)]);
        expect(await attempt("secret-Ann")).toBe("Ann");
        const replays = (link) => server.replays(link).catch(({ code }) => code);
        expect(await page.evaluate(replays, link)).toBe("refused");
        expect(await (await own("as=Ann")).evaluate(replays, link)).toEqual([]);
        await page.evaluate(() => enter("CCCCCC"));
        await read(page, () => player.status.why).toBe("unknown-room");
      });

      test("may sign in by a cookie", async () => {
        const page = await own("cookies");
        await page.context().addCookies([{ name: "who", value: "Cora", url: site.server.url }]);
        expect(await page.evaluate(() => server.name())).toMatchObject({
          name: "Cora",
          named: true,
        });
      });

      test("is told what to set if its origin is not listed", async () => {
        const page = await own("", "vite", UNLISTED);
        expect(await page.evaluate(() => server.games().catch(({ code }) => code))).toBe(
          "foreign-origin",
        );
        await page.evaluate((code) => enter(code), await tie());
        await shown(page).toMatch(new RegExp(`${UNLISTED} .* ALLOWED_ORIGINS`));
      });
    });

    describe("our page", () => {
      const ours = (path, ...rest) => open(site.server.url + path, ...rest);

      test("shows a refusal whole, and as text, in a room, the lobby and buddies", async () => {
        const page = await ours(`/r/${await tie()}?as=Mallory`, PHONE);
        await page.getByRole("heading", { name: "You cannot join this room" }).waitFor();
        await shown(page).toContain(BANNED);
        await screenshot(page, "refused-room");
        await button(page, "Pick a game").click();
        await expect.poll(() => page.getByText(BANNED).count()).toBe(2);
        await screenshot(page, "refused-lobby");
      });

      test("offers neither a new name nor what a locked room refuses", async () => {
        const code = await tie({ locked: true });
        const ann = await ours("/?as=Ann");
        await ann.locator(".player").getByText("Ann").waitFor();
        expect(await button(ann, /change your name/).count()).toBe(0);
        await screenshot(ann, "signed-in-lobby");
        await ann.goto(`${site.server.url}/r/${code}?as=Ann`);
        await button(ann, "Menu for Ann").waitFor();
        await ours(`/r/${code}?as=Bob`);
        await button(ann, /^Start/).waitFor();
        expect(await button(ann, "Change game").count()).toBe(0);
        await button(ann, "People").click();
        await button(ann, "Mute Bob").waitFor();
        expect(await button(ann, /^Remove/).count()).toBe(0);
        await ann.keyboard.press("Escape");
        await button(ann, "Menu for Ann").click();
        expect(await ann.getByLabel("Your name").isEditable()).toBe(false);
        await screenshot(ann, "signed-in-menu");
        expect(await ann.traces()).not.toContain("secret-");
      });

      test("says why a name or a line was refused, and keeps the line", async () => {
        const page = await ours("/");
        await button(page, /change your name/).click();
        await page.getByRole("textbox", { name: "Your name" }).fill("Darn it");
        await button(page, "Save").click();
        await page.getByRole("alert").getByText(RUDE).waitFor();

        // As if it had been chosen before the owner began to screen.
        await page.evaluate(() => localStorage.setItem("edgecade.v1.name", "Darn it"));
        await page.goto(`${site.server.url}/r/${await tie()}`);
        await page.getByText(`Your name was refused. ${RUDE}`).waitFor();
        await button(page, "Chat").click();
        const field = page.getByRole("textbox", { name: "Message" });
        await field.fill("oh darn");
        await field.press("Enter");
        await page.getByRole("dialog", { name: "Chat" }).getByText(RUDE).waitFor();
        expect(await field.inputValue()).toBe("oh darn");
        await page.goto(site.server.url);
        await page.getByText(`Your name was refused. ${RUDE}`).waitFor();
      });

      test("is the same buddy on any device, and another in a tab that is not signed in", async () => {
        const link = async (page) => {
          await button(page, "Copy my link").click();
          return page.getByLabel("Your personal link").inputValue();
        };
        const [home, away] = [await ours("/?as=Ann"), await ours("/?as=Ann")];
        const anns = await link(home);
        expect(await link(away)).toBe(anns);
        const guest = await ours("/", undefined, home.context());
        expect(await link(guest)).not.toBe(anns);
        await home.bringToFront();
        expect(await link(home)).toBe(anns);

        const bob = await open(`${anns}?as=Bob`);
        await button(bob, "Add as a buddy").click();
        await button(away, "Accept Bob").first().click();
        await shown(bob).toContain("You are buddies.");
        expect(await home.traces()).not.toContain("secret-");
      });
    });
  },
  { project, vars: { ALLOWED_ORIGINS: LISTED } },
);
