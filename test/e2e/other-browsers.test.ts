import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ROOT, startServer } from "../support/server.ts";
import { BROWSERS, stopBrowsers } from "./other-browsers.ts";
import { skipWithoutBrowser } from "./suite.ts";

/** Each game's room, a key that moves a player from where they start, and the input that it sets. */
const GAMES = {
  arena: [{ level: "open", bots: 0 }, ({ x }) => (x < 800 ? "d" : "a"), "x"],
  soccer: [{ bots: 1 }, () => "d", "x"],
  platformer: [{ bots: 1 }, () => "d", "run"],
  spacewar: [{ level: "galaxy", bots: 0 }, () => "w", "thrust"],
};
const OPEN = { name: "Open", width: 1600, height: 1600, walls: [], pickups: [] };

/** In the page. A client whose maths differs from the room's fails a checksum, and asks to resync. */
function watch() {
  window.problems = [];
  console.error = (error) => window.problems.push(String(error));
  for (const type of ["error", "unhandledrejection"])
    addEventListener(type, (event) => window.problems.push(String(event.message ?? event.reason)));
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    if (String(data).includes('"resync"')) window.problems.push(data);
    send.call(this, data);
  };
}

function me() {
  const { you, entities = [] } = window.edgecade?.scene() ?? {};
  return entities.find(({ id }) => id === you) ?? null;
}

function coloursDrawn() {
  const canvas = document.querySelector(".room canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}

function gapBelowCanvas() {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  return box(".room > .help").top - box(".room > canvas").bottom;
}

let server = null;
afterAll(() => server?.stop());

for (const [name, { lack, launch }] of Object.entries(BROWSERS)) {
  describe.skipIf(skipWithoutBrowser(name, lack))(name, () => {
    let page = null;
    beforeAll(async () => {
      if (lack) throw new Error(`${lack}.`);
      const GAME_CONFIG = JSON.stringify({ arena: { levels: { open: OPEN } } });
      server ??= await startServer({ vars: { GAME_CONFIG } });
    });
    beforeAll(async () => {
      page = await launch();
    });
    afterAll(() => Promise.resolve(page?.close()).finally(stopBrowsers));
    const press = (type, value) =>
      page.act([{ type: "key", id: "keys", actions: [{ type, value }] }]);
    const until = (run) => expect.poll(() => page.evaluate(run));

    test.each(Object.entries(GAMES))("plays %s", async (game, [room, keyFrom, field]) => {
      const { url } = await server.createRoom({ game, ...room });
      await page.goto(`${url}?debug`);
      await page.evaluate(watch);
      if (room.bots > 0) {
        await until(() => !!document.querySelector(".sheet .primary:enabled")).toBe(true);
        await page.evaluate(() => document.querySelector(".sheet .primary").click());
      }
      await until(() => !!document.querySelector(".scores")).toBe(true);
      await until(() => !document.querySelector(".countdown")).toBe(true);
      await until(me).not.toBeNull();

      const start = await page.evaluate(me);
      const key = keyFrom(start);
      await press("keyDown", key);
      await until(() => window.edgecade.input()).toSatisfy((input) => input[field]);
      await until(me).toSatisfy((at) => at && Math.hypot(at.x - start.x, at.y - start.y) > 10);
      await press("keyUp", key);
      // The net graph adds a bar each second, and a frame brings a checksum about as often.
      await until(
        () => document.querySelector(".net-graph path").getAttribute("d").split("M").length,
      ).toBeGreaterThan(3);

      mkdirSync(join(ROOT, "test-results"), { recursive: true });
      writeFileSync(
        join(ROOT, "test-results", `${name}-${game}.png`),
        await page.screenshot(),
        "base64",
      );
      expect(await page.evaluate(gapBelowCanvas)).toBeCloseTo(0, 0);
      expect(await page.evaluate(coloursDrawn)).toBeGreaterThan(20);
      expect(await page.evaluate(() => window.problems)).toEqual([]);
    });
  });
}
