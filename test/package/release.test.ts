// A project that the release's `edgecade new` wrote, whose author changes nothing but the package.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import { drawn, launchBrowser, openPage } from "../support/browser.ts";
import { ROOT } from "../support/server.ts";
import { run, serve } from "./user.ts";

const project = mkdtempSync(join(tmpdir(), "edgecade-"));

beforeAll(async () => {
  cpSync(join(ROOT, "test/formats/d007e0b/project"), project, { recursive: true });
  // The project's package.json names the file, whatever version is in it now.
  cpSync(inject("tarball"), join(project, "vendor/edgecade-0.1.0.tgz"));
  await run(project, "npm", "install", "--no-audit", "--prefer-offline");
});

afterAll(() => rmSync(project, { recursive: true, force: true, maxRetries: 5 }));

test("the release's project builds, type-checks, passes its tests and would deploy", async () => {
  await run(project, "npm", "run", "typecheck");
  expect(await run(project, "npm", "test")).toMatch(/Tests +\d+ passed \(/);
  const plan = await run(project, "npx", "wrangler", "deploy", "--dry-run");
  expect(plan).toContain("env.ROOMS (Room)");
});

test("with the release's wrangler.toml, it serves a room that a browser finds and plays in", async () => {
  const server = await serve(project, "npm", "start", "--", "--inspector-port", "0");
  onTestFinished(() => server.stop());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());

  const page = await openPage(browser, server.url);
  await page.getByRole("button", { name: /^Play/ }).click();
  await page.waitForURL(/\/r\//);
  await page.goto(`${page.url()}?debug`);
  await expect.poll(async () => (await drawn(page)).me).toBeDefined();
  const { x } = (await drawn(page)).me;
  await page.keyboard.down(x > 400 ? "KeyA" : "KeyD");
  await expect.poll(async () => Math.abs((await drawn(page)).me.x - x)).toBeGreaterThan(40);
  expect(page.problems).toEqual([]);
});
