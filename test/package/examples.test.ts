// Each example, as the project that the real command makes of it.

import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { examples } from "../../src/cli/examples.ts";
import { launchBrowser, openPage, screenshot } from "../support/browser.ts";
import { ROOT } from "../support/server.ts";
import { run, serve } from "./user.ts";

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
let [browser, previous] = [];

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(async () => {
  await browser?.close();
  rmSync(base, { recursive: true, force: true, maxRetries: 5 });
});

// studio.test.ts has the one with a page of its own.
const ON_OUR_PAGE = [...examples().keys()].filter((name) => name !== "studio");

test.for(ON_OUR_PAGE)("%s type-checks, passes its tests and is served", async (name) => {
  const project = join(base, `my-${name}`);
  await run(base, "node", join(ROOT, "bin/edgecade.js"), "new", project, "--example", name);
  expect(readFileSync(join(project, "wrangler.toml"), "utf8")).toContain(`name = "my-${name}"`);
  // Handed the last project's packages, npm has only to add and remove what differs.
  if (previous && existsSync(join(previous, "node_modules"))) {
    renameSync(join(previous, "node_modules"), join(project, "node_modules"));
    cpSync(join(previous, "package-lock.json"), join(project, "package-lock.json"));
  }
  await run(project, "npm", "install", "--no-audit", "--prefer-offline");
  previous = project;

  await run(project, "npm", "run", "typecheck");
  expect(await run(project, "npm", "test")).toMatch(/Tests +\d+ passed/);

  const server = await serve(project, "npm", "start", "--", "--inspector-port", "0");
  onTestFinished(() => server.stop());
  const page = await openPage(browser, server.url);
  onTestFinished(() => page.context().close());
  await page.getByRole("button", { name: /^Play/ }).first().click();
  await page.waitForURL(/\/r\//);
  await page.getByRole("button", { name: /^Menu/ }).waitFor();
  await screenshot(page, `example-${name}`);
  expect(page.problems).toEqual([]);
  expect(server.log).not.toContain("game-mistake");
});
