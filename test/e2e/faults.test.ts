import { expect, test } from "vitest";
import { drawn, screenshot } from "../support/browser.ts";
import { browserSuite } from "./suite.ts";

const status = (page) => page.locator(".connection").textContent();
const plays = (page) =>
  expect
    .poll(() =>
      drawn(page).then(
        ({ me }) => me,
        () => {},
      ),
    )
    .toBeDefined();

browserSuite("Faults in a browser", (site) => {
  /** `prepare` may stand between the page and the server. `page.loads` counts its loads. */
  async function visit(prepare) {
    const { code, url } = await site.server.createRoom({ game: "arena", bots: 0 });
    const page = await site.open("about:blank");
    page.loads = 0;
    page.on("request", (request) => request.isNavigationRequest() && page.loads++);
    await prepare(page);
    await page.goto(`${url}?debug&lag=200`, { waitUntil: "commit" });
    const seats = async () => (await site.server.readRoom(code)).players.map(({ id }) => id);
    return { page, seats };
  }

  /** Relays the room's sockets. The latest is `line.now`, which passes nothing once it is `dead`. */
  async function relay(page, line, rewrite = (message) => message) {
    await page.routeWebSocket(/\/rooms\/.*\/ws/, (near) => {
      const far = near.connectToServer();
      const own = {
        dead: false,
        frames: 0,
        hangUp: () => Promise.all([far.close({ code: 4100 }), near.close({ code: 4100 })]),
      };
      line.now = own;
      near.onMessage((message) => own.dead || far.send(rewrite(message)));
      near.onClose((code) => own.dead || far.close({ code }));
      far.onMessage((message) => {
        if (typeof message !== "string") own.frames++;
        if (!own.dead) near.send(message);
      });
    });
  }

  const asStale = (message) =>
    typeof message === "string" ? message.replace('"build":"', '"build":"stale-') : message;

  test("an old page reloads once, and plays", async () => {
    const { page } = await visit((page) =>
      relay(page, {}, (message) => (page.loads === 1 ? asStale(message) : message)),
    );
    await plays(page);
    expect(page.loads).toBe(2);
  });

  test("a page that a reload does not change says updating, and plays once the server catches up", async () => {
    let [behind, hellos] = [true, 0];
    const { page } = await visit((page) =>
      relay(page, {}, (message) => {
        hellos++;
        return behind ? asStale(message) : message;
      }),
    );
    await expect.poll(() => hellos).toBeGreaterThan(4);
    expect(await status(page)).toMatch(/Updating/);
    await screenshot(page, "faults-updating");
    behind = false;
    await plays(page);
    expect(page.loads).toBe(2);
  });

  test.each([
    ["until a reload", 1, plays],
    [
      "for good",
      Infinity,
      (page) =>
        expect.poll(() => page.loads > 1 && page.getByText(/could not be loaded/).count()).toBe(1),
    ],
  ])("a game's chunk that is gone %s costs one reload", async (_, goneFor, ends) => {
    const { page } = await visit(async (page) => {
      let welcomedIn = 0;
      page.on("websocket", (socket) => {
        if (socket.url().includes("/rooms/")) welcomedIn = page.loads;
      });
      await page.route("**/assets/*.js", (route) =>
        // What a single-page site answers for a file that it does not have.
        welcomedIn === page.loads && page.loads <= goneFor
          ? route.fulfill({ contentType: "text/html", body: "<!doctype html>" })
          : route.continue(),
      );
    });
    await ends(page);
    expect(page.loads).toBe(2);
  });

  test("a page keeps its seat through a silent socket, and one killed while it was hidden", async () => {
    const line = {};
    const { page, seats } = await visit((page) => relay(page, line));
    const setHidden = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, value);
    const resumes = async (old) => {
      await expect.poll(() => line.now !== old && line.now.frames > 0).toBe(true);
      await expect.poll(() => status(page)).toMatch(/Connected/);
    };
    await plays(page);
    const before = await seats();
    line.now.dead = true;
    await resumes(line.now);

    const hidden = line.now;
    await setHidden(true);
    await hidden.hangUp();
    await setHidden(false);
    await resumes(hidden);
    await plays(page);
    expect([await seats(), page.loads]).toEqual([before, 1]);
  });
});
