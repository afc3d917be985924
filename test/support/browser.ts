import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { ROOT } from "./server.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const INSTALLS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The first of those programs that is on PATH. */
export function onPath(...names) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((dir) => names.map((name) => join(dir, name)))
    .find(existsSync);
}

export const BROWSER = [process.env.CHROME_PATH, onPath(...NAMES), ...INSTALLS].find(
  (path) => path && existsSync(path),
);

export const NO_BROWSER = "No Chrome or Chromium was found on PATH or at CHROME_PATH";

export function launchBrowser() {
  if (!BROWSER) throw new Error(`${NO_BROWSER}.`);
  return chromium.launch({ executablePath: BROWSER, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a browser profile of its own. `page.problems` collects its errors. */
export async function openPage(browser, url, contextOptions = {}) {
  const context = await browser.newContext({
    viewport: { width: 1100, height: 700 },
    ...contextOptions,
  });
  const page = await context.newPage();
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(error.stack));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  await page.goto(url);
  return page;
}

/** What a page opened with ?debug last drew, with `me` as its own avatar. */
export async function drawn(page) {
  const scene = (await page.evaluate(() => window.edgecade?.scene())) ?? {
    you: null,
    entities: [],
  };
  return { ...scene, me: scene.entities.find(({ id }) => id === scene.you) };
}

export function screenshot(page, name) {
  return page.screenshot({ path: join(ROOT, "test-results", `${name}.png`) });
}
