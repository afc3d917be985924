// Makes the pictures in docs/images by playing the real thing: npx tsx scripts/screenshots.ts
// Name some, such as "lobby phone", to make only those.

import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launchBrowser, openPage } from "../test/support/browser.ts";
import { ROOT, startServer } from "../test/support/server.ts";

const FOLDER = join(ROOT, "docs/images");
const MAX_BYTES = 600_000;
const QUALITY = 90;
/** Each game is pictured this many times, and its busiest picture is kept. */
const TAKES = 5;
const TAKE_MS = 200;

const DESKTOP: BrowserContextOptions = { viewport: { width: 1200, height: 720 } };
const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
};

interface Shot {
  readonly name: string;
  readonly device: BrowserContextOptions;
  readonly room: Readonly<Record<string, unknown>>;
  /** Whether it begins in a waiting room. */
  readonly waits?: boolean;
  /** Held down throughout. */
  readonly keys: readonly string[];
}

const SHOTS: readonly Shot[] = [
  {
    name: "arena",
    device: DESKTOP,
    room: { game: "arena", level: "courtyard", bots: 9 },
    keys: ["KeyL"],
  },
  {
    name: "soccer",
    device: DESKTOP,
    room: { game: "soccer", bots: 9 },
    waits: true,
    keys: ["KeyK"],
  },
  {
    name: "platformer",
    device: DESKTOP,
    room: { game: "platformer", bots: 5 },
    waits: true,
    keys: ["KeyD"],
  },
  { name: "phone", device: PHONE, room: { game: "soccer", bots: 9 }, waits: true, keys: [] },
  // Last, because its room keeps the server busy for a while after the page has gone.
  {
    name: "spacewar",
    device: DESKTOP,
    room: { game: "spacewar", level: "galaxy", bots: 1200 },
    keys: ["KeyW", "KeyA", "Space"],
  },
];

/** As WebP, which is a fraction of a PNG's size and which Playwright cannot ask for itself. */
async function camera(page: Page): Promise<() => Promise<Buffer>> {
  const cdp = await page.context().newCDPSession(page);
  return async () => {
    const { data } = await cdp.send("Page.captureScreenshot", { format: "webp", quality: QUALITY });
    return Buffer.from(data, "base64");
  };
}

async function play(page: Page, { waits, keys }: Shot): Promise<Buffer> {
  if (waits) {
    await page.getByRole("button", { name: "Play with bots" }).click();
    await page.locator(".countdown").waitFor();
    await page.locator(".countdown").waitFor({ state: "hidden" });
  }
  await page.locator(".hud").waitFor({ state: "attached" });
  for (const key of keys) await page.keyboard.down(key);
  await page.waitForTimeout(1500);
  const capture = await camera(page);
  const takes: Buffer[] = [];
  while (takes.length < TAKES) {
    takes.push(await capture());
    await page.waitForTimeout(TAKE_MS);
  }
  // The more that is going on in a picture, the worse it compresses.
  return takes.reduce((best, take) => (take.length > best.length ? take : best));
}

const browser = await launchBrowser();
const server = await startServer();
const wanted = process.argv.slice(2);

async function picture(
  name: string,
  url: string,
  device: BrowserContextOptions,
  take: (page: Page) => Promise<Buffer>,
): Promise<void> {
  if (wanted.length > 0 && !wanted.includes(name)) return;
  const remembered = {
    name: "You",
    ...Object.fromEntries(SHOTS.map(({ room }) => [`played.${room.game}`, "yes"])),
  };
  const localStorage = Object.entries(remembered).map(([key, value]) => ({
    name: `edgecade.v1.${key}`,
    value,
  }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const page = await openPage(browser, url, { ...device, storageState });
  const file = join(FOLDER, `${name}.webp`);
  writeFileSync(file, await take(page));
  if (page.problems.length > 0) throw new Error(`${name}: ${page.problems.join("\n")}`);
  await page.context().close();
  process.stdout.write(`${file}\n`);
}

try {
  mkdirSync(FOLDER, { recursive: true });
  await picture("lobby", server.url, { viewport: { width: 1200, height: 640 } }, async (page) => {
    await page.getByRole("button", { name: "Play Arena" }).waitFor();
    await page.waitForLoadState("networkidle");
    return (await camera(page))();
  });
  for (const shot of SHOTS) {
    const { url } = await server.createRoom(shot.room);
    await picture(shot.name, url, shot.device, (page) => play(page, shot));
  }
  const bytes = readdirSync(FOLDER).reduce(
    (sum, file) => sum + statSync(join(FOLDER, file)).size,
    0,
  );
  if (bytes > MAX_BYTES) throw new Error(`The pictures are ${bytes} bytes, over ${MAX_BYTES}.`);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
