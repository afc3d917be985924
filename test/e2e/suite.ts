import { afterAll, afterEach, beforeAll, describe } from "vitest";
import { BROWSER, launchBrowser, NO_BROWSER, openPage } from "../support/browser.ts";
import { startServer } from "../support/server.ts";

/** In CI a missing browser is a failure, not a reason to skip. */
export function skipWithoutBrowser(title, lack = !BROWSER && NO_BROWSER) {
  const skip = Boolean(lack) && !process.env.CI;
  if (skip) process.stderr.write(`${lack}, so "${title}" is skipped.\n`);
  return skip;
}

/**
 * A group of tests with a real server and a real browser. Without a browser it is skipped, except
 * in CI. `define` is handed `{ server, browser, open }`, which is filled in before its tests run.
 */
export function browserSuite(title, define, serverOptions = {}) {
  describe.skipIf(skipWithoutBrowser(title))(title, () => {
    const site = { open: (url, options) => openPage(site.browser, url, options) };
    beforeAll(async () => {
      site.browser = await launchBrowser();
      site.server = await startServer(serverOptions);
    });
    afterEach(() => Promise.all(site.browser.contexts().map((context) => context.close())));
    afterAll(() => Promise.all([site.browser?.close(), site.server?.stop()]));
    define(site);
  });
}
