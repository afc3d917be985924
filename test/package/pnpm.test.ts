// pnpm differs from npm in two ways that matter: it picks versions without regard to the Node that is
// installed, and a project can import only what it lists itself.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { examples } from "../../src/cli/examples.ts";
import { ROOT } from "../support/server.ts";
import { run, serve } from "./user.ts";

const base = mkdtempSync(join(tmpdir(), "edgecade-"));
const pnpm = join(base, "tools/node_modules/.bin/pnpm");

beforeAll(async () => {
  // The last that runs on Node 20.
  await run(
    base,
    "npm",
    "install",
    "--prefix",
    "tools",
    "--no-audit",
    "--prefer-offline",
    "pnpm@10",
  );
});

afterAll(() => rmSync(base, { recursive: true, force: true, maxRetries: 5 }));

async function installed(name, ...options) {
  const project = join(base, name);
  await run(base, "node", join(ROOT, "bin/edgecade.js"), "new", project, ...options);
  const said = await run(project, pnpm, "install", "--store-dir", join(base, "store"));
  expect(said).not.toMatch(/Ignored build scripts|Unsupported engine/);
  return project;
}

/** Checks that it serves its game and its page. */
async function started(project) {
  const server = await serve(project, pnpm, "start", "--inspector-port", "0");
  onTestFinished(() => server.stop());
  const { games } = await (await fetch(`${server.url}/api/games`)).json();
  expect(games).toHaveLength(1);
  expect(await (await fetch(server.url)).text()).toMatch(/<script[^>]* src="\/assets\//);
  return server;
}

test("a new project type-checks, starts and zips, with a route of its own in Hono", async () => {
  const project = await installed("starter");
  const entry = join(project, "src/index.ts");
  const own = 'default new Hono().get("/api/motd", (c) => c.text("Hello")).route("/", hosted.app)';
  const source = readFileSync(entry, "utf8").replace("default hosted.app", own);
  writeFileSync(entry, `import { Hono } from "hono";\n${source}`);
  await run(project, pnpm, "typecheck");
  const server = await started(project);
  expect(await (await fetch(`${server.url}/api/motd`)).text()).toBe("Hello");
  expect(await server.createRoom("coins")).toMatch(/\/r\/\w{6}$/);
  expect(await run(project, pnpm, "edgecade", "zip", server.url)).toContain("Made dist/portal.zip");
});

test.for([...examples().keys()])("the %s example starts", async (name) => {
  await started(await installed(name, "--example", name));
});
