// The built page in a real browser: how soon a link is playable, and what a frame's script costs.

import { setTimeout as pause } from "node:timers/promises";
import { Random } from "../../../src/sim/maths/random.ts";
import { launchBrowser } from "../../support/browser.ts";
import { median, QUICK, quantile, titled } from "../live/figures.ts";
import { Timers } from "../live/party.ts";
import { withWorkerd } from "../live/workerd.ts";
import { playSpacewar } from "../matches/spacewar.ts";

const VISITS = QUICK ? 1 : 15;
const FLIGHT_MS = QUICK ? 3000 : 15_000;
const WARM_UP_MS = QUICK ? 1000 : 3000;
const VIEWPORT = { width: 1280, height: 720 };
/** Those with no waiting room, where a link leads straight to play. */
const LINKS = { Arena: { game: "arena" }, galaxy: { game: "spacewar", level: "galaxy" } };

/** Runs in the page before its own scripts, and times every animation callback from outside. */
const PROBE = `{
  const probe = (window.probe = { frames: new Map(), entities: [], playableMs: 0 });
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) =>
    request((frame) => {
      const began = performance.now();
      draw(frame);
      const now = performance.now();
      probe.frames.set(frame, (probe.frames.get(frame) ?? 0) + now - began);
      if (!probe.playableMs && window.edgecade?.scene().you != null) probe.playableMs = now;
    });
  setInterval(() => probe.entities.push(window.edgecade?.scene().entities.length ?? 0), 500);
}`;

/** Opens a new room's link in a new profile, so nothing is cached, and runs `use` once it is playable. */
async function visit(browser, server, options, use) {
  const { url } = await server.ask("/api/rooms", options);
  const context = await browser.newContext({ viewport: VIEWPORT });
  try {
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.addInitScript(PROBE);
    // Only ?debug tells what was drawn. It loads one more script, so the time errs on the long side.
    await page.goto(`${url}?debug`, { waitUntil: "commit" });
    await page.waitForFunction(() => window.probe?.playableMs, undefined, { polling: 100 });
    const result = await use(page);
    if (errors.length > 0) throw errors[0];
    return result;
  } finally {
    await context.close();
  }
}

async function openingRows(browser, server) {
  const open = (options) =>
    visit(browser, server, options, (page) => page.evaluate(() => window.probe.playableMs));
  // Also pays for the start of the browser and the Worker, which a player does not.
  const first = await open(LINKS.Arena);
  const times = Object.keys(LINKS).map(() => []);
  for (let round = 0; round < VISITS; round++) {
    for (const [i, options] of Object.values(LINKS).entries()) times[i].push(await open(options));
  }
  return titled("link to first playable frame", [
    ...Object.keys(LINKS).map((name, i) => [name, times[i], "ms", { atMost: 1000 }]),
    ["Arena, browser and server just started", first, "ms"],
  ]);
}

/** Presses the keys of the reference player. Returns a function that stops, once all have landed. */
function fly({ keyboard }) {
  const timers = new Timers();
  let [held, typing] = [[], Promise.resolve()];
  const press = ({ turn, thrust, primary, secondary }) => {
    const keys = {
      ArrowLeft: turn < 0,
      ArrowRight: turn > 0,
      ArrowUp: thrust,
      Space: primary,
      KeyC: secondary,
    };
    const [before, wanted] = [held, Object.keys(keys).filter((key) => keys[key])];
    held = wanted;
    typing = typing.then(async () => {
      for (const key of before) if (!wanted.includes(key)) await keyboard.up(key);
      for (const key of wanted) if (!before.includes(key)) await keyboard.down(key);
    });
  };
  playSpacewar(timers, press, Random.seeded(1));
  return () => {
    timers.stop();
    return typing;
  };
}

function flightRows(browser, server, ships) {
  return visit(browser, server, { ...LINKS.galaxy, bots: ships - 1 }, async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const scriptMs = async () => {
      const { metrics } = await devtools.send("Performance.getMetrics");
      return 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
    };
    const land = fly(page);
    try {
      await pause(WARM_UP_MS);
      await page.evaluate(() => {
        Object.assign(window.probe, { frames: new Map(), entities: [] });
      });
      const [began, before] = [performance.now(), await scriptMs()];
      await pause(FLIGHT_MS);
      const [frames, entities] = await page.evaluate(() => [
        [...window.probe.frames.values()],
        window.probe.entities,
      ]);
      const allMs = (await scriptMs()) - before;
      return titled(`galaxy of ${ships} ships`, [
        ["script per drawn frame, median", median(frames), "ms", { atMost: 4 }],
        ["script per drawn frame, p99", quantile(frames, 0.99), "ms"],
        ["CPU in all script, decoding and panels too, per frame", allMs / frames.length, "ms"],
        ["frames drawn, with no GPU", (frames.length * 1000) / (performance.now() - began), "/s"],
        ["entities in the scene, median", median(entities), ""],
      ]);
    } finally {
      await land();
    }
  });
}

export default function () {
  return withWorkerd({ page: true }, async (server) => {
    const browser = await launchBrowser();
    try {
      return [
        ...(await openingRows(browser, server)),
        ...(await flightRows(browser, server, 2000)),
      ];
    } finally {
      await browser.close();
    }
  });
}
